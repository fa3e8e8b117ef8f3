<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { untrack } from 'svelte';
  import type { Output } from '../../solvers/problem/result';
  import type { ItemView } from '../../src-main/api/views';
  import ExportRun from '../export/ExportRun.svelte';
  import { sortRows, type Table } from './columns';
  import RunDetails from './RunDetails.svelte';
  import RunRow from './RunRow.svelte';
  import { stageOf } from './stage.svelte';

  const { item, output, table }: { item: ItemView; output: Output; table: Table } = $props();

  /** About the pixels that a column needs to be at ease. */
  const COLUMN = 100;

  let width = $state(0);
  const compact = $derived(width < COLUMN * table.columns.length);
  const stage = untrack(() => stageOf(item));
  const { sort } = $derived(stage);
  let dialog = $state<{ type: 'details' | 'rename' | 'export'; run: string }>();

  const sorted = $derived(table.columns.find(({ key }) => key === sort?.key));
  const isDescending = $derived((sorted?.better === 'higher') !== sort?.reversed);
  const rows = $derived(sorted && sort ? sortRows(table.rows, sorted, sort.reversed) : table.rows);
  const opened = $derived(item.runs.find(({ id }) => id === dialog?.run));

  /** Best first, then worst first, then in the order in which they were started. */
  function sortBy(key: string): void {
    stage.sort =
      sort?.key !== key ? { key, reversed: false } : sort.reversed ? undefined : { key, reversed: true };
  }
</script>

<div class={['scroll', { compact }]} bind:offsetWidth={width}>
  <table aria-label="Runs">
    <thead>
      <tr>
        {#each table.columns as column (column.key)}
          {const Arrow = $derived(isDescending ? ArrowDown : ArrowUp)}
          <th
            class={[column.key, { number: column.isNumber }]}
            scope="col"
            aria-sort={column === sorted ? (isDescending ? 'descending' : 'ascending') : undefined}
          >
            <button title={column.definition} onclick={() => sortBy(column.key)}>
              {column.label}{#if column === sorted}<Arrow size={11} />{/if}
            </button>
          </th>
        {/each}
        <td class="actions"></td>
      </tr>
    </thead>
    <tbody>
      {#each rows as row (row.id)}
        <RunRow item={item.id} {row} {table} {compact} onopen={(type) => (dialog = { type, run: row.id })} />
      {/each}
    </tbody>
  </table>
</div>

{#if opened && dialog?.type === 'export'}
  <ExportRun
    {item}
    run={opened}
    output={opened.denoised ? 'estimate' : output}
    onclose={() => (dialog = undefined)}
  />
{:else if opened}
  <RunDetails
    {item}
    run={opened}
    {table}
    renaming={dialog?.type === 'rename'}
    onclose={() => (dialog = undefined)}
  />
{/if}

<style>
  .scroll {
    min-height: 0;
    flex: 1 1 auto;
    overflow: auto;
    container-type: scroll-state;
    scrollbar-width: thin;
  }

  table {
    width: 100%;
    border-spacing: 0;
    font-size: 12.5px;
  }

  table :global(:is(th, td)) {
    height: 26px;
    padding: 0 7px;
    background: var(--surface);
    font-weight: inherit;
    text-align: left;
    white-space: nowrap;
  }

  table :global(tbody tr:hover > *) {
    background: var(--panel);
  }

  table thead tr > * {
    position: sticky;
    top: 0;
    z-index: 1;
    height: 24px;
    border-bottom: 1px solid var(--line);
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
  }

  th button {
    gap: 1px;
  }

  /* What takes the focus must come out from under the parts that stay. */
  th:not(.name) button {
    scroll-margin-inline: 200px 80px;
  }

  tbody :global(:is(button, input)) {
    scroll-margin-top: 28px;
  }

  th button:hover,
  [aria-sort] button {
    color: var(--text);
  }

  table :global(.number) {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  /* The name and the actions stay in view while the figures scroll between them. */
  table :global(:is(.name, .actions)) {
    position: sticky;
  }

  table :global(.name) {
    left: 0;
    width: 100%;
    min-width: clamp(184px, 16vw, 300px);
    max-width: 0;
    padding-left: 12px;
  }

  table :global(.actions) {
    right: 0;
    padding: 0 6px 0 2px;
    line-height: 0;
    text-align: right;
  }

  .compact table :global(:is(th, td):not(.name, .actions)) {
    padding-inline: 5px;
  }

  .compact :global(.verdict:is(th, td)) {
    text-align: center;
  }

  /* A fade at either edge says that there are more columns. */
  table :global(:is(.name, .actions)::after) {
    position: absolute;
    inset-block: 0;
    width: 28px;
    pointer-events: none;
  }

  @container scroll-state(scrollable: left) {
    table :global(.name::after) {
      left: 100%;
      border-left: 1px solid var(--line);
      background: linear-gradient(to right, var(--surface) 15%, transparent);
      content: '';
    }
  }

  @container scroll-state(scrollable: right) {
    table :global(.actions::after) {
      right: 100%;
      border-right: 1px solid var(--line);
      background: linear-gradient(to left, var(--surface) 15%, transparent);
      content: '';
    }
  }

  table thead :is(.name, .actions) {
    z-index: 2;
  }
</style>
