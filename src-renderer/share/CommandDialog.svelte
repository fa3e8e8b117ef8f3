<script lang="ts">
  import type { Commands } from '../../src-main/api/sharing';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Options from './Options.svelte';
  import { copy } from './written';

  interface Props {
    name: string;
    ids: { item: string; run: string };
    commands: Commands;
    onclose: () => void;
  }

  const { name, ids, commands: first, onclose }: Props = $props();

  type Source = 'fromFiles' | 'fromProject';
  const SOURCES: [Source, string, string][] = [
    ['fromFiles', 'The files that were imported', 'Every setting is spelled out, to change or to script.'],
    ['fromProject', 'The saved project', 'Needs no other file, and checks the result against the saved one.'],
  ];

  let commands = $derived(first);
  let source = $derived<Source>(first.hasFiles ? 'fromFiles' : 'fromProject');
  const { text, needs } = $derived(commands[source]);
  const { mask } = $derived(commands.fromFiles);

  async function refreshAfter(saving: Promise<unknown>): Promise<void> {
    await saving;
    commands = (await app.request('runCommands', ids)) ?? commands;
  }

  function take(): void {
    void copy(text, 'command');
    onclose();
  }
</script>

<Dialog title="Copy as command" subtitle={name} action="Copy" onaction={take} oncancel={onclose}>
  <Options label="Start from" options={SOURCES} value={source} onchange={(chosen) => (source = chosen)} />
  <!-- Word by word, or a line would break between a flag's dashes. -->
  <code>
    {#each text.split(/(?<= )/) as word, k (k)}<span>{word}</span>{/each}
  </code>
  <p class="muted">Run it in the folder that holds {new Intl.ListFormat('en').format(needs)}.</p>
  {#if source === 'fromFiles' && mask && !mask.saved}
    <p class="callout">
      <span class="spacer">The run’s mask is not in a file yet.</span>
      <button class="button" onclick={() => refreshAfter(app.request('saveRunMask', ids))}>
        Save the mask…
      </button>
    </p>
  {:else if source === 'fromProject' && !commands.fromProject.saved}
    <p class="callout">
      <span class="spacer">The project has unsaved changes.</span>
      <button class="button" onclick={() => refreshAfter(app.request('saveProject', { askPath: false }))}>
        Save the project
      </button>
    </p>
  {/if}
</Dialog>

<style>
  code {
    max-height: 180px;
    padding: 10px 12px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--panel);
    font:
      12px/1.5 ui-monospace,
      monospace;
    user-select: all;
  }

  code span {
    display: inline-block;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
