<script lang="ts">
  import LayoutGrid from '@lucide/svelte/icons/layout-grid';
  import type { Output } from '../../solvers/problem/result';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import IconButton from '../ui/IconButton.svelte';
  import type { Viewport } from '../viewer/viewport.svelte';
  import GridDialog from './GridDialog.svelte';

  const props: { item: ItemView; runs: RunView[]; output: Output; viewport: Viewport } = $props();
  let open = $state(false);
</script>

{#if !props.viewport.isGrid}
  <IconButton
    icon={LayoutGrid}
    label="Export figure"
    hint="Export these results as a labelled figure"
    disabled={!props.item.runs.some(({ state }) => state === 'done')}
    onclick={() => (open = true)}
  />
{/if}
{#if open}<GridDialog {...props} onclose={() => (open = false)} />{/if}
