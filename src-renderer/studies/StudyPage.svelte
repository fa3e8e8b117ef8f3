<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { StudyInfo } from '../../solvers/studies/study';
  import type { StudyView } from '../../src-main/api/studies';
  import type { ReportView } from '../../src-main/studies/report';
  import { call } from '../api';
  import { announceExport } from '../share/written';
  import { app } from '../state.svelte';
  import { formatCount } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';
  import { latestOnly } from '../ui/latest';
  import Exhibit from './Exhibit.svelte';
  import { selection } from './selection.svelte';

  const { info, saved }: { info: StudyInfo; saved?: StudyView } = $props();

  let width = $state(0);
  let report = $state.raw<ReportView>();
  let fault = $state<string>();

  const id = $derived(saved?.id);
  const revision = $derived(JSON.stringify(saved));
  const inTurn = latestOnly();
  $effect(() => {
    const order = id && revision && width > 0 ? { id, width: Math.max(200, Math.round(width)) } : undefined;
    if (!order) return;
    void inTurn(async () => {
      try {
        report = await call('studyReport', order);
        fault = undefined;
      } catch (error) {
        fault = (error as Error).message;
      }
    });
  });
</script>

<div class="page">
  <div class="toolbar">
    <IconButton icon={ArrowLeft} label="All studies" onclick={() => selection.show({ type: 'catalogue' })} />
    <h1 class="clip spacer">{saved?.name ?? info.name}</h1>
    {#if saved && saved.state !== 'done'}
      <span class="muted">
        {saved.state === 'running' ? '' : 'Stopped at'}
        {formatCount(saved.done)} of {formatCount(saved.total)}
      </span>
      <progress aria-label="Progress" value={saved.done} max={saved.total}></progress>
    {/if}
    {#if saved}
      <button
        class="button"
        disabled={saved.done === 0}
        onclick={() => announceExport(app.request('exportStudy', { id: saved.id }), () => undefined)}
      >
        Export all…
      </button>
    {/if}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll" role="region" aria-label="Results" tabindex="0" aria-busy={saved?.state === 'running'}>
    <article bind:clientWidth={width}>
      <p>
        {info.question}
        {#if info.citation}<span class="muted">After {info.citation}.</span>{/if}
      </p>
      {#if saved?.failure ?? fault}<p class="callout fault" role="alert">{saved?.failure ?? fault}</p>{/if}
      {#if !saved}
        <p class="muted">
          Press Run. The figures fill in as the results arrive, and the study is kept in the project.
        </p>
      {:else if report && !(saved.failure && saved.done === 0)}
        <section class="findings" aria-label="Findings">
          <h2>{saved.state === 'done' ? 'Findings' : 'Findings so far'}</h2>
          <p class={{ muted: !report.findings }}>{report.findings || 'Nothing to say yet.'}</p>
        </section>
        {#each report.exhibits as exhibit (exhibit.name)}<Exhibit id={saved.id} {exhibit} />{/each}
      {/if}
    </article>
  </div>
</div>

<style>
  .page {
    display: flex;
    flex-direction: column;
  }

  .toolbar {
    flex: none;
    flex-wrap: nowrap;
    border-bottom: 1px solid var(--line);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  h1 {
    font-size: 14px;
    font-weight: 600;
  }

  progress {
    width: 90px;
  }

  .scroll {
    flex: 1;
    padding: 14px 16px 28px;
    overflow: hidden scroll;
  }

  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    max-width: 900px;
    margin: auto;
    line-height: 1.5;
    user-select: text;
  }

  .findings {
    display: grid;
    gap: 2px;
    padding: 9px 12px;
    border-left: 3px solid var(--accent);
    border-radius: var(--radius);
    background: var(--panel);
    overflow-wrap: anywhere;
  }
</style>
