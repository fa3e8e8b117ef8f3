<script lang="ts">
  import type { Point } from '../../solvers/problem/masks';
  import type { Layer } from '../../src-main/api/contract';
  import type { Region } from '../../src-main/display/region';
  import { call } from '../api';
  import { latestOnly } from '../ui/latest';
  import { themeColour } from '../ui/theme';
  import { Controls } from './controls.svelte';
  import { type Drawing, drawTile } from './draw';
  import type { Gesture } from './gesture';
  import Key from './Key.svelte';
  import Readout from './Readout.svelte';
  import Scrollbar from './Scrollbar.svelte';
  import type { TileSource } from './source';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    label: string;
    /** It shows either a layer of an item, or whatever `source` gives. */
    item?: string;
    layer?: Layer;
    source?: TileSource;
    /** The tile is fetched again when this changes. It must change whenever `source` would answer differently. */
    revision?: number | string;
    viewport: Viewport;
    /** The custom property with the colour for hidden or filled cells. */
    highlight?: string;
    gesture?: Gesture;
    /** The side for the readout and the colour key. */
    side?: 'left' | 'right';
  }

  const {
    label,
    item,
    layer,
    source,
    revision,
    viewport,
    highlight = '--mask',
    gesture,
    side = 'left',
  }: Props = $props();

  const enqueue = latestOnly();
  const controls = new Controls(() => ({ viewport, gesture, drawn: enqueue }));
  const fetchTile: TileSource = async (region) =>
    source ? source(region) : item && layer ? call('tile', { item, layer, region }) : undefined;

  let drawing = $state.raw<Drawing>();
  let fault = $state<string>();
  /** Until then the viewport has the size of some other view's pane, and a tile would be wasted. */
  let isMeasured = $state(false);
  let backdrop: (Drawing & { subject: string }) | undefined;

  // As text, so that an unchanged request in a new object fetches nothing.
  const subject = $derived(
    JSON.stringify([item, layer, revision, viewport.axes, viewport.slice, viewport.stretch]),
  );
  const region = $derived(JSON.stringify(viewport.region));

  $effect(() => {
    if (!isMeasured) return;
    const wanted = { subject, region: JSON.parse(region) as Region, isWhole: viewport.isFitted };
    void enqueue(async () => {
      const tile = await fetchTile(wanted.region).catch((error: unknown) => {
        fault = (error as Error).message;
        throw error;
      });
      fault = undefined;
      const bitmap = tile && (await createImageBitmap(new ImageData(tile.rgba, tile.width)));
      const before = [drawing?.bitmap, backdrop?.bitmap];
      drawing = tile && bitmap && { tile, bitmap };
      if (wanted.isWhole) backdrop = drawing && { ...drawing, subject: wanted.subject };
      else if (backdrop?.subject !== wanted.subject) backdrop = undefined;
      for (const old of before) if (old !== backdrop?.bitmap) old?.close();
    });
  });

  function measure(box?: DOMRectReadOnly | null): void {
    if (!box) return;
    viewport.resize(box.width, box.height);
    isMeasured = true;
  }

  /** Clears the canvas, and makes its units the pane's. */
  function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const [width, height] = [viewport.width, viewport.height].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }

  function paint(canvas: HTMLCanvasElement): void {
    const context = contextOf(canvas);
    if (drawing) drawTile(context, drawing, viewport, themeColour(highlight), backdrop);
  }

  /** A frame around a cell, large enough to see however small the cell is. */
  function frame(cell: Point, whole: boolean): (element: HTMLElement) => void {
    return ({ style }) => {
      const { scale, gutter } = viewport;
      const [width, height] = [Math.max(9, scale.x), Math.max(whole ? 3 : 9, scale.y)];
      const { x, y } = viewport.toPane({ x: cell.x + 0.5, y: cell.y + 0.5 });
      style.translate = `${whole ? 0 : x - gutter.x - width / 2}px ${y - gutter.y - height / 2}px`;
      style.width = whole ? '100%' : `${width}px`;
      style.height = `${height}px`;
    };
  }
</script>

<div class={['pane', { grid: viewport.isGrid }]} bind:contentRect={null, measure}>
  <canvas
    aria-label={label}
    aria-busy={!drawing}
    tabindex="0"
    style:cursor={controls.dragging === 'pan' ? 'grabbing' : gesture ? 'crosshair' : 'grab'}
    onpointerdown={controls.onpointerdown}
    onpointermove={controls.onpointermove}
    onpointerup={controls.onpointerup}
    onpointerleave={controls.onpointerleave}
    onblur={controls.onblur}
    onwheel={controls.onwheel}
    onkeydown={controls.onkeydown}
    {@attach paint}
  ></canvas>
  {#if gesture}
    <canvas
      class="over"
      aria-hidden="true"
      {@attach (canvas) => gesture.draw(contextOf(canvas), controls.path, controls.hover, controls.reversed)}
    ></canvas>
  {/if}
  <div class="over cells" style:inset="{viewport.gutter.y}px 0 0 {viewport.gutter.x}px">
    {#if viewport.picked}<i class="picked" {@attach frame(viewport.picked, viewport.isGrid)}></i>{/if}
    {#if viewport.cursor && (controls.byKeys || !controls.hover)}<i {@attach frame(viewport.cursor, false)}
      ></i>{/if}
  </div>
  {#if viewport.isGrid}<Scrollbar {viewport} axis="x" /><Scrollbar {viewport} axis="y" />{/if}
  {#if !drawing}<p class="over muted waiting">{fault ?? 'Nothing to show yet'}</p>{/if}
  {#if drawing}
    <div class={['over', 'chips', side]} style:margin-left="{viewport.width > 400 ? viewport.gutter.x : 0}px">
      <Readout source={fetchTile} {viewport} shown={drawing.tile} spoken={controls.byKeys} />
      {#if drawing.tile.legend}<div class="chip"><Key legend={drawing.tile.legend} /></div>{/if}
    </div>
  {/if}
</div>

<style>
  .pane {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    background: var(--stage);
    contain: strict;
  }

  .grid {
    background: var(--surface);
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    touch-action: none;
  }

  .over {
    position: absolute;
    pointer-events: none;
  }

  /* The delay keeps a quick tile from flashing it. */
  .waiting {
    inset: 12px;
    display: grid;
    place-items: center;
    text-align: center;
    animation: appear 0s 0.6s backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }

  .cells {
    overflow: hidden;
  }

  i {
    position: absolute;
    border: 1px solid white;
    box-shadow: 0 0 0 1px black;
  }

  .picked {
    border: 2px solid var(--accent);
    box-shadow: 0 0 0 1px var(--surface);
  }

  .chips {
    inset: auto 10px 10px;
    display: flex;
    flex-direction: column;
    gap: 4px;
    align-items: start;
  }

  .right {
    align-items: end;
  }

  .chips :global(.chip) {
    max-width: 100%;
    padding: 2px 7px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: var(--surface);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
</style>
