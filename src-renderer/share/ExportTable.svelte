<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import type { ItemView } from '../../src-main/api/views';
  import IconButton from '../ui/IconButton.svelte';
  import TableDialog from './TableDialog.svelte';

  const { item }: { item: ItemView } = $props();
  let open = $state(false);
</script>

<IconButton
  icon={Table}
  label="Export table"
  hint="Export this table as CSV or LaTeX"
  disabled={!item.runs.some(({ state }) => state === 'done')}
  onclick={() => (open = true)}
/>
{#if open}<TableDialog {item} onclose={() => (open = false)} />{/if}
