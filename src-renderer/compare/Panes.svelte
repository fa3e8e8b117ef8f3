<script lang="ts">
  import type { Output } from '../../solvers/problem/result';
  import type { Layer } from '../../src-main/api/contract';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { colourProperty } from '../ui/format';
  import RunDot from '../ui/RunDot.svelte';
  import Pane from '../viewer/Pane.svelte';
  import type { Viewport } from '../viewer/viewport.svelte';
  import { headlineOf } from './status';

  interface Props {
    item: ItemView;
    mask: MaskView;
    runs: RunView[];
    output: Output;
    viewport: Viewport;
  }

  const { item, mask, runs, output, viewport }: Props = $props();

  const CAPTION_HEIGHT = 26;
  /** About how much of a grid makes a useful view, in pixels. */
  const GRID_SHAPE = { x: 480, y: 240 };

  let width = $state(1);
  let height = $state(1);

  /** What the newest run was given; before there is one, what the next would be given. */
  const masked = $derived.by((): { name: string; layer: Layer } | undefined => {
    const run = runs.at(-1);
    if (run) return run.mask && { name: run.mask.name, layer: { type: 'input', run: run.id } };
    return mask.count > 0
      ? { name: mask.name, layer: { type: 'mask', mask: mask.id, tint: false } }
      : undefined;
  });

  /** As many columns as show the data largest. */
  const columns = $derived.by(() => {
    const count = runs.length + (masked ? 2 : 1);
    const shape = viewport.isGrid ? GRID_SHAPE : viewport.cells;
    const size = (across: number): number =>
      Math.min(width / across / shape.x, (height / Math.ceil(count / across) - CAPTION_HEIGHT) / shape.y);
    const options = Array.from({ length: count }, (_, k) => k + 1);
    return options.reduce((best, across) => (size(across) > size(best) ? across : best));
  });
</script>

<div
  class="panes"
  style:grid-template-columns="repeat({columns}, minmax(0, 1fr))"
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  <figure>
    <figcaption>Original</figcaption>
    <Pane label="Original" item={item.id} layer={{ type: 'original' }} {viewport} />
  </figure>
  {#if masked}
    <figure>
      <figcaption>Masked<span class="figure clip">{masked.name}</span></figcaption>
      <Pane label="Masked" item={item.id} layer={masked.layer} revision={mask.revision} {viewport} />
    </figure>
  {/if}
  {#each runs as run (run.id)}
    <figure>
      <figcaption>
        <RunDot {run} /><span class="clip">{run.name}</span><span class="figure">{headlineOf(run)}</span>
      </figcaption>
      <Pane
        label={run.name}
        item={item.id}
        layer={{ type: 'result', run: run.id, output }}
        revision={run.revision}
        highlight={colourProperty(run)}
        {viewport}
      />
    </figure>
  {/each}
</div>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-auto-rows: minmax(0, 1fr);
    gap: 1px;
    min-height: 0;
    overflow: hidden;
    background: var(--stage);
  }

  figure {
    display: flex;
    flex-direction: column;
    outline: 1px solid var(--line);
  }

  figcaption {
    display: flex;
    flex: none;
    gap: 6px;
    align-items: center;
    height: 26px;
    padding: 0 8px;
    background: var(--panel);
    font-size: 12px;
    font-weight: 500;
  }

  .figure {
    margin-left: auto;
    color: var(--muted);
    font-weight: 400;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
