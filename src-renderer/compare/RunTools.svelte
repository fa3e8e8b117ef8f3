<script lang="ts">
  import Help from '@lucide/svelte/icons/circle-question-mark';
  import FileInput from '@lucide/svelte/icons/file-input';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import ExportTable from '../share/ExportTable.svelte';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import type { Column } from './columns';

  const { item, mask, columns }: { item: ItemView; mask: MaskView; columns: Column[] } = $props();

  let explaining = $state(false);
</script>

<span>
  <IconButton icon={Help} label="What the columns mean" onclick={() => (explaining = true)} />
  <IconButton
    icon={FileInput}
    label="Import another tool’s result"
    hint="Import another tool’s result, to score it on {mask.name}"
    onclick={() => app.request('importRun', { item: item.id, mask: mask.id })}
  />
  <ExportTable {item} />
</span>

{#if explaining}
  <Dialog title="What the columns mean" cancel="Close" oncancel={() => (explaining = false)}>
    {#if !columns.some(({ better }) => better)}
      <p class="callout">Scores need true values: hide some with a test mask, or attach a truth file.</p>
    {/if}
    <dl>
      {#each columns as { key, label, definition, better } (key)}
        <dt>{label}</dt>
        <dd class="muted">
          {definition}{better ? ` ${better === 'lower' ? 'Lower' : 'Higher'} is better.` : ''}
        </dd>
      {/each}
    </dl>
  </Dialog>
{/if}

<style>
  span {
    display: flex;
  }

  dl {
    display: grid;
    grid-template-columns: 80px 1fr;
    gap: 5px 10px;
    font-size: 12px;
    line-height: 1.35;
  }

  dt {
    font-weight: 500;
  }
</style>
