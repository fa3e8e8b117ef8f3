<script lang="ts">
  import type { Answer } from '../../src-main/api/contract';
  import type { RunView } from '../../src-main/api/runs';
  import type { Ranked } from '../../src-main/display/probe';
  import { call } from '../api';
  import { formatCount, formatNumber } from '../ui/format';
  import { latestOnly } from '../ui/latest';

  const { item, row, runs }: { item: string; row: number; runs: RunView[] } = $props();

  const enqueue = latestOnly();
  let chosen = $state<string>();
  const run = $derived((runs.find(({ id }) => id === chosen) ?? runs.at(-1))?.id);
  let ranking = $state.raw<Answer<'rankRow'>>();

  $effect(() => {
    const wanted = { item, row, run };
    void enqueue(async () => {
      ranking = await call('rankRow', wanted);
    });
  });
</script>

{#snippet list(title: string, entries: Ranked[], otherwise: string)}
  <div>
    <h2>{title}</h2>
    <ol aria-label={title}>
      {#each entries as { col, value } (col)}
        <li title={ranking?.names[col]}>
          <span class="clip">{ranking?.names[col]}</span><b>{formatNumber(value, 3)}</b>
        </li>
      {/each}
    </ol>
    {#if entries.length === 0}<p class="muted">{otherwise}</p>{/if}
  </div>
{/snippet}

{#if ranking}
  <header>
    <strong class="clip">{ranking.name}</strong>
    <span class="muted spacer">{formatCount(ranking.count)} known</span>
    {#if runs.length > 0}
      <select aria-label="Predicted by" bind:value={() => run, (id) => (chosen = id)}>
        {#each runs as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    {/if}
  </header>
  <div class="lists">
    {@render list('Highest known', ranking.known, 'Nothing is known in this row.')}
    {@render list(
      'Top predictions',
      ranking.predicted,
      run ? 'There is nothing to predict here.' : 'Press Complete to get predictions.',
    )}
  </div>
{/if}

<style>
  .lists {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 400px));
    gap: 32px;
    font-size: 12px;
  }

  strong {
    font-weight: 600;
  }

  ol {
    display: grid;
    grid-auto-flow: column;
    grid-template: repeat(5, auto) / repeat(2, minmax(0, 1fr));
    column-gap: 20px;
    margin-top: 2px;
    padding: 0;
  }

  li {
    display: flex;
    gap: 6px;
    justify-content: space-between;
  }

  b {
    font-weight: 500;
    font-variant-numeric: tabular-nums;
  }
</style>
