<script lang="ts">
  import Hash from '@lucide/svelte/icons/hash';
  import Maximize from '@lucide/svelte/icons/maximize';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import type { ItemView } from '../../src-main/api/views';
  import IconButton from '../ui/IconButton.svelte';
  import Key from './Key.svelte';
  import Slices from './Slices.svelte';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    item: ItemView;
    viewport: Viewport;
    /** False where the panes show something other than the data's own values. */
    scale?: boolean;
  }

  const { item, viewport, scale = true }: Props = $props();

  const { rowStep, colStep } = $derived(viewport.region);
  /** A sparse matrix seen from afar shows its density, which has a key of its own. */
  const isDensity = $derived(item.isSparse && rowStep * colStep > 1);
</script>

{#if viewport.freeAxes.length > 2}<Slices {item} {viewport} />{/if}
{#if scale && item.legend && !isDensity && !viewport.stretch}
  <div
    title={item.kind === 'table'
      ? 'Each column is coloured from its lowest value to its highest'
      : 'Colour scale'}
  >
    <Key legend={item.legend} ends={item.kind === 'table' ? ['low', 'high'] : undefined} />
  </div>
{/if}
<span class="group">
  {#if item.look.paint !== 'heat'}
    <button class="percent muted" title="Show at 100%" onclick={() => viewport.glideBy(1 / viewport.scale.x)}>
      {Math.round(100 * viewport.scale.x)}%
    </button>
  {/if}
  <IconButton
    icon={ZoomOut}
    label="Zoom out"
    keys="-"
    disabled={viewport.isFitted}
    onclick={() => viewport.glideBy(1 / 2)}
  />
  <IconButton
    icon={ZoomIn}
    label="Zoom in"
    keys="+"
    disabled={viewport.isLargest}
    onclick={() => viewport.glideBy(2)}
  />
  <IconButton
    icon={Hash}
    label="Show the numbers"
    disabled={viewport.isLargest}
    onclick={() => viewport.magnify()}
  />
  <IconButton
    icon={Maximize}
    label="Show everything"
    keys="0"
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

  .percent {
    height: 26px;
    padding: 0 4px;
    font-variant-numeric: tabular-nums;
  }

  .percent:hover {
    background: var(--hover);
  }
</style>
