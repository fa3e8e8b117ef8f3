<script lang="ts">
  import Brush from '@lucide/svelte/icons/brush';
  import Eraser from '@lucide/svelte/icons/eraser';
  import Hand from '@lucide/svelte/icons/hand';
  import Redo from '@lucide/svelte/icons/redo-2';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import SquarePlus from '@lucide/svelte/icons/square-plus';
  import Trash from '@lucide/svelte/icons/trash';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { untrack } from 'svelte';
  import type { MaskEdit } from '../../solvers/problem/masks';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Pane from '../viewer/Pane.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { Viewport } from '../viewer/viewport.svelte';
  import { gestureFor, type Tool } from './tools';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const TOOLS = [
    { value: 'pan', label: 'Move', icon: Hand },
    { value: 'brush', label: 'Brush', icon: Brush },
    { value: 'rectangle', label: 'Rectangle', icon: SquareDashed },
    { value: 'eraser', label: 'Eraser', icon: Eraser },
  ] as const;

  // This view is made anew for each dataset.
  const viewport = untrack(() => new Viewport(item));
  const longest = Math.max(viewport.cells.x, viewport.cells.y);
  let tool = $state<Tool>(viewport.isGrid ? 'pan' : 'brush');
  let size = $state(viewport.isGrid ? 1 : Math.ceil(longest / 50));
  let percent = $state(viewport.isGrid ? 20 : 50);
  let seed = $state(0);

  const apply = (edit: MaskEdit): Promise<unknown> =>
    app.request('editMask', { item: item.id, mask: mask.id, edit });
  const gesture = $derived(gestureFor(tool, size, viewport, apply));

  function hideAtRandom(event: SubmitEvent): void {
    event.preventDefault();
    void apply({ type: 'random', share: percent / 100, seed });
  }
</script>

<div class="toolbar tools">
  <Segmented label="Mask tool" options={TOOLS} value={tool} onchange={(chosen) => (tool = chosen)} />
  <input
    type="range"
    aria-label="Brush size"
    title="Brush size: {size}"
    min="1"
    max={Math.max(8, Math.ceil(longest / 8))}
    disabled={tool !== 'brush' && tool !== 'eraser'}
    bind:value={size}
  />
  <form onsubmit={hideAtRandom}>
    <label>
      <input
        type="number"
        aria-label="Percent to hide"
        required
        min="0.01"
        max="99.99"
        step="any"
        bind:value={percent}
      />%
    </label>
    <label>
      seed<input type="number" aria-label="Mask seed" required min="0" max="2147483647" bind:value={seed} />
    </label>
    <button class="button">Hide at random</button>
  </form>
  <span class="edits">
    <IconButton icon={Undo} label="Undo" disabled={!mask.canUndo} onclick={() => app.command('undo')} />
    <IconButton icon={Redo} label="Redo" disabled={!mask.canRedo} onclick={() => app.command('redo')} />
    <IconButton
      icon={Trash}
      label="Clear the mask"
      disabled={mask.count === 0}
      onclick={() => apply({ type: 'clear' })}
    />
    <IconButton
      icon={SquarePlus}
      label="New mask"
      onclick={() => app.request('addMask', { item: item.id })}
    />
  </span>
</div>
<Pane
  label="Data and mask"
  item={item.id}
  layer={{ type: 'mask', mask: mask.id, tint: true }}
  revision={mask.revision}
  {viewport}
  {gesture}
/>
<footer class="toolbar">
  <p class="muted notes">
    {item.notes.join(' ')}
  </p>
  <ViewControls {item} {viewport} />
</footer>

<style>
  .tools {
    column-gap: 6px;
    border-bottom: 1px solid var(--line);
  }

  input[type='range'] {
    width: clamp(44px, 8vw - 40px, 96px);
  }

  form {
    display: flex;
    gap: 6px;
  }

  input[type='number'] {
    width: 38px;
    padding: 0 6px;
    text-align: right;
  }

  .edits {
    margin-left: auto;
    display: flex;
  }

  footer {
    min-height: 38px;
    border-top: 1px solid var(--line);
  }

  .notes {
    flex: 1;
    font-size: 12px;
  }
</style>
