<script lang="ts">
  import type { ChartOptions } from 'chart.js';
  import type { Point } from '../../solvers/problem/masks';
  import type { Layer } from '../../src-main/api/contract';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import { colourProperty, formatNumber } from '../ui/format';
  import { latestOnly } from '../ui/latest';
  import LineChart from '../ui/LineChart.svelte';
  import RunDot from '../ui/RunDot.svelte';
  import { themeColour } from '../ui/theme';
  import { axisName } from './axes';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    item: ItemView;
    viewport: Viewport;
    cell: Point;
    runs: RunView[];
  }

  const { item, viewport, cell, runs }: Props = $props();

  const enqueue = latestOnly();
  let chosen = $state<number>();
  const axis = $derived(chosen ?? viewport.further[viewport.further.length - 1]);
  const entry = $derived(viewport.entryAt(cell));
  const place = $derived(
    viewport.freeAxes.map((other) => (other === axis ? ':' : entry[other] + 1)).join(', '),
  );
  const revision = $derived(item.masks.find(({ id }) => id === item.activeMask)?.revision);
  const layers = $derived<Layer[]>([
    { type: 'mask', mask: item.activeMask, tint: true },
    ...runs.map(({ id }): Layer => ({ type: 'result', run: id, output: 'filled' })),
  ]);
  // As text, so that an unchanged request in a new object fetches nothing.
  const request = $derived(JSON.stringify({ layers, region: viewport.regionAlong(axis, cell), revision }));

  /** The data's line, then each run's. A colour's value is the mean of its channels. */
  let lines = $state.raw<(Point & { mark: number })[][]>([]);
  $effect(() => {
    const wanted = JSON.parse(request) as { layers: Layer[]; region: Viewport['region'] };
    const { region } = wanted;
    void enqueue(async () => {
      const tiles = await Promise.all(
        wanted.layers.map((layer) => call('tile', { item: item.id, layer, region })),
      );
      lines = tiles.map((tile) =>
        Array.from(tile?.marks ?? [], (mark, k) => {
          const channels = (tile?.values?.length ?? 0) / region.height;
          const sum = tile?.values?.subarray(k * channels, (k + 1) * channels).reduce((a, b) => a + b) ?? NaN;
          return { x: k * region.rowStep + 1, y: sum / channels, mark };
        }),
      );
    });
  });

  const data = $derived.by(() => {
    const own = lines.at(0) ?? [];
    const dots = (label: string, points: Point[], colour: string): object => ({
      label,
      showLine: false,
      pointRadius: own.length > 200 ? 1 : 2.5,
      borderWidth: 0,
      backgroundColor: themeColour(colour),
      data: points,
    });
    const line = (label: string, points: Point[], colour: string): object => ({
      label,
      pointRadius: 0,
      borderWidth: 1.5,
      borderColor: themeColour(colour),
      backgroundColor: themeColour(colour),
      data: points,
    });
    const datasets = [
      dots(
        'Known',
        own.filter(({ mark }) => mark === 0),
        '--text',
      ),
      dots(
        'Masked',
        own.filter(({ mark }) => mark >= 2),
        '--mask',
      ),
      ...runs.map((run, k) => line(run.name, lines[k + 1] ?? [], colourProperty(run))),
      line('Data', own, '--line'),
    ];
    return { datasets: datasets as { data: Point[] }[] };
  });

  const options = $derived.by((): ChartOptions<'line'> => {
    const [color, line] = [themeColour('--muted'), themeColour('--hover')];
    const look = { grid: { color: line }, border: { color: line } };
    return {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      scales: {
        x: {
          ...look,
          type: 'linear',
          min: 1,
          max: item.shape[axis],
          ticks: { color, precision: 0, maxRotation: 0 },
        },
        y: {
          ...look,
          type: 'linear',
          ticks: { color, maxTicksLimit: 5, callback: (value) => formatNumber(Number(value), 3) },
        },
      },
      plugins: { tooltip: { filter: ({ dataset }) => dataset.label !== 'Data' } },
    };
  });
</script>

<header>
  <strong>[{place}]</strong>
  <select aria-label="Series along" bind:value={() => axis, (other) => (chosen = other)}>
    {#each viewport.freeAxes as other (other)}<option value={other}>
        By {axisName(item, other).toLowerCase()}
      </option>{/each}
  </select>
  <span><i style:background="var(--text)"></i>Known</span>
  <span><i style:background="var(--mask)"></i>Masked</span>
  {#each runs as run (run.id)}<span class="run" title={run.name}>
      <RunDot {run} /><span class="clip">{run.name}</span>
    </span>{/each}
</header>
<LineChart label="Series through the entry" {data} {options} />

<style>
  strong {
    font-weight: 600;
    white-space: nowrap;
  }

  header > span {
    display: flex;
    gap: 5px;
    align-items: center;
    color: var(--muted);
  }

  .run {
    min-width: 0;
  }

  i {
    width: 5px;
    height: 5px;
    border-radius: 50%;
  }
</style>
