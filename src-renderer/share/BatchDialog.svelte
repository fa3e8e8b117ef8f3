<script lang="ts">
  import type { Level } from '../../solvers/trust/verdict';
  import type { BatchView } from '../../src-main/api/batches';
  import { app } from '../state.svelte';
  import VerdictBadge from '../trust/VerdictBadge.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatCount, formatSeconds } from '../ui/format';
  import Check from './Check.svelte';

  const { batch }: { batch: BatchView } = $props();

  const MOST_LISTED = 500;
  let sameMask = $state(true);

  const { files, lines, state: stage } = $derived(batch);
  const written = $derived(lines.filter((line) => line.written).length);
  const hasUnmasked = $derived(files.some(({ mask }) => !mask));
  const usesRunMask = $derived(batch.hasRepairs && sameMask);
  const total = $derived(`${formatCount(files.length)} ${files.length === 1 ? 'file' : 'files'}`);

  function act(): void {
    void (stage === 'ready'
      ? app.request('startBatch', { sameMask: usesRunMask })
      : app.request('stopBatch'));
  }
</script>

<Dialog
  title="Apply {batch.run} to a folder"
  subtitle={batch.folder}
  large
  action={{ ready: `Complete ${total}…`, running: 'Stop', ended: undefined }[stage]}
  cancel={stage === 'ended' ? 'Close' : 'Cancel'}
  onaction={act}
  oncancel={() => app.request('closeBatch')}
>
  <p class="muted">
    Each file is read as this dataset was, and completed with the run’s settings; parameters that were left
    open are chosen afresh. A file such as cat-mask.png is the repair mask of cat.jpg. The results go into a
    new folder.
  </p>
  {#if batch.hasRepairs && hasUnmasked}
    <Check
      label="Repair the same entries as the run did, in files that have no mask of their own"
      checked={sameMask}
      disabled={stage !== 'ready'}
      onchange={(on) => (sameMask = on)}
    />
  {/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div class="list" role="region" aria-label="Files" tabindex="0">
    <table>
      <thead><tr><th>File</th><th>Mask</th><th>Result</th></tr></thead>
      <tbody>
        {#each files.slice(0, MOST_LISTED) as { name, mask }, k (name)}
          {const line = $derived(lines.at(k))}
          <tr>
            <td>{name}</td>
            <td class={{ muted: !mask }}>{mask ?? (usesRunMask ? 'The run’s' : 'None')}</td>
            <td>
              {#if line?.written}
                {line.written} <span class="muted">in {formatSeconds(line.seconds ?? 0)}</span>
                {#if line.verdict}<VerdictBadge verdict={{ level: line.verdict as Level }} />{/if}
              {:else if !line && stage !== 'ready'}
                <span class="muted">
                  {stage === 'ended' ? 'Not reached' : k === lines.length ? 'Working…' : 'Waiting'}
                </span>
              {/if}
              {#if line?.remarks.length}<div class={line.written ? 'muted' : 'failed'}>
                  {line.remarks.join(' ')}
                </div>{/if}
            </td>
          </tr>
        {/each}
        {#if files.length > MOST_LISTED}
          <tr><td colspan="3" class="muted">And {formatCount(files.length - MOST_LISTED)} more.</td></tr>
        {/if}
      </tbody>
    </table>
  </div>
  {#snippet status()}
    {#if stage === 'running'}
      <progress aria-label="Files done" value={lines.length} max={files.length}></progress>
      <span class="muted">{formatCount(lines.length)} of {total}</span>
    {:else if stage === 'ended'}
      <span aria-live="polite">
        Wrote {formatCount(written)} of {total} to {batch.target}, with a summary.
      </span>
    {/if}
  {/snippet}
</Dialog>

<style>
  .list {
    flex: 1;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--panel);
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
    text-align: left;
  }

  th:last-child {
    width: 50%;
  }

  th,
  td {
    padding: 5px 10px;
    border-bottom: 1px solid var(--line);
    vertical-align: baseline;
    overflow-wrap: anywhere;
  }

  .failed {
    color: var(--danger);
  }
</style>
