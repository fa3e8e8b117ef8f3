<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import type { Output } from '../../solvers/problem/result';
  import type { Scores } from '../../solvers/problem/scores';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import { colourProperty, formatSeconds } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';
  import ExportRun from '../export/ExportRun.svelte';
  import { detailsOf, statusOf } from './status';

  const { item, output }: { item: ItemView; output: Output } = $props();

  const unit = $derived(item.kind === 'table' ? ', in column deviations' : '');
  const measures = $derived<{ key: keyof Scores; label: string; help: string }[]>([
    { key: 'rmse', label: 'RMSE', help: `Root mean square error on the hidden entries${unit}` },
    item.kind === 'picture'
      ? { key: 'psnr', label: 'PSNR', help: 'Peak signal-to-noise ratio of the whole filled picture, in dB' }
      : { key: 'mae', label: 'MAE', help: `Mean absolute error on the hidden entries${unit}` },
  ]);
  const scored = $derived(item.runs.some((run) => run.scored));
  /** Scores can only be compared on one mask, so say which it was wherever they may differ. */
  const masksDiffer = $derived(
    item.runs.some(({ mask }) => mask?.changed === true || mask?.name !== item.runs[0].mask?.name),
  );

  let exporting = $state.raw<RunView>();

  function nameOf({ name, settings, outcome }: RunView): string {
    const winner = app.methods.find(({ id }) => id === outcome?.chosen?.method && id !== settings.method);
    return winner ? `${name}: ${winner.name}` : name;
  }
</script>

<div class="scroll">
  <table aria-label="Runs">
    <thead>
      <tr>
        <th class="name">Run</th>
        {#if masksDiffer}<th>Mask</th>{/if}
        {#each scored ? measures : [] as { key, label, help } (key)}<th class="number" title={help}>
            {label}
          </th>{/each}
        <th class="number">Rank</th>
        <th class="number" title="Tuning included. Runs at the same time share the cores.">Time</th>
        <th class="status">Status</th>
        <th aria-label="Actions"></th>
      </tr>
    </thead>
    <tbody>
      {#each item.runs as run (run.id)}
        {const { outcome, progress, warnings } = $derived(run)}
        {const seconds = $derived(outcome?.seconds ?? progress?.seconds)}
        {const active = $derived(run.state === 'running' || run.state === 'waiting')}
        <tr>
          <td class="name">
            <label>
              <input
                type="checkbox"
                aria-label="Show {run.name}"
                style:accent-color="var({colourProperty(run)})"
                checked={run.shown}
                onchange={() => app.request('showRun', { item: item.id, run: run.id, shown: !run.shown })}
              />
              <span class="clip">{nameOf(run)}</span>
            </label>
          </td>
          {#if masksDiffer}<td class="muted">
              {run.mask?.name ?? 'None'}{run.mask?.changed ? ' (earlier)' : ''}
            </td>{/if}
          {#each scored ? measures : [] as { key } (key)}<td class="number">
              {outcome?.scores?.[key]?.toPrecision(4) ?? '–'}
            </td>{/each}
          <td class="number">{outcome?.rank ?? '–'}</td>
          <td class="number">{seconds === undefined ? '–' : formatSeconds(seconds)}</td>
          <td class={['status', { caution: !active && outcome?.stop !== 'converged' }]}>{statusOf(run)}</td>
          <td class="action">
            {#if active}
              <IconButton
                icon={CircleStop}
                label="Stop {run.name}"
                onclick={() => app.request('stopRun', { item: item.id, run: run.id })}
              />
            {:else}
              <IconButton
                icon={Download}
                label="Export {run.name}"
                disabled={!outcome}
                onclick={() => (exporting = run)}
              />
            {/if}
          </td>
        </tr>
        <tr class="details">
          <td colspan="8" class="muted">
            {#each detailsOf(run, app.methods) as detail, index (index)}{index > 0 ? ' · ' : ''}<span>
                {detail}
              </span>{/each}
          </td>
        </tr>
        {#if warnings.length > 0}
          <tr class="details"><td colspan="8" class="caution">{warnings.join(' ')}</td></tr>
        {/if}
      {/each}
    </tbody>
  </table>
</div>

{#if exporting}
  <ExportRun
    {item}
    run={exporting}
    output={exporting.denoised ? 'estimate' : output}
    onclose={() => (exporting = undefined)}
  />
{/if}

<style>
  .scroll {
    flex: none;
    max-height: 26vh;
    overflow-y: auto;
    border-bottom: 1px solid var(--line);
  }

  table {
    width: 100%;
    border-spacing: 0;
  }

  th,
  td {
    height: 27px;
    padding: 0 8px;
    text-align: left;
    white-space: nowrap;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--surface);
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
  }

  .name {
    width: 100%;
    max-width: 0;
    padding-left: 12px;
  }

  label {
    display: flex;
    gap: 8px;
    align-items: center;
  }

  .number {
    padding-left: 1.2vw;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .status {
    min-width: 128px;
    padding-left: 2vw;
  }

  .action {
    padding-left: 0;
    line-height: 0;
  }

  .caution {
    color: var(--caution);
  }

  .details span {
    white-space: nowrap;
  }

  .details td {
    height: auto;
    padding: 0 12px 4px 33px;
    font-size: 11.5px;
    white-space: normal;
    user-select: text;
  }
</style>
