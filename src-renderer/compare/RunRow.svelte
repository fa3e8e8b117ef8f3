<script lang="ts">
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import Download from '@lucide/svelte/icons/download';
  import Eye from '@lucide/svelte/icons/eye';
  import { app } from '../state.svelte';
  import VerdictBadge from '../trust/VerdictBadge.svelte';
  import { colourProperty, formatSeconds } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';
  import { isBest, type Row, type Table } from './columns';
  import RunMenu from './RunMenu.svelte';
  import { formatTimeLeft, isActive, statusOf } from './status';
  import Warning from './Warning.svelte';

  interface Props {
    item: string;
    row: Row;
    table: Table;
    /** There is little room. */
    compact: boolean;
    onopen: (dialog: 'details' | 'rename' | 'export') => unknown;
  }

  const { item, row, table, compact, onopen }: Props = $props();

  const { run, baseline } = $derived(row);
  const columns = $derived(table.columns.slice(1));
</script>

<tr class={{ muted: baseline }}>
  <th class="name" scope="row">
    <div>
      {#if run}
        <input
          type="checkbox"
          aria-label="Show {run.name}"
          style:accent-color="var({colourProperty(run)})"
          checked={run.shown}
          onchange={() => app.request('showRun', { item, run: run.id, shown: !run.shown })}
        />
        <button aria-label="Details of {row.name}" title={row.name} onclick={() => onopen('details')}>
          <span class="clip">{row.name}</span>
        </button>
        {#if run.outcome}<Warning {run} />{/if}
      {:else}
        <span class="clip unticked" title={row.name}>{row.name}</span>
      {/if}
      {#if row.isBaseline && row.test !== undefined}<small>baseline</small>{/if}
    </div>
  </th>
  {#if run && !run.outcome && !row.scores}
    {const [seconds, secondsLeft] = $derived([run.progress?.seconds ?? 0, run.progress?.secondsLeft])}
    <td class="state" colspan={columns.length}>
      <div title={run.warnings.at(0)}>
        {#if run.state === 'running'}
          <progress
            aria-label="Progress of {run.name}"
            value={secondsLeft === undefined ? 0 : seconds / (seconds + secondsLeft)}
          ></progress>
        {/if}
        <span class={['clip', run.state === 'failed' ? 'caution' : 'muted']}>
          {[
            statusOf(run),
            run.progress && formatSeconds(seconds),
            secondsLeft !== undefined && formatTimeLeft(secondsLeft),
            ...run.warnings,
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </div>
    </td>
  {:else}
    {#each columns as column (column.key)}
      <td
        class={{
          [column.key]: true,
          number: column.isNumber,
          best: isBest(row, column, table.rows),
          caution:
            (column.key === 'stop' && run?.outcome && run.outcome.stop !== 'converged') ||
            (column.key === 'mask' && run?.mask?.changed),
        }}
        title={column.key === 'seconds' && row.sharedCores
          ? 'It shared the cores with other runs.'
          : undefined}
      >
        {#if column.key === 'verdict' && run?.verdict}
          <VerdictBadge verdict={run.verdict} {compact} />
        {:else}
          {column.text(row)}
        {/if}
      </td>
    {/each}
  {/if}
  <td class="actions">
    {#if run}
      {#if isActive(run)}
        <IconButton
          icon={CircleStop}
          label="Stop {run.name}"
          onclick={() => app.request('stopRun', { item, run: run.id })}
        />
      {:else}
        <IconButton
          icon={Download}
          label="Export {run.name}"
          disabled={!run.outcome}
          onclick={() => onopen('export')}
        />
      {/if}<RunMenu {item} {run} {onopen} />
    {:else if baseline}
      <IconButton
        icon={Eye}
        label="Run {row.name} to see it"
        onclick={() => app.request('startBaseline', { item, run: baseline.like, method: baseline.method })}
      />
    {/if}
  </td>
</tr>

<style>
  div {
    display: flex;
    gap: 7px;
    align-items: center;
  }

  input {
    flex: none;
  }

  button {
    min-width: 0;
    height: 24px;
  }

  button:hover {
    text-decoration: underline;
  }

  .unticked {
    padding-left: 20px;
  }

  small {
    margin-left: -2px;
    padding: 0 4px;
    border: 1px solid var(--line);
    border-radius: 4px;
    color: var(--muted);
    font-size: 10px;
  }

  .state {
    min-width: 300px;
    max-width: 0;
    font-variant-numeric: tabular-nums;
  }

  progress {
    width: 64px;
  }

  tr td.best {
    font-weight: 650;
  }

  .caution {
    color: var(--caution);
  }
</style>
