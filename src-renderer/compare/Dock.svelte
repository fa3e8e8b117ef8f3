<script lang="ts">
  import type { Output } from '../../solvers/problem/result';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Splitter from '../ui/Splitter.svelte';
  import Curves from './Curves.svelte';
  import Errors from './Errors.svelte';
  import Queue from './Queue.svelte';
  import RunTable from './RunTable.svelte';
  import RunTools from './RunTools.svelte';
  import { RunRows } from './run-rows.svelte';
  import Spectra from './Spectra.svelte';
  import Swatch from './Swatch.svelte';
  import type { Timeline } from './timeline.svelte';

  interface Props {
    item: ItemView;
    mask: MaskView;
    output: Output;
    timeline: Timeline;
    /** Those in the panes. */
    runs: RunView[];
  }

  const { item, mask, output, timeline, runs }: Props = $props();

  const TABS = [
    { value: 'runs', label: 'Runs' },
    { value: 'curves', label: 'Curves', hint: 'How each run converged' },
    { value: 'errors', label: 'Errors', hint: 'Predicted against true, and residuals' },
    { value: 'spectrum', label: 'Spectrum', hint: 'Singular values' },
  ] as const;
  /** From this height of the window on, the table and the charts both fit. */
  const TALL = 840;
  /** The least that is left for the panes and what is over them. */
  const ABOVE = 220;

  let windowHeight = $state(innerHeight);
  let chosen = $state<(typeof TABS)[number]['value']>('runs');
  const isTall = $derived(windowHeight >= TALL);
  const tab = $derived(isTall && chosen === 'runs' ? 'curves' : chosen);
  const rows = new RunRows(() => item);
  const name = $derived(isTall ? 'table and charts' : 'table or charts');
  const kept = $derived(app.project.preferences.sizes[name] as number | undefined);
  const most = $derived(windowHeight - ABOVE);
  let height = $derived(Math.round(Math.min(most, kept ?? windowHeight * (isTall ? 0.47 : 0.38))));
</script>

<svelte:window bind:innerHeight={windowHeight} />

{#snippet tools()}
  <span class="spacer"></span>
  <Queue />
  <RunTools {item} {mask} columns={rows.table.columns} />
{/snippet}

<div class="dock" style:height="{height}px">
  <Splitter
    label="Height of the runs and charts"
    {name}
    panel="bottom"
    min={150}
    max={most}
    bind:size={height}
  />
  {#if isTall}
    <section class="runs" aria-label="Run table">
      <div class="bar">
        <h2>Runs</h2>
        {@render tools()}
      </div>
      <RunTable {item} {output} table={rows.table} />
    </section>
  {/if}
  <div class="bar">
    <Segmented
      label="Table or charts"
      options={isTall ? TABS.slice(1) : TABS}
      value={tab}
      onchange={(value) => (chosen = value)}
    />
    {#if tab === 'runs'}
      {@render tools()}
    {:else}
      <ul aria-label="Legend">
        {#each runs as run (run.id)}<li title={run.name}>
            <Swatch {run} /><span class="clip">{run.name}</span>
          </li>{/each}
      </ul>
    {/if}
  </div>
  {#if tab === 'runs'}
    <RunTable {item} {output} table={rows.table} />
  {:else if tab === 'curves'}
    <Curves {timeline} {runs} />
  {:else if tab === 'errors'}
    <Errors {item} {runs} />
  {:else}
    <Spectra {item} {runs} />
  {/if}
</div>

<style>
  .dock,
  .runs {
    display: flex;
    flex: none;
    flex-direction: column;
  }

  .dock {
    position: relative;
    border-top: 1px solid var(--line);
  }

  .runs {
    max-height: 50%;
    border-bottom: 1px solid var(--line);
  }

  .bar {
    display: flex;
    flex: none;
    gap: 12px;
    align-items: center;
    height: 36px;
    padding: 0 6px 0 12px;
  }

  .runs .bar {
    height: 30px;
  }

  ul {
    display: flex;
    flex: 1;
    gap: 10px;
    justify-content: end;
    min-width: 0;
    padding-right: 6px;
    color: var(--muted);
    font-size: 12px;
  }

  li {
    display: flex;
    flex: 1 1 0;
    gap: 4px;
    align-items: center;
    min-width: 0;
    max-width: max-content;
  }
</style>
