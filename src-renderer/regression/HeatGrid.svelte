<script lang="ts">
  import { formatNumber } from '../ui/format';

  interface Props {
    label: string;
    rows: string[];
    cols: string[];
    values: ArrayLike<number>;
  }

  const { label, rows, cols, values }: Props = $props();

  const MOST = 40;
  const largest = $derived(
    Array.from(values).reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1,
  );
  const colourOf = (value: number): string =>
    `color-mix(in srgb, var(${value < 0 ? '--run-1' : '--run-0'}) ${(45 * Math.abs(value)) / largest}%, var(--panel))`;
</script>

<section>
  <h4>{label}</h4>
  <div>
    <table aria-label={label}>
      <thead>
        <tr>
          <td></td>{#each cols.slice(0, MOST) as name, col (col)}<th class="clip" title={name}>
              {name}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows.slice(0, MOST) as name, row (row)}
          <tr>
            <th class="clip" scope="row" title={name}>{name}</th>
            {#each { length: Math.min(MOST, cols.length) }, col (col)}
              {const value = $derived(values[row * cols.length + col])}
              <td style:background={colourOf(value)}>{formatNumber(value, 3)}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if Math.max(rows.length, cols.length) > MOST}<p class="muted">
      Only the first {MOST} rows and columns are shown.
    </p>{/if}
</section>

<style>
  section {
    max-width: 100%;
    font-size: 12px;
  }

  div {
    overflow-x: auto;
  }

  h4 {
    font-weight: 600;
  }

  th {
    max-width: 130px;
    padding: 3px 6px;
    color: var(--muted);
    font-weight: 400;
    text-align: right;
  }

  td {
    min-width: 56px;
    padding: 3px 6px;
    border-radius: 3px;
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
    user-select: text;
  }
</style>
