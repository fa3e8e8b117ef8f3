<script lang="ts">
  import CompareView from './compare/CompareView.svelte';
  import DataView from './data/DataView.svelte';
  import ImportDialog from './import/ImportDialog.svelte';
  import MaskDialog from './import/MaskDialog.svelte';
  import ReadProgress from './import/ReadProgress.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import RegressionForm from './regression/RegressionForm.svelte';
  import RegressionView from './regression/RegressionView.svelte';
  import ShareMenu from './share/ShareMenu.svelte';
  import { commandFor } from './shortcuts';
  import Sidebar from './sidebar/Sidebar.svelte';
  import { app } from './state.svelte';
  import StudiesView from './studies/StudiesView.svelte';
  import TrustView from './trust/TrustView.svelte';
  import { describeItem } from './ui/format';
  import Notice from './ui/Notice.svelte';
  import Segmented from './ui/Segmented.svelte';
  import Recovery from './welcome/Recovery.svelte';
  import Welcome from './welcome/Welcome.svelte';

  const TABS = [
    { value: 'data', label: 'Data' },
    { value: 'compare', label: 'Compare' },
    { value: 'trust', label: 'Trust' },
    { value: 'regression', label: 'Regression' },
    { value: 'studies', label: 'Studies' },
  ] as const;

  let dragging = $state(false);
  const { dataImport, maskImport } = $derived(app.project);
  const { item, mask, tab, regresses } = $derived(app);
  const tabs = $derived(
    TABS.filter(({ value }) =>
      item ? value !== 'regression' || regresses : value === 'data' || value === 'studies',
    ),
  );
  const maskedItem = $derived(app.project.items.find(({ id }) => id === maskImport?.item));

  function onkeydown(event: KeyboardEvent): void {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    void app.command(command);
  }

  function onpaste({ target, clipboardData }: ClipboardEvent): void {
    if (
      target instanceof HTMLInputElement ||
      target instanceof HTMLTextAreaElement ||
      document.querySelector('dialog')
    )
      return;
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

<div class={['app', { dragging }]}>
  <Sidebar />
  <main>
    <header class="toolbar">
      <Segmented label="View" options={tabs} value={tab} onchange={(tab) => app.request('select', { tab })} />
      {#if item && tab !== 'studies'}
        <h1 class="clip">{item.name}</h1>
        <span class="muted clip">{describeItem(item)}</span>
      {:else}
        <span></span>
      {/if}
      <ShareMenu />
    </header>
    <div class="body">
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
    </div>
  </main>
  {#if dataImport?.preview}
    <ImportDialog view={dataImport} preview={dataImport.preview} />
  {:else if dataImport}
    <ReadProgress view={dataImport} />
  {:else if maskImport && maskedItem}
    <MaskDialog item={maskedItem} view={maskImport} />
  {/if}
  <Recovery />
  {#if app.pending > 0 && !dataImport}<div class="busy" role="progressbar" aria-label="Working"></div>{/if}
  <Notice />
</div>

<style>
  .app {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(184px, 15vw, 240px) minmax(0, 1fr);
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

  .body {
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
    border-bottom: 1px solid var(--line);
  }

  h1 {
    margin-left: 4px;
    font-size: 13px;
    font-weight: 600;
  }

  header span {
    flex: 1;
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
