<script lang="ts">
  import type { Spectrum } from '../../solvers/compare/diagnosis';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import LineChart from '../ui/LineChart.svelte';
  import ChartFrame from './ChartFrame.svelte';
  import { spectrumPlot } from './diagnosis-charts';
  import { PerRun } from './per-run.svelte';

  const { item, runs }: { item: ItemView; runs: RunView[] } = $props();

  const spectra = new PerRun(
    () => runs.filter(({ outcome }) => outcome),
    (run) => call('spectrum', { item: item.id, run }),
  );
  let truth = $state.raw<Spectrum>();
  let log = $state(true);

  const [id, truthName] = $derived([item.id, item.truth?.name]);
  $effect(() => {
    const asked = truthName;
    void call('spectrum', { item: id }).then((spectrum) => asked === truthName && (truth = spectrum));
  });

  const plot = $derived(spectrumPlot(spectra.all, truth, log));
  const { label, data, options } = $derived(plot);
  const remarks = $derived(
    [
      item.kind === 'table' ? 'of the standardised estimate' : 'of the estimate',
      item.shape.length > 2 && 'unfolded along axis 1',
      spectra.all.some(({ value }) => value.estimated) && 'from a sample',
      truth && 'dotted: the true values',
    ].filter(Boolean),
  );
</script>

<section aria-label="Spectrum">
  <ChartFrame
    {plot}
    log={{ label: 'Log scale for the singular values', on: log, onchange: (on) => (log = on) }}
  >
    {#snippet heading()}<span class="clip">
        {label} <span class="muted">{remarks.join(' · ')}</span>
      </span>{/snippet}
    <LineChart
      {label}
      {data}
      {options}
      empty={spectra.isLoading ? 'Working…' : 'Tick a run that has ended.'}
    />
  </ChartFrame>
</section>

<style>
  section {
    display: flex;
    flex: 1;
    min-height: 0;
    padding: 0 12px 6px 6px;
  }

  .muted {
    font-weight: 400;
  }
</style>
