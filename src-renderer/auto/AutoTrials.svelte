<script lang="ts">
  import type { Trial } from '../../solvers/methods/method';
  import type { Outcome } from '../../solvers/run';
  import { app } from '../state.svelte';
  import { formatCount, formatNumber } from '../ui/format';

  interface Props {
    trials: Trial[];
    chosen: Outcome['chosen'];
  }

  const { trials, chosen }: Props = $props();

  const UNSHOWN = ['tol', 'maxIterations', 'weights'];
  const ORDER = ['used', 'beaten', 'dropped'];

  const entrants = $derived(
    trials
      .filter(({ fate }) => fate)
      .toSorted((a, b) => ORDER.indexOf(a.fate ?? '') - ORDER.indexOf(b.fate ?? '') || a.error - b.error),
  );
  const largest = $derived(Math.max(...entrants.map(({ error }) => error || 0)) || 1);
  const tunings = $derived(trials.length - entrants.length);

  const infoOf = ({ method }: Trial): (typeof app.methods)[number] | undefined =>
    app.methods.find(({ id }) => id === method);

  function settingsOf(trial: Trial): string {
    return Object.entries(trial.params)
      .filter(([name, value]) => value !== null && !UNSHOWN.includes(name))
      .map(
        ([name, value]) => `${infoOf(trial)?.parameters[name]?.label.toLowerCase() ?? name} ${String(value)}`,
      )
      .join(' · ');
  }

  function fateOf({ fate, weight = 1 }: Trial): string {
    if (fate === 'used') return weight < 1 ? `${Math.round(100 * weight)}% of the blend` : 'Chosen';
    return fate === 'dropped' ? 'Dropped early' : 'Beaten';
  }
</script>

{#if entrants.length > 0}
  <section>
    <h2>What Auto tried</h2>
    {#if chosen?.reason}<p>{chosen.reason}</p>{/if}
    <table>
      <thead>
        <tr class="muted">
          <th>Method</th><th>Settings</th><th colspan="2">Held-out error</th><th>Outcome</th>
        </tr>
      </thead>
      <tbody>
        {#each entrants as trial, index (index)}
          <tr class={{ used: trial.fate === 'used' }}>
            <td class="name">{infoOf(trial)?.name ?? trial.method}</td>
            <td class="muted">{settingsOf(trial)}</td>
            <td class="error">{formatNumber(trial.error, 3)}</td>
            <td class="bar"><span style:width="{(100 * (trial.error || 0)) / largest}%"></span></td>
            <td class="name">{fateOf(trial)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="muted">
      Errors are RMSEs of the scaled values; that of a method dropped early is from a smaller trial.
      {#if tunings > 0}{formatCount(tunings)} more {tunings === 1 ? 'trial' : 'trials'} settled the settings.{/if}
    </p>
  </section>
{/if}

<style>
  section {
    display: grid;
    gap: 6px;
  }

  table {
    border-collapse: collapse;
  }

  th,
  td {
    padding: 3px 12px 3px 0;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
  }

  .name {
    white-space: nowrap;
  }

  .used .name {
    font-weight: 600;
  }

  .error {
    width: 1%;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .bar {
    width: 110px;
  }

  .bar span {
    display: block;
    height: 6px;
    border-radius: 3px;
    background: var(--line);
  }

  .used .bar span {
    background: var(--accent);
  }
</style>
