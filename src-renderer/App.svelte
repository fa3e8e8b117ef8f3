<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { innerWidth } from 'svelte/reactivity/window';
  import type { MenuCommand } from '../src-main/api/commands';
  import CompareView from './compare/CompareView.svelte';
  import DataView from './data/DataView.svelte';
  import ImportDialog from './import/ImportDialog.svelte';
  import MaskDialog from './import/MaskDialog.svelte';
  import ReadProgress from './import/ReadProgress.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import RegressionForm from './regression/RegressionForm.svelte';
  import RegressionView from './regression/RegressionView.svelte';
  import ShareMenu from './share/ShareMenu.svelte';
  import { commandFor, describeKeys, isTyping } from './shortcuts';
  import Sidebar from './sidebar/Sidebar.svelte';
  import { app } from './state.svelte';
  import StudiesView from './studies/StudiesView.svelte';
  import TrustView from './trust/TrustView.svelte';
  import { describeItem } from './ui/format';
  import IconButton from './ui/IconButton.svelte';
  import Notice from './ui/Notice.svelte';
  import Segmented from './ui/Segmented.svelte';
  import Splitter from './ui/Splitter.svelte';
  import Failure from './welcome/Failure.svelte';
  import Recovery from './welcome/Recovery.svelte';
  import Shortcuts from './welcome/Shortcuts.svelte';
  import Welcome from './welcome/Welcome.svelte';

  let dragging = $state(false);
  const { dataImport, maskImport } = $derived(app.project);
  const { item, mask, tab } = $derived(app);
  const tabs = $derived(
    app.tabs.map((value) => ({ value, label: app.commands[value].label, hint: keysOf(value) })),
  );
  const { hidden } = $derived(app.project.preferences);
  const hasInspector = $derived(item !== undefined || tab === 'studies');

  /** However wide they were left, the panels leave room for the centre. */
  const spare = $derived(Math.max(0, (innerWidth.current ?? 0) - 1024) / 2);
  const { sidebar: keptSidebar, inspector: keptInspector } = $derived<Partial<Record<string, number>>>(
    app.project.preferences.sizes,
  );
  let sidebar = $derived(Math.min(keptSidebar ?? Math.min(240, 184 + spare / 6), 184 + spare));
  let inspector = $derived(Math.min(keptInspector ?? Math.min(300, 252 + spare / 8), 252 + spare));
  const maskedItem = $derived(app.project.items.find(({ id }) => id === maskImport?.item));

  function keysOf(command: MenuCommand): string {
    return describeKeys(app.commands[command].keys ?? '');
  }

  function onkeydown(event: KeyboardEvent): void {
    const command = commandFor(event, app.commands);
    if (!command) return;
    event.preventDefault();
    void app.command(command);
  }

  function onpaste({ target, clipboardData }: ClipboardEvent): void {
    if (isTyping(target) || document.querySelector('dialog')) return;
    const text = clipboardData?.getData('text/plain');
    if (text) void app.request('importText', { text });
    else app.drop([...(clipboardData?.files ?? [])]);
  }

  function ondragover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dragging = true;
  }

  function ondrop(event: DragEvent): void {
    event.preventDefault();
    dragging = false;
    app.drop([...(event.dataTransfer?.files ?? [])]);
  }
</script>

<svelte:head>
  <title>{app.project.dirty ? '• ' : ''}{app.project.name} – Lacuna</title>
</svelte:head>
<svelte:window {onkeydown} {onpaste} {ondragover} {ondrop} ondragleave={() => (dragging = false)} />

<div
  class={['app', { dragging }]}
  style:--sidebar="{hidden.sidebar ? 0 : sidebar}px"
  style:--inspector="{inspector}px"
>
  {#if !hidden.sidebar}<Sidebar />{/if}
  <main>
    <header class="toolbar">
      <IconButton
        icon={PanelLeft}
        label="{hidden.sidebar ? 'Show' : 'Hide'} the sidebar"
        keys={keysOf('sidebar')}
        onclick={() => app.command('sidebar')}
      />
      <Segmented label="View" options={tabs} value={tab} onchange={(tab) => app.request('select', { tab })} />
      {#if item && tab !== 'studies'}
        <h1 class="clip">{item.name}</h1>
        <p class="muted" title={describeItem(item)}>
          {#each describeItem(item).split(/(?= ·)/) as part (part)}<span>{part}</span>{/each}
        </p>
      {:else}
        <span class="spacer"></span>
      {/if}
      <div class="pair">
        {#each [['undo', Undo], ['redo', Redo]] as const as [direction, icon] (direction)}
          {const label = $derived(app.commands[direction].label)}
          {const edit = $derived(app.project[direction])}
          <IconButton
            {icon}
            {label}
            hint={edit && `${label}: ${edit}`}
            keys={keysOf(direction)}
            disabled={!edit}
            onclick={() => app.command(direction)}
          />
        {/each}
      </div>
      <ShareMenu />
      <IconButton
        icon={PanelRight}
        label="{hidden.inspector ? 'Show' : 'Hide'} the inspector"
        keys={keysOf('inspector')}
        disabled={!hasInspector}
        onclick={() => app.command('inspector')}
      />
    </header>
    <div class={['body', { alone: hidden.inspector }]}>
      <svelte:boundary onerror={console.error}>
        {#if tab === 'studies'}
          <StudiesView />
        {:else if item && mask}
          <div class="centre">
            {#key item.id}
              {#if tab === 'data'}
                <DataView {item} {mask} />
              {:else if tab === 'compare'}
                <CompareView {item} {mask} />
              {:else if tab === 'trust'}
                <TrustView {item} {mask} />
              {:else}
                <RegressionView {item} />
              {/if}
            {/key}
          </div>
          {#if tab === 'regression'}
            {#key item.id}<RegressionForm {item} />{/key}
          {:else}
            <Inspector {item} {mask} />
          {/if}
        {:else}
          <Welcome />
        {/if}
        {#snippet failed(error, reset)}<Failure {error} {reset} />{/snippet}
      </svelte:boundary>
      {#if hasInspector && !hidden.inspector}
        <Splitter
          label="Inspector width"
          name="inspector"
          panel="right"
          min={252}
          max={Math.min(480, 252 + spare)}
          bind:size={inspector}
        />
      {/if}
    </div>
    {#if !hidden.sidebar}
      <Splitter
        label="Sidebar width"
        name="sidebar"
        panel="left"
        min={160}
        max={Math.min(420, 184 + spare)}
        bind:size={sidebar}
      />
    {/if}
  </main>
  {#if dataImport?.preview}
    <ImportDialog view={dataImport} preview={dataImport.preview} />
  {:else if dataImport}
    <ReadProgress view={dataImport} />
  {:else if maskImport && maskedItem}
    <MaskDialog item={maskedItem} view={maskImport} />
  {/if}
  <Recovery />
  <Shortcuts />
  {#if app.pending > 0 && !dataImport}<div class="busy" role="progressbar" aria-label="Working"></div>{/if}
  <Notice />
</div>

<style>
  .app {
    display: grid;
    grid-template: minmax(0, 1fr) / var(--sidebar) minmax(0, 1fr);
    height: 100vh;
  }

  .dragging::after {
    position: fixed;
    inset: 6px;
    border: 2px dashed var(--accent);
    border-radius: 10px;
    background: color-mix(in srgb, var(--accent) 8%, transparent);
    content: '';
    pointer-events: none;
  }

  main {
    grid-column: 2;
  }

  .pair {
    display: flex;
  }

  .body > :global(form) {
    width: var(--inspector);
  }

  .alone > :global(form),
  .body:not(:has(> :global(form))) > :global([role='separator']) {
    display: none;
  }

  .body {
    position: relative;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) auto;
    min-height: 0;
  }

  main,
  .centre {
    display: flex;
    flex-direction: column;
  }

  header {
    flex: none;
    flex-wrap: nowrap;
    column-gap: 8px;
    padding-inline: 8px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    margin-left: 4px;
    font-size: 13px;
    font-weight: 600;
  }

  /* What does not fit wraps out of sight, whole. */
  header > p {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    height: 1lh;
    overflow: hidden;
    white-space: pre;
  }

  header > p::before {
    height: 1lh;
    content: '';
  }

  /* The delay keeps quick requests from flashing it. */
  .busy {
    position: fixed;
    top: 0;
    left: -30%;
    width: 30%;
    height: 2px;
    background: var(--accent);
    animation: sweep 1.2s 0.25s linear infinite;
  }

  @keyframes sweep {
    to {
      left: 100%;
    }
  }
</style>
