<script lang="ts">
  import type { StudyParameter } from '../../solvers/studies/parameters';

  interface Props {
    parameter: Extract<StudyParameter, { type: 'grid' }>;
    /** Rows separated by semicolons, and cells by spaces. */
    value?: string;
    onchange?: () => unknown;
  }

  let { parameter, value = $bindable(), onchange }: Props = $props();

  const SIZES = [2, 3, 4, 5, 6, 7, 8];
  const blank = $derived(parameter.gaps ? '?' : '0');
  const cells = $derived((value ?? parameter.default).split(';').map((row) => row.trim().split(/[\s,]+/)));

  function rewrite(rows: number, cols: number, cellAt: (i: number, j: number) => string | undefined): void {
    const line = (i: number): string =>
      Array.from({ length: cols }, (_, j) => cellAt(i, j) ?? blank).join(' ');
    value = Array.from({ length: rows }, (_, i) => line(i)).join('; ');
    onchange?.();
  }

  function edit(row: number, col: number, typed: string): void {
    // Within one cell, a comma can only be a decimal mark.
    const cell = typed.replace(/[\s;]/g, '').replaceAll(',', '.') || blank;
    rewrite(cells.length, cells[0].length, (i, j) => (i === row && j === col ? cell : cells[i][j]));
  }

  const resize = (rows: number, cols: number): void => rewrite(rows, cols, (i, j) => cells.at(i)?.at(j));
</script>

{#snippet size(what: string, length: number, change: (length: number) => void)}
  <select
    aria-label="{what} of {parameter.label}"
    value={length}
    onchange={(event) => change(Number(event.currentTarget.value))}
  >
    {#each SIZES as option (option)}<option value={option}>{option}</option>{/each}
  </select>
{/snippet}

<div class="heading" role="group" aria-label={parameter.label}>
  <span class="spacer">{parameter.label}</span>
  {@render size('Rows', cells.length, (rows) => resize(rows, cells[0].length))}
  <span class="muted">×</span>
  {@render size('Columns', cells[0].length, (cols) => resize(cells.length, cols))}
  <div class="cells" style:--columns={cells[0].length}>
    {#each cells as row, i (i)}
      {#each row as cell, j (j)}
        <input
          type="text"
          class={{ gap: cell === '?' }}
          aria-label="{parameter.label}, row {i + 1}, column {j + 1}"
          value={cell}
          onfocus={(event) => event.currentTarget.select()}
          onchange={(event) => edit(i, j, event.currentTarget.value)}
        />
      {/each}
    {/each}
  </div>
  <p class="muted">{parameter.help}</p>
</div>

<style>
  .heading {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    align-items: center;
  }

  .cells {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: 2px;
    width: 100%;
  }

  select,
  .cells input {
    height: 24px;
    padding: 0 2px;
    font-size: 12px;
    text-align: center;
  }

  .cells .gap {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
