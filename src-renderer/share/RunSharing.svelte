<script lang="ts">
  import FolderInput from '@lucide/svelte/icons/folder-input';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import Terminal from '@lucide/svelte/icons/terminal';
  import type { RunView } from '../../src-main/api/runs';
  import type { Commands } from '../../src-main/api/sharing';
  import type { ItemView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import CommandDialog from './CommandDialog.svelte';
  import NotesDialog from './NotesDialog.svelte';

  const { item, run }: { item: ItemView; run: RunView } = $props();

  const ids = $derived({ item: item.id, run: run.id });
  const isRepeatable = $derived(run.state === 'done' && run.imported === undefined);
  /** The run that is being written about, which stays the same if another is selected meanwhile. */
  let noted = $state.raw<{ title: string; text: string; of: typeof ids }>();
  let command = $state.raw<{ name: string; ids: typeof ids; commands: Commands }>();

  async function showCommand(): Promise<void> {
    const asked = { name: run.name, ids };
    const commands = await app.request('runCommands', ids);
    command = commands && { ...asked, commands };
  }
</script>

{#if run.notes}<p>{run.notes}</p>{/if}
<div>
  <button
    class="link"
    onclick={() => (noted = { title: `Notes on ${run.name}`, text: run.notes ?? '', of: ids })}
  >
    <NotebookPen size={13} />{run.notes ? 'Edit notes' : 'Add notes'}
  </button>
  {#if isRepeatable}
    <button class="link" onclick={showCommand}><Terminal size={13} />Copy as command</button>
    <button class="link" onclick={() => app.request('chooseBatch', ids)}>
      <FolderInput size={13} />Apply to a folder
    </button>
  {/if}
</div>
{#if noted}<NotesDialog {...noted} onclose={() => (noted = undefined)} />{/if}
{#if command}<CommandDialog {...command} onclose={() => (command = undefined)} />{/if}

<style>
  p {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: pre-line;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }

  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
    font-size: 12px;
  }

  button {
    gap: 4px;
    height: 24px;
  }
</style>
