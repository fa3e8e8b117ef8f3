<script lang="ts">
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import LineChart from '../ui/LineChart.svelte';
  import ChartFrame from './ChartFrame.svelte';
  import { residualPlot, scatterPlot } from './diagnosis-charts';
  import { PerRun } from './per-run.svelte';

  const { item, runs }: { item: ItemView; runs: RunView[] } = $props();

  const pairs = new PerRun(
    () => runs.filter(({ outcome }) => outcome),
    (run) => call('pairs', { item: item.id, run }),
  );
  /** A fit to known entries always looks better than a guess at hidden ones, so the two are never mixed. */
  const of = $derived(pairs.all.some(({ value }) => value.of === 'hidden') ? 'hidden' : 'known');
  const samples = $derived(pairs.all.filter(({ value }) => value.of === of));
  const unit = $derived(item.kind === 'table' ? ', in column deviations' : '');
  const plots = $derived([scatterPlot(samples, unit), residualPlot(samples, unit)]);
</script>

<section aria-label="Errors">
  {#each plots as plot (plot.label)}
    {const { label, data, options } = $derived(plot)}
    <ChartFrame {plot}>
      {#snippet heading()}<span class="clip">
          {label} <span class="muted">· {of} entries</span>
        </span>{/snippet}
      <LineChart
        {label}
        {data}
        {options}
        empty={pairs.isLoading ? 'Working…' : 'Tick a run that has ended.'}
      />
    </ChartFrame>
  {/each}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    gap: 12px;
    min-height: 0;
    padding: 0 12px 6px 6px;
  }

  .muted {
    font-weight: 400;
  }
</style>
