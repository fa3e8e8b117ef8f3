<script lang="ts">
  import type { TrustSubject } from '../../src-main/api/trust';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { Analysis, analysis } from './analysis.svelte';
  import { mapOf } from './maps';
  import Notes from './Notes.svelte';
  import TrustPane from './TrustPane.svelte';
  import Waiting from './Waiting.svelte';

  const { item, subject }: { item: ItemView; subject: TrustSubject } = $props();

  const LAYERS = [
    { value: 'standing', label: 'Entries', hint: 'Which gaps the known entries determine' },
    { value: 'spread', label: 'Spread', hint: 'Each gap’s range over equally good fits' },
    { value: 'pair', label: 'Two answers', hint: 'The best fit, and the one least like it' },
    { value: 'tieBreak', label: 'Tie-break', hint: 'Open entries take their column’s most frequent value' },
  ] as const;
  const MOST_LISTED = 8;

  const viewport = mapOf(() => item);
  let layer = $state<(typeof LAYERS)[number]['value']>('standing');
  let rank = $state<number>();

  const found = analysis(async () => {
    rank ??= (await call('trustRank', { subject }))?.rank;
    return rank === undefined ? undefined : call('trustUniqueness', { subject, rank });
  });
  const tieBreak = new Analysis(() => call('trustTieBreak', { subject, rank: rank ?? 1 }));

  function show(chosen: typeof layer): void {
    layer = chosen;
    if (chosen === 'tieBreak' && found.value) void tieBreak.ask();
  }

  function setRank({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (!currentTarget.reportValidity()) return;
    [rank, layer] = [currentTarget.valueAsNumber, layer === 'tieBreak' ? 'standing' : layer];
    void found.ask();
  }

  async function save(): Promise<void> {
    const name = await app.request('exportTieBreak', { subject, rank: rank ?? 1 });
    if (name) app.announce(`Exported ${name}`);
  }
</script>

{#if found.value}
  <div class="strip">
    {#if layer === 'tieBreak' && tieBreak.value}
      {const { notes, byConvention } = $derived(tieBreak.value)}
      {const listed = $derived(
        byConvention.slice(0, MOST_LISTED).map(({ names, value }) => `(${names.join(', ')}) = ${value}`),
      )}
      <div class="convention">
        <Notes notes={[...notes, listed.join('; ') + (byConvention.length > MOST_LISTED ? '; …' : '')]} />
        {#if listed.length > 0}<button class="button" onclick={save}>Export…</button>{/if}
      </div>
    {:else}
      <Notes notes={found.value.notes} />
    {/if}
  </div>
  <div class="panes">
    {#if layer === 'pair' && found.value.distinct < 2}
      <p class="muted">Every good fit gave the same answer.</p>
    {:else if layer === 'pair'}
      <TrustPane label="One answer" {subject} layer={{ type: 'first' }} {viewport} />
      <TrustPane label="Another answer" {subject} layer={{ type: 'second' }} {viewport} side="right" />
    {:else if layer === 'tieBreak' && !tieBreak.value}
      <Waiting on={tieBreak} doing="Breaking ties" />
    {:else}
      <TrustPane label="Map of the open entries" {subject} layer={{ type: layer }} {viewport} />
    {/if}
  </div>
{:else}
  <Waiting on={found} doing={rank === undefined ? 'Estimating the rank' : 'Fitting from random starts'} />
{/if}
{#if rank !== undefined}
  <div class="toolbar">
    <label>Rank <input type="number" min="1" max="100" required value={rank} onchange={setRank} /></label>
    <Segmented label="Map" options={LAYERS} value={layer} onchange={show} />
    <span class="spacer"></span>
    <ViewControls {item} {viewport} scale={false} />
  </div>
{/if}

<style>
  .panes {
    display: flex;
    flex: 1;
    gap: 6px;
    min-height: 0;
    border-top: 1px solid var(--line);
  }

  .panes > p {
    margin: auto;
  }

  .toolbar {
    border-top: 1px solid var(--line);
  }

  input {
    width: 44px;
  }

  .convention {
    display: flex;
    gap: 12px;
    align-items: start;
    justify-content: space-between;
  }
</style>
