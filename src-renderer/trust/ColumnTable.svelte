<script lang="ts">
  import type { DetailsReport } from '../../src-main/analysis-report';
  import { formatCount, formatNumber } from '../ui/format';
  import VerdictBadge from './VerdictBadge.svelte';

  const { columns }: { columns: NonNullable<DetailsReport['columns']> } = $props();

  const PAGE = 100;
  let shown = $state(PAGE);
  /** Those without gaps come last, since nothing in them was filled. */
  const ordered = $derived(columns.toSorted((a, b) => Math.sign(b.missing) - Math.sign(a.missing)));
</script>

<section class="block">
  <h2>Each column, in its own units</h2>
  <table>
    <thead>
      <tr>
        <th>Column</th>
        <th>Gaps</th>
        <th title="The root mean square error on its held-out cells">Held out</th>
        <th title="The same error for the column’s mean">By the mean</th>
        <th title="The error to expect in its gaps">Expected</th>
        <th>Verdict</th>
      </tr>
    </thead>
    <tbody>
      {#each ordered.slice(0, shown) as { name, missing, error, meanError, expectedError, level }, k (k)}
        <tr class={{ muted: missing === 0 }}>
          <th class="clip" title={name}>{name}</th>
          <td>{formatCount(missing)}</td>
          {#each [error, meanError, expectedError] as value, place (place)}<td>
              {formatNumber(value, 3)}
            </td>{/each}
          <td>
            {#if missing > 0}<VerdictBadge verdict={{ level }} />{:else}No gaps{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if shown < columns.length}
    <button class="link" onclick={() => (shown *= 3)}>
      Show more of the {formatCount(columns.length)} columns
    </button>
  {/if}
</section>

<style>
  .clip {
    width: 40%;
    max-width: 0;
  }
</style>
