<script lang="ts">
  import TableCells from '@lucide/svelte/icons/grid-2x2-plus';
  import type { MaskEdit } from '../../solvers/problem/masks';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import Popover from '../ui/Popover.svelte';
  import type { Viewport } from '../viewer/viewport.svelte';
  import { parseSpans } from './spans';

  interface Props {
    item: ItemView;
    viewport: Viewport;
    apply: (edit: MaskEdit) => Promise<unknown>;
  }

  const { item, viewport, apply }: Props = $props();

  let [rows, cols, fault] = $state(['', '', '']);

  async function submit(erase: boolean, close: () => void): Promise<void> {
    const names = viewport.isGrid ? await call('columns', { item: item.id }) : [];
    try {
      const { x, y } = viewport.cells;
      await apply({
        type: 'ranges',
        rows: parseSpans(rows, 'row', y),
        cols: parseSpans(cols, 'column', x, names),
        erase,
      });
      close();
    } catch (error) {
      fault = (error as Error).message;
    }
  }
</script>

<Popover label="Type a range of cells" icon={TableCells}>
  {#snippet children(close)}
    <form
      oninput={() => (fault = '')}
      onsubmit={(event) => {
        event.preventDefault();
        void submit(false, close);
      }}
    >
      <label class="labelled">
        <span>Rows</span><input type="text" placeholder="All, or such as 2-10, 14" bind:value={rows} />
      </label>
      <label class="labelled">
        <span>Columns</span>
        <input
          type="text"
          placeholder={viewport.isGrid ? 'All, or by name or number' : 'All, or such as 5-8'}
          bind:value={cols}
        />
      </label>
      {#if fault}<p class="callout fault" role="alert">{fault}</p>{/if}
      <div>
        <button type="button" class="button" onclick={() => submit(true, close)}>Unmask</button>
        <button class="button primary">Mask the range</button>
      </div>
    </form>
  {/snippet}
</Popover>

<style>
  form,
  form label {
    display: grid;
    gap: 10px;
  }

  form label {
    gap: 3px;
  }

  div {
    display: flex;
    gap: 8px;
    justify-content: end;
  }
</style>
