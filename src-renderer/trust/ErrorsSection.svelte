<script lang="ts">
  import Dices from '@lucide/svelte/icons/dices';
  import { untrack } from 'svelte';
  import type { RunView } from '../../src-main/api/runs';
  import type { TrustLayer } from '../../src-main/api/trust';
  import type { ItemView } from '../../src-main/api/views';
  import ExportRun from '../export/ExportRun.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { viewportOf } from '../viewer/viewport.svelte';
  import IntervalReadout from './IntervalReadout.svelte';
  import TrustPane from './TrustPane.svelte';

  const { item, run }: { item: ItemView; run: RunView } = $props();

  const LAYERS = [
    { value: 'width', label: 'Width', hint: 'Half the width of each gap’s interval' },
    { value: 'levels', label: 'Verdicts', hint: 'Which filled values can be trusted' },
    { value: 'draw', label: 'A draw', hint: 'One plausible completion, as for multiple imputation' },
  ] as const;
  const LEVELS = [0.5, 0.8, 0.9, 0.95, 0.99];

  const viewport = untrack(() => viewportOf(item));
  let type = $state<(typeof LAYERS)[number]['value']>('width');
  let level = $state(0.9);
  let seed = $state(1);
  let exporting = $state(false);
  const layer = $derived<TrustLayer>(
    type === 'width' ? { type, level } : type === 'draw' ? { type, seed } : { type },
  );
</script>

<div class="toolbar">
  <Segmented
    label="Map"
    options={LAYERS.filter(({ value }) => value !== 'draw' || !item.isSparse)}
    value={type}
    onchange={(chosen) => (type = chosen)}
  />
  {#if type === 'draw'}<IconButton icon={Dices} label="Draw another" onclick={() => seed++} />{/if}
  <label>
    Level
    <select bind:value={level}>
      {#each LEVELS as value (value)}<option {value}>{Math.round(100 * value)}%</option>{/each}
    </select>
  </label>
  <span class="spacer"></span>
  <button class="button" onclick={() => (exporting = true)}>Export…</button>
</div>
<TrustPane label="Map of the errors" subject={{ item: item.id, run: run.id }} {layer} {viewport} />
<IntervalReadout {item} {run} {level} {viewport} />
<div class="toolbar"><span class="spacer"></span><ViewControls {item} {viewport} scale={false} /></div>
{#if exporting}<ExportRun {item} {run} output="filled" onclose={() => (exporting = false)} />{/if}

<style>
  .toolbar:first-child {
    border-bottom: 1px solid var(--line);
  }
</style>
