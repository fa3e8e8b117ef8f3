<script lang="ts">
  import type { StudyParameters } from '../../solvers/studies/parameters';
  import Field from '../inspector/Field.svelte';
  import { applies, type Typed } from './form';
  import GridField from './GridField.svelte';
  import SeveralField from './SeveralField.svelte';

  interface Props {
    title?: string;
    parameters: StudyParameters;
    values: Typed;
    seed?: string;
    /** A cell of a matrix has been edited. */
    oncell?: () => unknown;
  }

  let {
    title = 'Parameters',
    parameters,
    values = $bindable(),
    seed = $bindable(),
    oncell,
  }: Props = $props();
  const id = $props.id();

  const SEED = {
    type: 'integer',
    label: 'Seed',
    min: 0,
    default: 0,
    help: 'The same seed gives the same results.',
  } as const;
</script>

<section class="fields">
  <h2>{title}</h2>
  {#each Object.entries(parameters) as [name, parameter] (name)}
    {#if !applies(parameter, values, parameters)}
      <!-- It has no effect at present. -->
    {:else if parameter.type === 'several'}
      <SeveralField {parameter} bind:value={values[name]} />
    {:else if parameter.type === 'grid'}
      <GridField {parameter} bind:value={values[name]} onchange={oncell} />
    {:else if parameter.type === 'numbers' || parameter.type === 'text'}
      <div>
        <label for="{id}-{name}">{parameter.label}</label>
        <input
          type="text"
          id="{id}-{name}"
          aria-describedby="{id}-{name}-help"
          placeholder={parameter.default}
          bind:value={() => values[name] ?? parameter.default, (typed) => (values[name] = typed)}
        />
        <p id="{id}-{name}-help" class="muted">{parameter.help}</p>
      </div>
    {:else}
      <Field {parameter} bind:value={values[name]} />
    {/if}
  {/each}
  <Field parameter={SEED} bind:value={seed} />
</section>

<style>
  div,
  section :global(fieldset) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    min-width: 0;
    padding: 0;
    border: 0;
  }

  section :global(legend) {
    padding: 0 0 3px;
  }

  section :global(p) {
    font-size: 11.5px;
    line-height: 1.35;
  }
</style>
