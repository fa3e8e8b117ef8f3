<script lang="ts">
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import AutoTrials from '../auto/AutoTrials.svelte';
  import RunSharing from '../share/RunSharing.svelte';
  import { app } from '../state.svelte';
  import VerdictBadge from '../trust/VerdictBadge.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Table } from './columns';
  import { PerRun } from './per-run.svelte';
  import { courseOf, type Detail, originOf, setupOf } from './status';

  interface Props {
    item: ItemView;
    run: RunView;
    table: Table;
    /** Starts with the name selected. */
    renaming: boolean;
    onclose: () => void;
  }

  const { item, run, table, renaming, onclose }: Props = $props();

  const saved = $derived(run.name);
  let name = $derived(saved);
  let fault = $state<string>();

  const groups = $derived.by((): [string, Detail[]][] => {
    const row = table.rows.find(({ id }) => id === run.id);
    const scores = table.columns.filter(({ better }) => better && row?.scores);
    return [
      ['Scores', row ? scores.map((column) => [column.label, column.text(row)]) : []],
      ['Course', courseOf(run)],
      ['Settings', setupOf(run, app.methods)],
    ];
  });
  const trials = new PerRun(
    () => [run],
    (id) => call('trials', { item: item.id, run: id }),
  );
  const origin = $derived(originOf(run));

  /** Says whether the name now stands. */
  async function rename(): Promise<boolean> {
    fault = undefined;
    if (name.trim() === saved) return true;
    return call('renameRun', { item: item.id, run: run.id, name }).then(
      () => true,
      (error: unknown) => !(fault = (error as Error).message),
    );
  }

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if ((await rename()) && renaming) onclose();
  }

  function select(input: HTMLInputElement): void {
    // The dialog takes the focus as it opens.
    if (renaming) setTimeout(() => input.select());
  }
</script>

<Dialog title="Run details" wide cancel="Close" oncancel={onclose}>
  <div class="body">
    <form {onsubmit}>
      <input
        type="text"
        aria-label="Name"
        maxlength="200"
        bind:value={name}
        onblur={rename}
        {@attach select}
      />
      {#if run.verdict}<VerdictBadge verdict={run.verdict} />{/if}
    </form>
    <RunSharing {item} {run} />
    {#if fault}<p class="callout fault" role="alert">{fault}</p>{/if}
    {#if origin}<p>{origin}</p>{/if}
    {#if run.verdict}<p class="muted">{run.verdict.reasons.join(' ')}</p>{/if}
    {#each run.warnings as warning, index (index)}<p class="callout">{warning}</p>{/each}
    {#if run.mask?.changed}
      <p class="callout">{run.mask.name} has changed since this run. The run keeps the mask as it was.</p>
    {/if}
    <div class="groups">
      {#each groups.filter(([, details]) => details.length > 0) as [heading, details] (heading)}
        <section>
          <h2>{heading}</h2>
          <dl>
            {#each details as [label, text], index (index)}
              <dt class="muted">{label}</dt>
              <dd>{text}</dd>
            {/each}
          </dl>
        </section>
      {/each}
    </div>
    <AutoTrials trials={trials.of(run.id) ?? []} chosen={run.outcome?.chosen} />
  </div>
</Dialog>

<style>
  .body {
    display: grid;
    gap: 10px;
    align-content: start;
    width: 820px;
    margin-right: -12px;
    padding-right: 12px;
    overflow-y: auto;
    user-select: text;
  }

  form {
    display: flex;
    gap: 12px;
    align-items: center;
  }

  input {
    width: 340px;
    font-weight: 600;
  }

  .groups {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 32px;
    margin-block: 6px;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 12px;
    margin-top: 6px;
  }

  dd {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
    text-align: right;
  }
</style>
