<script lang="ts">
  import type { Plight } from '../../solvers/trust/support';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import type { EntryReading } from '../../src-main/display/trust-tile';
  import { call } from '../api';
  import { formatNumber } from '../ui/format';
  import { latestOnly } from '../ui/latest';
  import type { Viewport } from '../viewer/viewport.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  const { item, run, level, viewport }: { item: ItemView; run: RunView; level: number; viewport: Viewport } =
    $props();

  const PLIGHTS: Record<Plight, string> = {
    supported: '',
    empty: 'Its row or column has no known entry',
    thin: 'Its row or column has too few entries',
    unlinked: 'Nothing ties its row to its column',
    free: 'Other exact fits differ here',
    deep: 'Deeper in a hole than could be tested',
    alone: 'Its predictors are missing too',
  };
  const enqueue = latestOnly();
  let readings = $state.raw<EntryReading[]>([]);
  // As text, so that an unchanged request in a new object fetches nothing.
  const request = $derived.by(() => {
    const cell = viewport.cursor ?? viewport.picked;
    return cell && JSON.stringify({ item: item.id, run: run.id, level, region: viewport.regionAt(cell) });
  });
  $effect(() => {
    const wanted = request;
    void enqueue(async () => {
      readings = wanted ? await call('trustEntry', JSON.parse(wanted) as never) : [];
    });
  });

  const gaps = $derived(readings.flatMap(({ gap }) => gap ?? []));
  const worst = $derived(
    gaps.find((gap) => gap.level === 'unreliable') ??
      gaps.find((gap) => gap.level === 'doubtful') ??
      gaps.at(0),
  );
  const values = $derived(readings.map(({ value }) => formatNumber(value)).join(', '));
</script>

<p data-interval>
  {#if readings.length === 0}
    <span class="muted">Point at a gap for its interval.</span>
  {:else if !worst}
    <span class="muted">Known</span><b>{values}</b>
  {:else}
    <VerdictBadge verdict={{ level: worst.level }} compact />
    {#if readings.every(({ value }) => Number.isNaN(value))}
      <span class="muted">Left blank</span>
    {:else}
      <span class="muted">Filled</span><b>{values}</b>
      <span class="muted">{Math.round(100 * level)}% interval</span>
      <b>{gaps.map(({ lower, upper }) => `${formatNumber(lower)} to ${formatNumber(upper)}`).join(', ')}</b>
    {/if}
    <span class="muted clip">{PLIGHTS[worst.plight]}</span>
  {/if}
</p>

<style>
  p {
    display: flex;
    flex: none;
    gap: 8px;
    align-items: center;
    height: 32px;
    padding: 0 12px;
    overflow: hidden;
    border-block: 1px solid var(--line);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  b {
    font-weight: 600;
  }
</style>
