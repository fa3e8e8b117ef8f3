<script lang="ts">
  import type { ItemView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Listing from './Listing.svelte';
  import { announceExport, copy } from './written';

  const { item, onclose }: { item: ItemView; onclose: () => void } = $props();

  const FORMATS = [
    { value: 'csv', label: 'CSV' },
    { value: 'tex', label: 'LaTeX' },
  ] as const;

  let extension = $state<'csv' | 'tex'>('csv');
  let texts = $state.raw({ csv: '', tex: '' });

  async function load(): Promise<void> {
    texts = (await app.request('previewTable', { item: item.id })) ?? texts;
  }
  void load();

  const write = (): Promise<void> =>
    announceExport(app.request('exportTable', { item: item.id, extension }), onclose);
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
  <Listing label="The table as text" text={texts[extension]} />
</Dialog>

<style>
  div {
    display: flex;
    gap: 12px;
    align-items: center;
  }
</style>
