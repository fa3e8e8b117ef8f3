<script lang="ts">
  import {
    Chart,
    type ChartData,
    type ChartOptions,
    LinearScale,
    LineController,
    LineElement,
    LogarithmicScale,
    PointElement,
    Tooltip,
  } from 'chart.js';
  import { onMount } from 'svelte';
  import type { Point } from '../../solvers/problem/masks';

  /** What the pointer does along the horizontal axis, in that axis's units. */
  interface Pointing {
    /** Absent once the pointer has left. */
    onhover: (x?: number) => void;
    ondrag: (x: number) => void;
    /** The range to show instead of the present one. */
    onzoom: (from: number, to: number) => void;
  }

  interface Props {
    label: string;
    data: ChartData<'line', Point[]>;
    options: ChartOptions<'line'>;
    /** Shown while there are no points. */
    empty?: string;
    /** Vertical lines: a faint one and a firm one. */
    cursor?: number;
    marker?: number;
    pointing?: Pointing;
  }

  const { label, data, options, empty = 'Nothing to plot yet', cursor, marker, pointing }: Props = $props();

  Chart.register(LinearScale, LineController, LineElement, LogarithmicScale, PointElement, Tooltip);
  Chart.defaults.font = { family: 'Inter, system-ui, sans-serif', size: 11 };

  let canvas: HTMLCanvasElement;
  let chart = $state.raw<Chart<'line'>>();
  /** A new object after each layout. */
  let area = $state.raw<Chart['chartArea']>();
  const points = $derived(data.datasets.reduce((count, line) => count + line.data.length, 0));

  onMount(() => {
    const afterLayout = ({ chartArea }: Chart): void => void (area = { ...chartArea });
    chart = new Chart(canvas, {
      type: 'line',
      data: { datasets: [] },
      plugins: [{ id: 'area', afterLayout }],
    });
    return () => chart?.destroy();
  });

  $effect(() => {
    if (!chart) return;
    chart.data = data;
    // Whoever follows the pointer shows the values too.
    chart.options = pointing ? { ...options, events: [] } : options;
    chart.update();
  });

  function lineAt(x: number | undefined): string | undefined {
    const left = area && x !== undefined && points > 0 ? chart?.scales.x.getPixelForValue(x) : undefined;
    if (!area || left === undefined || !(left >= area.left - 1 && left <= area.right + 1)) return undefined;
    return `left: ${left}px; top: ${area.top}px; height: ${area.height}px`;
  }

  const valueAt = (pixel: number): number => chart?.scales.x.getValueForPixel(pixel) ?? 0;

  function onpointer(event: PointerEvent): void {
    if (!pointing || !area) return;
    if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
    const x = valueAt(Math.max(area.left, Math.min(area.right, event.offsetX)));
    pointing.onhover(x);
    if (event.buttons === 1 && canvas.hasPointerCapture(event.pointerId)) pointing.ondrag(x);
  }

  /** Worked out in pixels, so that it holds on a log axis too. */
  function onwheel(event: WheelEvent): void {
    if (!pointing || !area) return;
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, offsetX } = event;
    const [shift, factor] = shiftKey ? [deltaX + deltaY, 1] : [deltaX, Math.exp(deltaY / 400)];
    const moved = (pixel: number): number => valueAt(offsetX + (pixel - offsetX) * factor + shift / 2);
    pointing.onzoom(moved(area.left), moved(area.right));
  }
</script>

<div>
  <canvas
    bind:this={canvas}
    class={{ empty: points === 0, pointed: pointing }}
    aria-label="{label}: {points} points"
    onpointerdown={onpointer}
    onpointermove={onpointer}
    onpointerleave={() => pointing?.onhover()}
    {onwheel}
  ></canvas>
  {#if lineAt(cursor)}<i style={lineAt(cursor)}></i>{/if}
  {#if lineAt(marker)}<i class="marker" style={lineAt(marker)}></i>{/if}
  {#if points === 0}<p class="muted">{empty}</p>{/if}
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }

  canvas {
    position: absolute;
  }

  .empty {
    visibility: hidden;
  }

  .pointed {
    cursor: col-resize;
    touch-action: none;
  }

  i {
    position: absolute;
    border-left: 1px dashed var(--muted);
    pointer-events: none;
  }

  .marker {
    border-left: 1.5px solid var(--accent);
  }

  p {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    padding: 0 16px;
    text-align: center;
  }
</style>
