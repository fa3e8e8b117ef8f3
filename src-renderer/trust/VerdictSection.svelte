<script lang="ts">
  import type { Verdict } from '../../solvers/trust/verdict';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import ExportRun from '../export/ExportRun.svelte';
  import { formatCount, formatNumber } from '../ui/format';
  import { analysis } from './analysis.svelte';
  import ColumnTable from './ColumnTable.svelte';
  import { mapOf } from './maps';
  import TrustPane from './TrustPane.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  const { item, run, verdict }: { item: ItemView; run: RunView; verdict: Verdict } = $props();

  const HEADLINES = {
    reliable: 'The filled values can be used.',
    doubtful: 'Use the filled values with care.',
    unreliable: 'Do not rely on the filled values.',
  };
  const details = analysis(() => call('trustDetails', { item: item.id, run: run.id }));
  const viewport = mapOf(() => item);
  let exporting = $state(false);

  /** The error where the truth is known, which the verdict never sees. */
  const tested = $derived(run.outcome?.scores?.rmse);
  const isBelied = $derived(
    verdict.level !== 'unreliable' &&
      tested !== undefined &&
      details.value?.heldOut !== undefined &&
      tested > 2 * details.value.expectedError &&
      tested > 0.1 * details.value.heldOut.meanError,
  );
  const bars = $derived.by((): { name: string; error: number; own?: boolean }[] => {
    const { heldOut, expectedError = 0 } = details.value ?? {};
    if (!heldOut) return [];
    const { error, meanError, rival } = heldOut;
    const isMeans = rival?.method === 'column-mean' && item.kind !== 'picture';
    return [
      { name: `This run, on ${formatCount(heldOut.count)} held out`, error, own: true },
      { name: 'This run, expected in the gaps', error: expectedError, own: true },
      ...(tested === undefined ? [] : [{ name: 'This run, on the true values', error: tested, own: true }]),
      ...(rival && !isMeans ? [{ name: `The ${rival.method} baseline`, error: rival.error }] : []),
      { name: item.kind === 'picture' ? 'A flat colour' : 'Column means', error: meanError },
    ];
  });
  const longest = $derived(Math.max(...bars.map(({ error }) => error)) || 1);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="page" role="region" aria-label="Verdict" tabindex="0">
  <section class="block">
    <header>
      <VerdictBadge verdict={{ level: verdict.level }} />
      <p class="headline">{HEADLINES[verdict.level]}</p>
      <button class="button" onclick={() => (exporting = true)}>Export…</button>
    </header>
    <ul aria-label="Reasons">
      {#each verdict.reasons.slice(0, -1) as reason, k (k)}<li>{reason}</li>{/each}
      {#each [...(details.value?.notes ?? []), verdict.reasons.at(-1)] as note, k (k)}<li class="muted">
          {note}
        </li>{/each}
    </ul>
  </section>
  {#if isBelied}
    <p class="callout fault">
      On the true values, which a verdict never sees, the error is over twice what was expected. The gaps hold
      something that the known entries gave no sign of.
    </p>
  {/if}
  {#if verdict.advice.length > 0}
    <section class="block">
      <h2>What to do</h2>
      <ul>
        {#each verdict.advice as step, k (k)}<li>{step}</li>{/each}
      </ul>
    </section>
  {/if}
  {#if bars.length > 0}
    <section class="block">
      <h2>Root mean square error{item.kind === 'table' ? ', in column deviations' : ''}</h2>
      <div class="bars">
        {#each bars as { name, error, own } (name)}
          <span>{name}</span>
          <i class={{ own }} style:width="{(100 * error) / longest}%"></i>
          <b>{formatNumber(error, 3)}</b>
        {/each}
      </div>
    </section>
  {/if}
  {#if details.value?.columns}
    <ColumnTable columns={details.value.columns} />
  {:else if item.kind !== 'table'}
    <section class="block">
      <h2>Gap by gap</h2>
      <div class="map">
        <TrustPane
          label="Map of the verdicts"
          subject={{ item: item.id, run: run.id }}
          layer={{ type: 'levels' }}
          {viewport}
        />
      </div>
    </section>
  {/if}
</div>
{#if exporting}<ExportRun {item} {run} output="filled" onclose={() => (exporting = false)} />{/if}

<style>
  header {
    display: flex;
    gap: 10px;
    align-items: center;
  }

  .headline {
    flex: 1;
    font-size: 15px;
    font-weight: 600;
  }

  ul {
    display: grid;
    gap: 3px;
    padding-left: 16px;
    list-style: disc;
    overflow-wrap: anywhere;
    user-select: text;
  }

  li::marker {
    color: var(--muted);
  }

  .map {
    display: flex;
    height: max(260px, 40vh);
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .bars {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    gap: 4px 12px;
    align-items: center;
  }

  i {
    min-width: 2px;
    height: 8px;
    border-radius: 2px;
    background: color-mix(in srgb, var(--muted) 45%, transparent);
  }

  .own {
    background: var(--accent);
  }

  b {
    font-weight: 500;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
