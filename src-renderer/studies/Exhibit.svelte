<script lang="ts">
  import type { Argument } from '../../src-main/api/contract';
  import type { ExhibitView } from '../../src-main/studies/report';
  import { announceExport } from '../share/written';
  import { app } from '../state.svelte';

  const { id, exhibit }: { id: string; exhibit: ExhibitView } = $props();

  const FORMATS = { png: 'PNG', svg: 'SVG', csv: 'CSV', tex: 'LaTeX' };
  const extensions = $derived(exhibit.extensions as Argument<'exportExhibit'>['extension'][]);

  const open = (link: string): unknown => app.request('openStudyRun', { id, exhibit: exhibit.name, link });

  /** Makes a button of each point that has a run behind it. */
  function linkPoints(holder: HTMLElement): void {
    if (!('svg' in exhibit) || exhibit.links.length === 0) return;
    holder.querySelector('svg')?.setAttribute('role', 'group');
    for (const point of holder.querySelectorAll<SVGElement>('[data-point]')) {
      const link = ['panel', 'series', 'point']
        .map((part) => point.closest(`[data-${part}]`)?.getAttribute(`data-${part}`))
        .join(' ');
      if (!exhibit.links.includes(link)) continue;
      point.setAttribute('role', 'button');
      point.setAttribute('aria-label', `Open the run: ${point.textContent}`);
      // The other panels show the same runs, so the keyboard need not visit them.
      point.tabIndex = link.startsWith('0 ') ? 0 : -1;
      point.onclick = () => open(link);
      point.onkeydown = ({ key }) => key !== 'Enter' || open(link);
    }
  }
</script>

<figure data-exhibit={exhibit.name}>
  {#if 'svg' in exhibit}
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- drawn by the main process, with all text escaped -->
    <div class="drawing" {@attach linkPoints}>{@html exhibit.svg}</div>
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="scroll" role="group" aria-label={exhibit.title ?? 'Table'} tabindex="0">
      <table>
        {#if exhibit.title}<caption>{exhibit.title}</caption>{/if}
        <thead>
          <tr>
            {#each exhibit.columns as column, c (c)}
              <th class={{ numeric: exhibit.rows.some((row) => row[c].numeric) }}>{column}</th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each exhibit.rows as row, r (r)}
            <tr>
              {#each row as { text, bold, numeric }, c (c)}
                <td class={{ bold, numeric }}>
                  {#if exhibit.links.includes(`${r} ${c}`)}
                    <button title="Open this run, with the first seed" onclick={() => open(`${r} ${c}`)}>
                      {text}
                    </button>
                  {:else}{text}{/if}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
  <figcaption>
    <p class="muted spacer">
      {exhibit.caption}
      {#if exhibit.links.length > 0}Click a {'svg' in exhibit ? 'point' : 'cell'} to open its run.{/if}
    </p>
    {#each extensions as extension (extension)}
      <button
        class="link"
        aria-label="Export {exhibit.name} as {FORMATS[extension]}"
        title="Export as {FORMATS[extension]}"
        onclick={() =>
          announceExport(
            app.request('exportExhibit', { id, exhibit: exhibit.name, extension }),
            () => undefined,
          )}
      >
        {FORMATS[extension]}
      </button>
    {/each}
  </figcaption>
</figure>

<style>
  figure {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  figure:not(:last-child) {
    padding-bottom: 14px;
    border-bottom: 1px solid var(--line);
  }

  .drawing {
    user-select: none;
  }

  .drawing :global(svg) {
    display: block;
  }

  .drawing :global([role='button']),
  td button {
    cursor: pointer;
  }

  .scroll {
    overflow-x: auto;
  }

  table {
    min-width: 100%;
    border-collapse: collapse;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    line-height: 1.3;
  }

  caption {
    padding-bottom: 4px;
    font-size: 13px;
    font-weight: 600;
    text-align: left;
  }

  th,
  td {
    padding: 4px 6px;
    text-align: left;
  }

  th {
    border-bottom: 1px solid var(--line);
    color: var(--muted);
    font-weight: 500;
    vertical-align: bottom;
  }

  tbody tr:hover {
    background: var(--panel);
  }

  .numeric {
    text-align: right;
  }

  .numeric + :not(.numeric) {
    padding-left: 18px;
  }

  .bold {
    font-weight: 700;
  }

  td button:hover {
    color: var(--accent);
    text-decoration: underline;
  }

  figcaption {
    display: flex;
    gap: 8px;
    align-items: baseline;
    font-size: 12px;
    line-height: 1.4;
  }
</style>
