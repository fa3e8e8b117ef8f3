<script lang="ts">
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { latestOnly } from '../ui/latest';
  import Segmented from '../ui/Segmented.svelte';
  import Check from './Check.svelte';
  import { announceExport, copy } from './written';

  const { item, onclose }: { item: ItemView; onclose: () => void } = $props();

  const FORMATS = [
    { value: 'csv', label: 'CSV' },
    { value: 'tex', label: 'LaTeX' },
  ] as const;

  let extension = $state<'csv' | 'tex'>('csv');
  let leftOut = $state.raw<string[]>([]);
  let texts = $state.raw({ csv: '', tex: '', offered: [] as string[] });

  const id = $derived(item.id);
  const inTurn = latestOnly();
  $effect(() => {
    const wanted = { item: id, leftOut };
    void inTurn(async () => void (texts = await call('previewTable', wanted)));
  });

  const write = (): Promise<void> =>
    announceExport(app.request('exportTable', { item: id, leftOut, extension }), onclose);
</script>

<Dialog title="Export table" subtitle={item.name} large action="Export…" onaction={write} oncancel={onclose}>
  <div>
    <Segmented
      label="Format"
      options={FORMATS}
      value={extension}
      onchange={(chosen) => (extension = chosen)}
    />
    <span class="muted spacer">
      {extension === 'csv'
        ? 'Every digit, for a spreadsheet or a script.'
        : 'Rounded, with the best scores in bold.'}
    </span>
    <button class="button" disabled={!texts[extension]} onclick={() => copy(texts[extension], 'table')}>
      Copy
    </button>
  </div>
  <div role="group" aria-label="Columns">
    {#each texts.offered as name (name)}
      <Check
        label={name}
        checked={!leftOut.includes(name)}
        onchange={(on) => (leftOut = on ? leftOut.filter((other) => other !== name) : [...leftOut, name])}
      />
    {/each}
  </div>
  <textarea aria-label="The table as text" readonly value={texts[extension]}></textarea>
</Dialog>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 14px;
    align-items: center;
  }

  textarea {
    flex: 1;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--panel);
    font:
      12px/1.5 ui-monospace,
      monospace;
    white-space: pre;
    resize: none;
  }
</style>
