<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import Package from '@lucide/svelte/icons/package';
  import Manual from '../help/Manual.svelte';
  import { app } from '../state.svelte';
  import Popover from '../ui/Popover.svelte';
  import BatchDialog from './BatchDialog.svelte';
  import CopyDialog from './CopyDialog.svelte';
  import NotesDialog from './NotesDialog.svelte';
  import ReportDialog from './ReportDialog.svelte';

  const ENTRIES = [
    { key: 'report', Icon: FileText, name: 'Export a report…', meaning: 'One web page, or a PDF' },
    { key: 'copy', Icon: Package, name: 'Save a copy to share…', meaning: 'Choose what the file holds' },
  ] as const;

  let open = $state<'notes' | 'report' | 'copy' | 'manual'>();
  const { notes, items, sharing } = $derived(app.project);
  const onclose = (): undefined => (open = undefined);

  $effect(() => app.onCommand('help', () => (open = 'manual')));
</script>

{#if items.length > 0 || sharing.hasStudies || notes}
  <button
    class={['icon-button', { written: notes }]}
    aria-label="Project notes"
    title={notes ? `Project notes: ${notes.slice(0, 300)}` : 'Add notes to the project'}
    onclick={() => (open = 'notes')}
  >
    <NotebookPen size={15} />
  </button>
  <Popover label="Share">
    {#snippet children(close)}
      {#each ENTRIES as { key, Icon, name, meaning } (key)}
        <button
          class="entry"
          onclick={() => {
            close();
            open = key;
          }}
        >
          <Icon size={17} /><span>{name}<small class="muted">{meaning}</small></span>
        </button>
      {/each}
    {/snippet}
  </Popover>
{/if}
{#if open === 'notes'}
  <NotesDialog title="Notes on the project" text={notes} {onclose} />
{:else if open === 'report'}
  <ReportDialog {onclose} />
{:else if open === 'copy'}
  <CopyDialog {onclose} />
{:else if open === 'manual'}
  <Manual {onclose} />
{:else if sharing.batch}
  <BatchDialog batch={sharing.batch} />
{/if}

<style>
  .written {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .entry {
    gap: 10px;
    margin: -5px -6px;
    padding: 6px 8px;
    text-align: left;
  }

  .entry:hover {
    background: var(--hover);
  }

  small {
    display: block;
    font-size: 12px;
  }
</style>
