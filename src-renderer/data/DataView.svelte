<script lang="ts">
  import { untrack } from 'svelte';
  import type { MaskEdit } from '../../solvers/problem/masks';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Pane from '../viewer/Pane.svelte';
  import Probe from '../viewer/Probe.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { viewportOf } from '../viewer/viewport.svelte';
  import FindRow from './FindRow.svelte';
  import Generator from './Generator.svelte';
  import MaskTools from './MaskTools.svelte';
  import { gestureFor, type ToolSettings } from './tools';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const LOOKS = [
    { value: 'numbers', label: 'Numbers' },
    { value: 'map', label: 'Heat map' },
  ] as const;

  // This view is made anew for each dataset.
  const viewport = untrack(() => viewportOf(item));
  let settings = $state<ToolSettings>({
    tool: untrack(() => item.look.paint) === 'heat' ? 'pan' : 'brush',
    size: viewport.isGrid ? 1 : Math.ceil(Math.max(viewport.cells.x, viewport.cells.y) / 50),
    subtract: false,
    tolerance: 10,
    joined: true,
    showMask: true,
  });
  let reach = $state<'all' | 'one'>('all');

  function apply(edit: MaskEdit): Promise<unknown> {
    settings.showMask = true;
    const slice = reach === 'one' ? viewport.slice : undefined;
    return app.request('editMask', { item: item.id, mask: mask.id, edit, axes: viewport.axes, slice });
  }

  const tint = $derived(mask.role === 'test' ? '--mask' : '--repair');
  const gesture = $derived(gestureFor(settings, viewport, tint, apply));
</script>

<div class="toolbar tools">
  <MaskTools {item} {mask} {viewport} {apply} bind:settings />
  <Generator {item} {viewport} {apply} />
  {#if viewport.further.length > 0}
    <select aria-label="Where edits apply" title="Where edits to the mask apply" bind:value={reach}>
      <option value="all">In all slices</option>
      <option value="one">In this slice</option>
    </select>
  {/if}
</div>
<Pane
  label="Data and mask"
  item={item.id}
  layer={settings.showMask ? { type: 'mask', mask: mask.id, tint: true } : { type: 'original' }}
  revision={mask.revision}
  highlight={tint}
  {viewport}
  {gesture}
/>
<Probe {item} {viewport} runs={item.runs.filter(({ shown }) => shown)} />
{#if item.notes.length > 0}<p class="muted notes">{item.notes.join(' ')}</p>{/if}
<footer class="toolbar">
  {#if viewport.isGrid}
    <Segmented
      label="Show as"
      options={LOOKS}
      value={viewport.showsNumbers ? 'numbers' : 'map'}
      onchange={(look) => (look === 'numbers' ? viewport.magnify() : viewport.showAsMap())}
    />
    <FindRow item={item.id} {viewport} />
  {/if}
  <span class="spacer"></span>
  <ViewControls {item} {viewport} />
</footer>

<style>
  .tools {
    flex: none;
    column-gap: 16px;
    border-bottom: 1px solid var(--line);
  }

  select {
    margin-left: auto;
  }

  footer {
    flex: none;
    min-height: 38px;
    padding-block: 4px;
    border-top: 1px solid var(--line);
  }

  .notes {
    padding: 6px 12px;
    border-top: 1px solid var(--line);
    font-size: 12px;
  }
</style>
