<script lang="ts">
  import type { ChartOptions } from 'chart.js';
  import type { Point } from '../../solvers/problem/masks';
  import { formatNumber } from '../ui/format';
  import LineChart from '../ui/LineChart.svelte';
  import { themeColour } from '../ui/theme';

  interface Props {
    title: string;
    points: Point[];
    /** A dashed line to judge the points against. */
    level?: { name: string; value: number };
    /** The point at this x is drawn larger. */
    marker?: number;
    log?: boolean;
    height?: number;
  }

  const { title, points, level, marker, log = false, height = 150 }: Props = $props();

  const [first, last] = $derived([points[0]?.x ?? 0, points.at(-1)?.x ?? 1]);
  const data = $derived.by(() => {
    const [colour, muted] = [themeColour('--accent'), themeColour('--muted')];
    const isFew = points.length <= 60;
    const radii = isFew ? points.map(({ x }) => (x === marker ? 5 : 2)) : 0;
    const line = { label: title, data: points, clip: 8, borderColor: colour, backgroundColor: colour };
    const dashes = (level ? [level] : []).map(({ name, value: y }) => ({
      label: name,
      data: [first, last].map((x) => ({ x, y })),
      ...{ borderColor: muted, borderWidth: 1, borderDash: [4, 3], pointRadius: 0 },
    }));
    return { datasets: [{ ...line, borderWidth: isFew ? 1.5 : 1, pointRadius: radii }, ...dashes] };
  });

  const options = $derived.by((): ChartOptions<'line'> => {
    const [color, line] = [themeColour('--muted'), themeColour('--hover')];
    const look = { grid: { color: line }, border: { color: line } };
    const ticks = { color, maxTicksLimit: 5, callback: (value: unknown) => formatNumber(Number(value), 3) };
    return {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      scales: {
        x: {
          ...look,
          type: 'linear',
          min: first,
          max: last,
          ticks: { ...ticks, precision: 0, maxRotation: 0 },
        },
        y: log
          ? { ...look, type: 'logarithmic', ticks }
          : { ...look, type: 'linear', beginAtZero: true, ticks },
      },
    };
  });
</script>

<figure style:height="{height}px">
  <figcaption>
    <span class="clip" {title}>{title}</span>
    {#if level}<span class="muted"><i></i>{level.name}</span>{/if}
  </figcaption>
  <LineChart label={title} {data} {options} />
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    gap: 4px;
  }

  figcaption {
    display: flex;
    gap: 8px;
    justify-content: space-between;
    font-size: 12px;
  }

  .muted {
    white-space: nowrap;
  }

  i {
    display: inline-block;
    width: 14px;
    margin-right: 4px;
    border-top: 1px dashed;
    vertical-align: middle;
  }
</style>
