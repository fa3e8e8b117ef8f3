<script lang="ts">
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { onDestroy } from 'svelte';
  import type { RunView } from '../../src-main/api/runs';
  import { formatNumber } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';
  import LineChart from '../ui/LineChart.svelte';
  import {
    type Axis,
    chartData,
    chartOptions,
    iterationAt,
    MEASURE_NAMES,
    type Range,
    suitsLog,
  } from './chart-config';
  import ChartFrame from './ChartFrame.svelte';
  import Swatch from './Swatch.svelte';
  import type { Timeline } from './timeline.svelte';

  const { timeline, runs }: { timeline: Timeline; runs: RunView[] } = $props();

  type Plotted = keyof typeof MEASURE_NAMES;
  /** Each method has its own, so curves of different methods say nothing about which is better. */
  const OWN: Plotted[] = ['objective', 'gap', 'residual'];
  const LACKING: Partial<Record<Plotted, string>> = {
    hiddenError: 'It needs a test mask or a truth file.',
    gap: 'Only soft-impute, APG and Frank-Wolfe follow their duality gap.',
    rank: 'These methods have no rank.',
  };

  const charts = $state<{ measure?: Plotted; log?: boolean }[]>([{}, {}]);
  let logX = $state(false);
  let range = $state.raw<Range>();
  let cursor = $state<number>();

  const { axis, moment, end } = $derived(timeline);
  const curves = $derived(
    timeline.courses.all.map(({ value: { history }, ...run }) => ({ ...run, history })),
  );
  const isMixed = $derived(
    new Set(runs.map(({ settings, outcome }) => outcome?.chosen?.method ?? settings.method)).size > 1,
  );
  const usual = $derived.by((): Plotted[] => {
    if (runs.some(({ scored }) => scored)) return ['hiddenError', isMixed ? 'knownError' : 'residual'];
    return ['knownError', isMixed ? 'rank' : 'residual'];
  });
  const start = $derived(
    axis === 'iteration' ? 1 : Math.min(end, ...curves.map(({ history }) => history.seconds.at(0) ?? end)),
  );
  const readAt = $derived(cursor ?? moment);
  const snap = (x: number): number => (axis === 'iteration' ? Math.max(1, Math.round(x)) : x);
  const placeOf = (x: number): string =>
    axis === 'iteration' ? `Iteration ${x}` : `${formatNumber(x, 3)} s`;

  onDestroy(() => (timeline.moment = undefined));

  function zoom(from: number, to: number): void {
    const first = logX ? start : 0;
    if (to - from >= end - first) range = undefined;
    else if (to - from >= (axis === 'iteration' ? 4 : end / 1000)) {
      const shift = Math.max(first - from, Math.min(0, end - to));
      range = [from + shift, to + shift];
    }
  }

  function zoomIn(): void {
    const [from, to] = range ?? [start, end];
    const centre = Math.max(from, Math.min(to, moment ?? from));
    zoom((from + centre) / 2, (to + centre) / 2);
  }

  function scrub(x: number): void {
    timeline.moment = x >= end ? undefined : snap(x);
  }

  function showAxis(chosen: Axis): void {
    timeline.axis = chosen;
    timeline.moment = range = undefined;
  }

  const pointing = { onhover: (x?: number) => (cursor = x && snap(x)), ondrag: scrub, onzoom: zoom };
</script>

<section aria-label="Convergence">
  {#each charts as chart, side (side)}
    {const measure = $derived(chart.measure ?? usual[side])}
    {const data = $derived(chartData(curves, measure, axis, range))}
    {const logY = $derived(chart.log ?? (measure !== 'rank' && suitsLog(data)))}
    {const options = $derived(chartOptions(data, measure, axis, { logY, logX, range }))}
    <ChartFrame
      plot={{
        label: MEASURE_NAMES[measure],
        xLabel: axis === 'iteration' ? 'Iteration' : 'Seconds',
        data,
        options,
      }}
      log={{ label: `Log scale for chart ${side + 1}`, on: logY, onchange: (on) => (chart.log = on) }}
    >
      {#snippet heading()}
        <select
          class="measure"
          aria-label="Measure of chart {side + 1}"
          bind:value={() => measure, (chosen) => (charts[side] = { measure: chosen })}
        >
          {#each Object.entries(MEASURE_NAMES) as [value, label] (value)}<option {value}>
              {label}
            </option>{/each}
        </select>
      {/snippet}
      <LineChart
        label={MEASURE_NAMES[measure]}
        {data}
        {options}
        empty={runs.length === 0
          ? 'Tick a run to see its curves.'
          : runs.some(({ outcome }) => outcome?.iterations)
            ? LACKING[measure]
            : undefined}
        {cursor}
        marker={moment}
        {pointing}
      />
      {#if readAt !== undefined}
        <output aria-label="Values in chart {side + 1}" aria-live="off">
          <span class="muted">{placeOf(readAt)}</span>
          {#each curves as curve (curve.id)}
            {const value = $derived(curve.history[measure][iterationAt(curve.history, axis, readAt) - 1])}
            {#if Number.isFinite(value)}
              <span><Swatch run={curve} />{formatNumber(value)}</span>
            {/if}
          {/each}
        </output>
      {:else if isMixed && OWN.includes(measure) && data.datasets.filter((line) => line.data.length > 0).length > 1}
        <output class="muted" aria-live="off">Each method has its own</output>
      {/if}
    </ChartFrame>
  {/each}
</section>
<div class="timeline">
  <select aria-label="Horizontal axis" bind:value={() => axis, showAxis}>
    <option value="iteration">Iteration</option>
    <option value="seconds">Time</option>
  </select>
  <label>
    <input
      type="checkbox"
      aria-label="Log scale for the horizontal axis"
      bind:checked={logX}
      onchange={() => (range = undefined)}
    />log
  </label>
  <input
    type="range"
    aria-label="Moment shown in the panes"
    title="Drag here or on a curve to see the results as they were"
    min={start}
    max={end}
    step={axis === 'iteration' ? 1 : 'any'}
    value={moment ?? end}
    disabled={end <= start}
    oninput={(event) => scrub(event.currentTarget.valueAsNumber)}
  />
  {#if moment === undefined}
    <span class="place muted">Showing the latest</span>
  {:else}
    <button class="place link" onclick={() => (timeline.moment = undefined)}>Back to the latest</button>
  {/if}
  {#if axis === 'seconds' && runs.some(({ sharedCores }) => sharedCores)}
    <span class="muted" title="Their times are longer than they would be alone.">* Shared cores</span>
  {/if}
  <span class="zoom">
    <IconButton
      icon={ZoomOut}
      label="Show the whole curves"
      disabled={!range}
      onclick={() => (range = undefined)}
    />
    <IconButton
      icon={ZoomIn}
      label="Zoom in on the curves"
      hint="Zoom in on the curves, or scroll on them"
      onclick={zoomIn}
    />
  </span>
</div>

<style>
  section {
    display: flex;
    flex: 1;
    gap: 12px;
    min-height: 0;
    padding: 0 12px 0 6px;
  }

  select {
    min-width: 0;
    height: 24px;
    padding: 0 2px;
    border-color: transparent;
    font-weight: 500;
    field-sizing: content;
  }

  output {
    position: absolute;
    top: 28px;
    right: 6px;
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    justify-content: end;
    max-width: 75%;
    padding: 0 4px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--surface) 85%, transparent);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    pointer-events: none;
  }

  output span {
    display: flex;
    gap: 3px;
    align-items: center;
  }

  .timeline,
  label,
  .zoom {
    display: flex;
    flex: none;
    align-items: center;
  }

  .timeline {
    gap: 10px;
    height: 30px;
    padding: 0 6px 2px 12px;
    font-size: 12px;
    white-space: nowrap;
  }

  label {
    gap: 4px;
    color: var(--muted);
  }

  input[type='range'] {
    flex: 1;
    min-width: 0;
  }

  .place {
    width: 108px;
  }
</style>
