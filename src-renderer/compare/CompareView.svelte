<script lang="ts">
  import { untrack } from 'svelte';
  import type { Output } from '../../solvers/problem/result';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import Segmented from '../ui/Segmented.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { Viewport } from '../viewer/viewport.svelte';
  import Curves from './Curves.svelte';
  import Panes from './Panes.svelte';
  import RunTable from './RunTable.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const OUTPUTS = [
    { value: 'filled', label: 'Filled', hint: 'Known entries are kept' },
    { value: 'estimate', label: 'Estimate', hint: 'The model everywhere, which denoises' },
  ] as const;

  // This view is made anew for each dataset.
  const viewport = untrack(() => new Viewport(item));
  const shown = $derived(item.runs.filter((run) => run.shown));
  const denoised = $derived(shown.at(-1)?.denoised);
  let output = $derived<Output>(denoised ? 'estimate' : 'filled');
</script>

<Panes {item} {mask} runs={shown} {output} {viewport} />
<div class="toolbar">
  <Segmented label="Output" options={OUTPUTS} value={output} onchange={(chosen) => (output = chosen)} />
  <span class="spacer"></span>
  <ViewControls {item} {viewport} />
</div>
{#if item.runs.length > 0}
  <RunTable {item} {output} />
  <Curves item={item.id} runs={shown} />
{:else}
  <p class="muted">No runs yet. Choose a method and press Complete; start several to compare them.</p>
{/if}

<style>
  .toolbar {
    flex: none;
    min-height: 38px;
    padding-block: 4px;
    border-block: 1px solid var(--line);
  }

  p {
    padding: 56px 24px;
    text-align: center;
  }
</style>
