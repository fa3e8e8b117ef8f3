<script lang="ts">
  import type { TrustSubject } from '../../src-main/api/trust';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import { formatCount, formatShare } from '../ui/format';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { analysis } from './analysis.svelte';
  import Figures from './Figures.svelte';
  import { mapOf } from './maps';
  import Notes from './Notes.svelte';
  import Plot from './Plot.svelte';
  import TrustPane from './TrustPane.svelte';
  import Waiting from './Waiting.svelte';

  const { item, subject }: { item: ItemView; subject: TrustSubject } = $props();

  const viewport = mapOf(() => item);
  const gaps = analysis(() => call('trustGaps', { subject }));
</script>

{#if gaps.value}
  {const { notes, known, missing, components, highestRank, axes } = $derived(gaps.value)}
  <div class="strip">
    <Notes {notes} />
    <Figures
      figures={[
        ['Known', formatCount(known)],
        ['Missing', formatShare(missing, known + missing)],
        ['Components', formatCount(components), 'Groups of rows and columns that known entries join'],
        [
          'Enough for rank',
          formatCount(highestRank),
          'The highest rank with no more degrees of freedom than known entries',
        ],
      ]}
    />
  </div>
  <div class="body">
    <div class="map">
      <TrustPane label="Map of the gaps" {subject} layer={{ type: 'gaps' }} {viewport} />
      <div class="toolbar"><span class="spacer"></span><ViewControls {item} {viewport} scale={false} /></div>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <aside aria-label="Counts" tabindex="0">
      <h2>Known entries</h2>
      {#each axes.slice(0, item.kind === 'picture' ? 2 : undefined) as { name, sorted, points, least, median, most } (name)}
        <div>
          <Plot title="In {name}{sorted ? ', sorted' : ''}" {points} height={112} />
          <p class="muted">{formatCount(least)} to {formatCount(most)}, median {formatCount(median)}</p>
        </div>
      {/each}
    </aside>
  </div>
{:else}
  <Waiting on={gaps} doing="Counting the gaps" />
{/if}

<style>
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
    border-top: 1px solid var(--line);
  }

  .map {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  .toolbar {
    border-top: 1px solid var(--line);
  }

  aside {
    display: grid;
    gap: 10px;
    align-content: start;
    width: clamp(200px, 30%, 340px);
    padding: 12px;
    overflow: auto;
    border-left: 1px solid var(--line);
  }

  p {
    font-size: 11px;
    text-align: right;
  }
</style>
