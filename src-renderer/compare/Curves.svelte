<script lang="ts">
  import type { History, Measure } from '../../solvers/history';
  import type { RunView } from '../../src-main/api/runs';
  import { call } from '../api';
  import { latestOnly } from '../ui/latest';
  import Segmented from '../ui/Segmented.svelte';
  import LineChart from '../ui/LineChart.svelte';
  import { chartData, chartOptions } from './chart-config';

  const { item, runs }: { item: string; runs: RunView[] } = $props();

  const MEASURES: { value: Measure; label: string }[] = [
    { value: 'hiddenError', label: 'Error on hidden entries' },
    { value: 'knownError', label: 'Error on known entries' },
    { value: 'residual', label: 'Stopping measure' },
    { value: 'objective', label: 'Objective' },
    { value: 'rank', label: 'Rank' },
  ];
  const AXES = [
    { value: 'iteration', label: 'Iteration' },
    { value: 'seconds', label: 'Time' },
  ] as const;

  let axis = $state<'iteration' | 'seconds'>('iteration');
  const picked = $state<(Measure | undefined)[]>([undefined, undefined]);
  const scored = $derived(runs.some((run) => run.scored));
  const measures = $derived<Measure[]>([
    picked[0] ?? (scored ? 'hiddenError' : 'objective'),
    picked[1] ?? 'residual',
  ]);

  let histories = $state.raw<Partial<Record<string, { revision: number; history?: History }>>>({});
  const enqueue = latestOnly();

  $effect(() => {
    const wanted = runs;
    void enqueue(async () => {
      const stale = wanted.filter(({ id, revision }) => histories[id]?.revision !== revision);
      for (const { id, revision } of stale) {
        const history = await call('history', { item, run: id });
        histories = { ...histories, [id]: { revision, history } };
      }
    });
  });

  const curves = $derived(
    runs.flatMap(({ id, name, colour }) => {
      const history = histories[id]?.history;
      return history ? [{ name, colour, history }] : [];
    }),
  );
</script>

<section aria-label="Convergence">
  {#each measures as measure, side (side)}
    {const data = $derived(chartData(curves, measure, axis))}
    <div class="chart">
      <div class="choices">
        <select
          aria-label="Measure of chart {side + 1}"
          bind:value={() => measure, (value) => (picked[side] = value)}
        >
          {#each MEASURES as { value, label } (value)}<option {value}>{label}</option>{/each}
        </select>
        {#if side === 1}<Segmented
            label="Horizontal axis"
            options={AXES}
            value={axis}
            onchange={(value) => (axis = value)}
          />{/if}
      </div>
      <LineChart
        {data}
        options={chartOptions(data, measure, axis)}
        label={MEASURES.find(({ value }) => value === measure)?.label ?? ''}
      />
    </div>
  {/each}
</section>

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
    height: clamp(156px, 23vh, 320px);
    padding: 4px 12px 4px 6px;
  }

  .chart {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .choices {
    display: flex;
    justify-content: space-between;
    font-size: 12px;
  }

  select {
    min-width: 0;
    padding: 0 2px;
    border-color: transparent;
    font-weight: 500;
    field-sizing: content;
  }
</style>
