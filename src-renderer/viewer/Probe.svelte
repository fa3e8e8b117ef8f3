<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import IconButton from '../ui/IconButton.svelte';
  import RowRanking from './RowRanking.svelte';
  import Series from './Series.svelte';
  import type { Viewport } from './viewport.svelte';

  const { item, viewport, runs }: { item: ItemView; viewport: Viewport; runs: RunView[] } = $props();

  const ended = $derived(runs.filter(({ state }) => state === 'done'));
</script>

{#if viewport.picked && (item.kind === 'ratings' || viewport.further.length > 0)}
  <section aria-label="The picked entry">
    {#if item.kind === 'ratings'}
      <RowRanking item={item.id} row={viewport.picked.y} runs={ended} />
    {:else}
      <Series {item} {viewport} cell={viewport.picked} runs={ended} />
    {/if}
    <span>
      <IconButton icon={X} label="Close the details" onclick={() => (viewport.picked = undefined)} />
    </span>
  </section>
{/if}

<style>
  section {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    height: clamp(150px, 22vh, 300px);
    padding: 4px 12px 6px;
    border-top: 1px solid var(--line);
  }

  section > :global(header) {
    display: flex;
    flex: none;
    gap: 10px;
    align-items: center;
    height: 28px;
    padding-right: 26px;
    font-size: 12px;
  }

  section > :global(header select) {
    height: 24px;
  }

  span {
    position: absolute;
    top: 5px;
    right: 6px;
  }
</style>
