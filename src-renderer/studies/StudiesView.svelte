<script lang="ts">
  import { call } from '../api';
  import Catalogue from './Catalogue.svelte';
  import GeneratorForm from './GeneratorForm.svelte';
  import { selection } from './selection.svelte';
  import StudyForm from './StudyForm.svelte';
  import StudyPage from './StudyPage.svelte';

  const { page, saved } = $derived(selection);
  const studyId = $derived(page.type === 'new' ? page.study : saved?.study);
  /** The form starts afresh when another study is shown, not when this one's results change. */
  const shown = $derived(saved?.id ?? studyId);
</script>

{#await call('studyCatalogue') then { studies, generator }}
  {const info = $derived(studies.find(({ id }) => id === studyId))}
  {#if info}
    {#key shown}
      <StudyPage {info} {saved} />
      <StudyForm {info} {saved} />
    {/key}
  {:else}
    <Catalogue {studies} unknown={saved?.name} />
    {#if page.type === 'generator'}
      <GeneratorForm parameters={generator} />
    {/if}
  {/if}
{/await}
