<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import type { ItemView } from '../../src-main/api/views';
  import { formatNumber } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';
  import type { Viewport } from './viewport.svelte';

  const { item, viewport }: { item: ItemView; viewport: Viewport } = $props();

  const further = $derived(item.look.slices);
  const strideOf = (axis: number): number =>
    further.slice(axis + 1).reduce((product, length) => product * length, 1);
  const indexOn = (axis: number): number => Math.floor(viewport.slice / strideOf(axis)) % further[axis];

  function moveTo(axis: number, index: number): void {
    viewport.showSlice(viewport.slice + (index - indexOn(axis)) * strideOf(axis));
  }
</script>

{#each further as length, axis (axis)}
  <label>
    {item.look.isVideo && axis === further.length - 1 ? 'Frame' : `Axis ${axis + 3}`}
    <input
      type="range"
      class={{ alone: further.length === 1 }}
      max={length - 1}
      value={indexOn(axis)}
      oninput={(event) => moveTo(axis, event.currentTarget.valueAsNumber)}
    />
    <span class="number">{indexOn(axis) + 1}/{length}</span>
  </label>
{/each}
{#if item.range}
  <span class="group muted" title="Colour scale">
    {formatNumber(item.range[0], 3)}<span class={['ramp', { grey: item.look.paint !== 'heat' }]}
    ></span>{formatNumber(item.range[1], 3)}
  </span>
{/if}
<span class="group">
  {#if item.look.paint !== 'heat'}<span class="number muted">{Math.round(100 * viewport.scale.x)}%</span>{/if}
  <IconButton
    icon={ZoomOut}
    label="Zoom out"
    disabled={viewport.isFitted}
    onclick={() => viewport.zoomBy(1 / 2)}
  />
  <IconButton
    icon={ZoomIn}
    label="Zoom in"
    disabled={viewport.isLargest}
    onclick={() => viewport.zoomBy(2)}
  />
  <IconButton
    icon={Maximize}
    label="Show everything"
    disabled={viewport.isFitted}
    onclick={() => viewport.fit()}
  />
</span>

<style>
  .group {
    display: flex;
    flex: none;
    align-items: center;
  }

  input {
    width: clamp(44px, 5vw - 8px, 96px);
  }

  .alone {
    width: clamp(96px, 12vw, 200px);
  }

  .number {
    margin-right: 4px;
    font-variant-numeric: tabular-nums;
  }

  /* Viridis, as the tiles are painted. */
  .ramp {
    width: clamp(28px, 4vw - 12px, 64px);
    height: 8px;
    margin: 0 6px;
    border-radius: 2px;
    background: linear-gradient(to right, #440154, #3b528b, #21918c, #5ec962, #fde725);
  }

  .grey {
    outline: 1px solid var(--line);
    background: linear-gradient(to right, black, white);
  }
</style>
