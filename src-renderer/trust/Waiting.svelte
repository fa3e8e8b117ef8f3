<script lang="ts">
  import { app } from '../state.svelte';
  import type { Analysis } from './analysis.svelte';

  interface Props {
    on: Pick<Analysis<unknown>, 'ask' | 'fault' | 'waiting'>;
    /** What is being done, as in "Counting the gaps". */
    doing: string;
  }

  const { on, doing }: Props = $props();
  const { progress } = $derived(app.project.trust);
</script>

<div class={{ waiting: on.waiting }}>
  {#if on.waiting}
    <p class="muted">{doing}…</p>
    {#if progress !== undefined}
      <progress value={progress} aria-label={doing}></progress>
      <button class="button" onclick={() => app.request('stopAnalysis')}>Stop</button>
    {/if}
  {:else if on.fault}
    <p class="callout fault" role="alert">{on.fault}</p>
  {:else}
    <p class="muted">The analysis was stopped.</p>
    <button class="button" onclick={on.ask}>Analyse</button>
  {/if}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    gap: 12px;
    place-content: center;
    justify-items: center;
    padding: 16px;
  }

  /* The delay keeps a quick answer from flashing it. */
  .waiting {
    animation: appear 0s 0.25s backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
