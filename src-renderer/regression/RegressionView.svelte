<script lang="ts">
  import type { Answer } from '../../src-main/api/contract';
  import type { ItemView } from '../../src-main/api/views';
  import type { RegressionPart } from '../../src-main/formats/regression-file';
  import { call } from '../api';
  import ExportDialog from '../export/ExportDialog.svelte';
  import Choice from '../ui/Choice.svelte';
  import { formatCount, formatNumber } from '../ui/format';
  import LineChart from '../ui/LineChart.svelte';
  import HeatGrid from './HeatGrid.svelte';
  import { pathChart } from './path-chart';

  const { item }: { item: ItemView } = $props();

  const MOST_LINES = 30;

  let saved = $state.raw<Answer<'regression'>>();
  let names = $state.raw<string[]>([]);
  let exporting = $state(false);
  let part = $state<RegressionPart>('w');
  const id = $derived(item.id);
  const fitting = $derived(item.fitting);

  $effect(() => {
    if (!fitting) void load(id);
  });

  async function load(item: string): Promise<void> {
    [saved, names] = await Promise.all([call('regression', { item }), call('columns', { item })]);
  }

  const labels = (columns: number[], length: number): string[] =>
    Array.from({ length }, (_, k) => (columns.length === length ? names[columns[k]] : String(k + 1)));
</script>

{#if saved}
  {const {
    fit,
    setup: { roles },
  } = $derived(saved)}
  {const { path, consistency, coefficients } = $derived(fit)}
  {const rows = $derived(labels(roles.x, fit.w.shape[0]))}
  {const cols = $derived(labels(roles.y, fit.w.shape[1]))}
  <div class="toolbar">
    <dl>
      {#each Object.entries( { Rank: fit.rank, λ: fit.lambda, Intercept: fit.intercept, Objective: fit.objective, '‖Λ‖₂': consistency?.norm } ) as [name, value] (name)}
        <div>
          <dt>{name}</dt>
          <dd>{formatNumber(value)}</dd>
        </div>
      {/each}
      <div>
        <dt>Measurements</dt>
        <dd>{formatCount(fit.count)}</dd>
      </div>
    </dl>
    <button
      class="button"
      aria-label="Export the regression"
      onclick={() => ([exporting, part] = [true, 'w'])}
    >
      Export…
    </button>
  </div>
  <div class="body">
    {#each fit.warnings as warning (warning)}<p class="callout">{warning}</p>{/each}
    {#if coefficients}
      <HeatGrid
        label="Coefficients"
        rows={labels(roles.x, coefficients.length)}
        cols={['']}
        values={coefficients}
      />
    {:else}
      <HeatGrid label="W" {rows} {cols} values={fit.w.values} />
      {#if consistency}<HeatGrid label="Λ" {rows} {cols} values={consistency.embedded} />{/if}
    {/if}
    {#if consistency}
      <p class="muted">
        ‖Λ‖₂ is {formatNumber(consistency.norm, 3)}.
        {consistency.norm < 1
          ? 'Being below 1, the plain penalty can find the right rank.'
          : 'Not being below 1, the plain penalty may miss the right rank; a γ above 0 is safer.'}
      </p>
    {/if}
  </div>
  {const charts = $derived({
    'Singular values against λ': fit.singularValues.slice(0, MOST_LINES).map((_, k) => ({
      label: `σ${k + 1}`,
      data: path.map((point) => ({ x: point.lambda, y: point.singularValues[k] })),
    })),
    'Held-out error against λ': [
      {
        label: 'Error',
        data: path.flatMap(({ lambda: x, heldOutError: y }) => (y === undefined ? [] : { x, y })),
      },
    ],
  })}
  <div class="charts">
    {#each Object.entries(charts) as [label, lines] (label)}
      <section>
        <h4>{label}</h4>
        <LineChart {label} {...pathChart(lines, fit.lambda)} />
      </section>
    {/each}
  </div>
{:else}
  <p class="muted empty">
    Fits a matrix W of low rank so that z ≈ {item.kind === 'table'
      ? 'xᵀWy in each row'
      : '⟨W, M⟩ for each matrix M along the first axis'}.<br />
    {item.kind === 'table' ? 'Give the columns their roles' : 'Choose z'} and press Fit.
  </p>
{/if}

{#if exporting}
  <ExportDialog
    title="Export the regression"
    item={id}
    subject={{ type: 'regression', part }}
    onclose={() => (exporting = false)}
  >
    <Choice
      label="Contents"
      options={{ w: 'W', path: 'The path over λ', ...(saved?.fit.consistency && { consistency: 'Λ' }) }}
      value={part}
      onchange={(chosen) => (part = chosen)}
    />
  </ExportDialog>
{/if}

<style>
  .toolbar {
    border-bottom: 1px solid var(--line);
  }

  dl {
    display: flex;
    flex: 1;
    gap: 22px;
  }

  dt {
    color: var(--muted);
    font-size: 11.5px;
  }

  dd,
  h4 {
    font-weight: 500;
  }

  .body {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 12px 28px;
    align-content: start;
    padding: 12px;
    overflow-y: auto;
  }

  .body p {
    width: 100%;
  }

  .charts {
    display: grid;
    flex: none;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
    height: clamp(180px, 30vh, 340px);
    padding: 8px 12px 4px;
    border-top: 1px solid var(--line);
    font-size: 12px;
  }

  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .empty {
    margin: auto;
    text-align: center;
  }
</style>
