<script lang="ts">
  import type { Point } from '../../solvers/problem/masks';
  import type { Layer } from '../../src-main/api/contract';
  import { call } from '../api';
  import { latestOnly } from '../ui/latest';
  import { themeColour } from '../ui/theme';
  import { type Drawing, drawTile } from './draw';
  import type { Gesture } from './gesture';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    label: string;
    item: string;
    layer: Layer;
    /** The tile is fetched again when this changes. */
    revision?: number | string;
    viewport: Viewport;
    /** The custom property with the colour for hidden or filled cells. */
    highlight?: string;
    gesture?: Gesture;
  }

  const { label, item, layer, revision, viewport, highlight = '--mask', gesture }: Props = $props();

  const KEY_PANS: Partial<Record<string, Point>> = {
    ArrowLeft: { x: 92, y: 0 },
    ArrowRight: { x: -92, y: 0 },
    ArrowUp: { x: 0, y: 72 },
    ArrowDown: { x: 0, y: -72 },
  };

  let canvas: HTMLCanvasElement;
  let drawing = $state.raw<Drawing>();
  let path = $state.raw<Point[]>([]);
  let hover = $state.raw<Point>();
  let dragging = $state<'pan' | 'gesture'>();

  // As text, so that an unchanged request in a new object fetches nothing.
  const request = $derived(JSON.stringify({ item, layer, region: viewport.region, revision }));
  const enqueue = latestOnly();

  $effect(() => {
    const wanted = JSON.parse(request) as { item: string; layer: Layer; region: Viewport['region'] };
    void enqueue(async () => {
      const tile = await call('tile', wanted);
      const bitmap = tile && (await createImageBitmap(new ImageData(tile.rgba, tile.width)));
      drawing?.bitmap.close();
      drawing = tile && bitmap && { tile, bitmap };
    });
  });

  $effect(() => {
    canvas.width = Math.round(viewport.width * devicePixelRatio);
    canvas.height = Math.round(viewport.height * devicePixelRatio);
    const context = canvas.getContext('2d');
    if (!context) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    if (drawing) drawTile(context, drawing, viewport, themeColour(highlight));
    gesture?.draw(context, path, hover);
  });

  const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });

  function onpointerdown(event: PointerEvent): void {
    canvas.setPointerCapture(event.pointerId);
    dragging = gesture && event.button === 0 ? 'gesture' : 'pan';
    if (dragging === 'gesture') path = [viewport.toCell(placeOf(event))];
  }

  function onpointermove(event: PointerEvent): void {
    if (gesture) hover = viewport.toCell(placeOf(event));
    if (dragging === 'pan') viewport.panBy({ x: event.movementX, y: event.movementY });
    else if (dragging && hover) path = [...path, hover];
  }

  async function onpointerup(): Promise<void> {
    const drawn = dragging === 'gesture' ? path : undefined;
    dragging = undefined;
    if (!drawn) return;
    await gesture?.finish(drawn);
    await enqueue();
    if (path === drawn) path = [];
  }

  function onwheel(event: WheelEvent): void {
    event.preventDefault();
    const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
    if (!viewport.isGrid || ctrlKey || metaKey) viewport.zoomBy(Math.exp(-deltaY / 400), placeOf(event));
    else viewport.panBy(shiftKey ? { x: -deltaX - deltaY, y: 0 } : { x: -deltaX, y: -deltaY });
  }

  function onkeydown({ key }: KeyboardEvent): void {
    const pan = KEY_PANS[key];
    if (pan) viewport.panBy(pan);
    else if (key === 'Escape') [dragging, path] = [undefined, []];
  }
</script>

<div
  class={['pane', { grid: viewport.isGrid }]}
  bind:contentRect={null, (box?: DOMRectReadOnly | null) => box && viewport.resize(box.width, box.height)}
>
  <canvas
    bind:this={canvas}
    aria-label={label}
    aria-busy={!drawing}
    tabindex="0"
    style:cursor={dragging === 'pan' ? 'grabbing' : gesture ? 'crosshair' : 'grab'}
    {onpointerdown}
    {onpointermove}
    {onpointerup}
    onpointerleave={() => (hover = undefined)}
    {onwheel}
    {onkeydown}
  ></canvas>
</div>

<style>
  .pane {
    position: relative;
    flex: 1;
    min-height: 0;
    background: var(--stage);
  }

  .grid {
    background: var(--surface);
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    touch-action: none;
  }
</style>
