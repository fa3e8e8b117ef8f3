<script lang="ts">
  import type { Point } from '../../solvers/problem/masks';
  import type { NamedEntry } from '../../src-main/analysis-report';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import { formatNumber } from '../ui/format';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { analysis } from './analysis.svelte';
  import { mapOf } from './maps';
  import TrustPane from './TrustPane.svelte';
  import Waiting from './Waiting.svelte';

  const { item, run }: { item: ItemView; run: RunView } = $props();

  const COUNTS = [10, 50, 200, 1000];
  const viewport = mapOf(() => item);
  let count = $state(50);
  let current = $state<number>();
  const on = $derived({ item: item.id, run: run.id });
  const suggestions = analysis(() => call('trustSuggestions', { ...on, count }));

  const cellOf = ({ indexes }: NamedEntry): Point => ({
    x: indexes[viewport.axes[1]],
    y: indexes[viewport.axes[0]],
  });
  const nameOf = ({ names }: NamedEntry): string =>
    (viewport.freeAxes.length > 2 ? '' : 'Row ') + viewport.freeAxes.map((axis) => names[axis]).join(', ');
  /** The pane's colour key lies in its bottom left corner. */
  const isOnKey = (x: number, y: number): boolean => x < 260 && y > viewport.height - 36;
  /** Where those of the slice in view lie in the pane. */
  const marks = $derived(
    (suggestions.value ?? [])
      .filter(({ indexes }) => viewport.further.every((axis) => indexes[axis] === viewport.indexOn(axis)))
      .map(cellOf)
      .map(({ x, y }) => viewport.toPane({ x: x + 0.5, y: y + 0.5 }))
      .filter(({ x, y }) => x >= viewport.gutter.x && y >= viewport.gutter.y && !isOnKey(x, y)),
  );

  function reveal(entry: NamedEntry, place: number): void {
    for (const axis of viewport.further) viewport.moveOn(axis, entry.indexes[axis]);
    current = place;
    viewport.picked = cellOf(entry);
    viewport.reveal(cellOf(entry));
  }

  async function save(): Promise<void> {
    const name = await app.request('exportSuggestions', { ...on, count });
    if (name) app.announce(`Exported ${name}`);
  }
</script>

<div class="toolbar">
  <label>
    The best
    <select aria-label="How many" bind:value={count} onchange={suggestions.ask}>
      {#each COUNTS as value (value)}<option {value}>{value}</option>{/each}
    </select>
    entries to measure next
  </label>
  <span class="spacer"></span>
  <button class="button" disabled={!suggestions.value?.length} onclick={save}>Export…</button>
</div>
<div class="body">
  <div class="map">
    <TrustPane label="Map of the suggestions" subject={on} layer={{ type: 'width', level: 0.9 }} {viewport} />
    {#each marks as { x, y }, k (k)}<i style:translate="{x}px {y}px"></i>{/each}
  </div>
  <aside>
    {#if suggestions.value}
      <p class="muted">
        <span>Entry</span><span title="The error to expect of its filled value">
          {item.kind === 'table' ? 'Error, in its units' : 'Error now'}
        </span>
      </p>
      <ol>
        {#each suggestions.value as entry, k (k)}
          <li>
            <button aria-current={current === k} title={nameOf(entry)} onclick={() => reveal(entry, k)}>
              <span class="muted place">{k + 1}.</span>
              <span class="clip spacer">{nameOf(entry)}</span>
              <span>{entry.value > 0 ? formatNumber(entry.value, 3) : '–'}</span>
            </button>
          </li>
        {/each}
      </ol>
    {:else}
      <Waiting on={suggestions} doing="Ranking the gaps" />
    {/if}
  </aside>
</div>
<div class="toolbar"><span class="spacer"></span><ViewControls {item} {viewport} scale={false} /></div>

<style>
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
    border-block: 1px solid var(--line);
  }

  .map {
    position: relative;
    display: flex;
    flex: 1;
    min-width: 0;
    overflow: hidden;
  }

  i {
    position: absolute;
    inset: -5px auto auto -5px;
    width: 10px;
    height: 10px;
    border: 2px solid #19d3f3;
    border-radius: 50%;
    box-shadow: 0 0 0 1px rgb(0 0 0 / 70%);
    pointer-events: none;
  }

  aside {
    display: flex;
    flex-direction: column;
    width: clamp(280px, 35%, 360px);
    border-left: 1px solid var(--line);
  }

  p {
    display: flex;
    justify-content: space-between;
    padding: 6px 12px 4px;
    font-size: 12px;
  }

  ol {
    padding: 0 4px 4px;
    overflow: auto;
    list-style: none;
  }

  li > button {
    width: 100%;
    height: 24px;
    padding: 0 8px;
    font-variant-numeric: tabular-nums;
    text-align: left;
  }

  li > button:hover {
    background: var(--hover);
  }

  li > button[aria-current='true'] {
    background: var(--accent-soft);
  }

  .place {
    min-width: 26px;
    font-size: 11px;
  }
</style>
