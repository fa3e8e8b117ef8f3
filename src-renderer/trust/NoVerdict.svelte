<script lang="ts">
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { app } from '../state.svelte';

  const { item, mask, run }: { item: ItemView; mask: MaskView; run?: RunView } = $props();

  const isBusy = $derived(item.runs.some(({ state }) => state === 'running' || state === 'waiting'));
  const hasGaps = $derived(item.absent + mask.applied > 0);
  const settings = { method: 'auto', params: {}, scale: 'auto', seed: 0 } as const;
</script>

<div>
  {#if isBusy}
    <p class="muted">The verdict comes when the run has finished.</p>
  {:else if !hasGaps}
    <p class="muted">Nothing is missing. Mask some entries in the Data view, then complete them.</p>
  {:else}
    <p class="muted">
      {#if run}
        {run.name} was not judged. Run it again with “Judge the result” on, or use Auto, which always is.
      {:else}
        A verdict needs a result to judge.
      {/if}
    </p>
    <button
      class="button"
      onclick={() => app.request('startRun', { item: item.id, mask: mask.id, settings })}
    >
      Complete with Auto
    </button>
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

  p {
    max-width: 360px;
    text-align: center;
  }
</style>
