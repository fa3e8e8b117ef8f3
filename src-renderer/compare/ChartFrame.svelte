<script lang="ts">
  import type { Snippet } from 'svelte';
  import ExportChart from '../share/ExportChart.svelte';
  import type { Plot } from './chart-config';

  interface Props {
    heading: Snippet;
    /** For export. */
    plot: Plot;
    /** Whether its vertical axis is logarithmic, if the user may choose. */
    log?: { label: string; on: boolean; onchange: (on: boolean) => unknown };
    children: Snippet;
  }

  const { heading, plot, log, children }: Props = $props();
</script>

<div class="frame">
  <div class="heading">
    {@render heading()}
    <span class="spacer"></span>
    {#if log}
      <label>
        <input
          type="checkbox"
          aria-label={log.label}
          checked={log.on}
          onchange={() => log.onchange(!log.on)}
        />log
      </label>
    {/if}
    <ExportChart {...plot} label={plot.yLabel ?? plot.label} />
  </div>
  {@render children()}
</div>

<style>
  .frame {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .heading {
    display: flex;
    flex: none;
    gap: 4px;
    align-items: center;
    height: 24px;
    padding-left: 6px;
    font-size: 12px;
    font-weight: 500;
  }

  label {
    display: flex;
    gap: 4px;
    align-items: center;
    color: var(--muted);
    font-weight: 400;
  }
</style>
