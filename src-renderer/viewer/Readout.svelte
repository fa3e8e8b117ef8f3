<script lang="ts">
  import type { LabelledTile } from '../../src-main/api/contract';
  import { formatCount } from '../ui/format';
  import { latestOnly } from '../ui/latest';
  import { textsAt } from './draw';
  import type { TileSource } from './source';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    source: TileSource;
    viewport: Viewport;
    /** The tile that the pane shows. */
    shown: LabelledTile;
    /** Whether to read it aloud, as the keyboard moves. */
    spoken: boolean;
  }

  const { source, viewport, shown, spoken }: Props = $props();

  const STATES = ['', 'missing', 'masked', 'masked for repair'];
  const enqueue = latestOnly();

  /** A tile that is thinned out, or too large to carry numbers, cannot say what is in one cell. */
  let cell = $state.raw<LabelledTile>();
  $effect(() => {
    const region = viewport.cursor && {
      ...viewport.regionAt(viewport.cursor),
      axes: shown.axes,
      slice: shown.slice,
    };
    void enqueue(async () => {
      cell = region && (await source(region));
    });
  });

  function placeOf({ labels, top, left }: LabelledTile): string {
    if (labels) return `${labels.rowLabels[0].replace(/^\d+$/, 'Row $&')} · ${labels.colLabels[0]}`;
    return `Row ${formatCount(top + 1)}, column ${formatCount(left + 1)}`;
  }
</script>

<p class={['chip', { empty: !cell }]} aria-live={spoken ? 'polite' : 'off'} data-readout>
  {#if cell}
    <span class="muted clip">{placeOf(cell)}</span>
    <b>{textsAt(cell, 0, 6).join(', ')}</b>
    <span class="muted">{STATES[cell.marks[0]]}</span>
  {/if}
</p>

<style>
  p {
    display: flex;
    gap: 6px;
    white-space: nowrap;
  }

  .empty {
    opacity: 0;
  }

  b {
    font-weight: 600;
  }

  p > :empty {
    display: none;
  }
</style>
