<script lang="ts">
  import Contrast from '@lucide/svelte/icons/contrast';
  import Expand from '@lucide/svelte/icons/expand';
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Shrink from '@lucide/svelte/icons/shrink';
  import Trash from '@lucide/svelte/icons/trash';
  import type { MaskEdit } from '../../solvers/problem/masks';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { isPlainKey } from '../shortcuts';
  import IconButton from '../ui/IconButton.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import type { Viewport } from '../viewer/viewport.svelte';
  import CellRange from './CellRange.svelte';
  import { TOOLS, type ToolSettings } from './tools';

  interface Props {
    item: ItemView;
    mask: MaskView;
    viewport: Viewport;
    settings: ToolSettings;
    apply: (edit: MaskEdit) => Promise<unknown>;
  }

  let { item, mask, viewport, settings = $bindable(), apply }: Props = $props();

  const MODES = [
    { value: 'add', label: 'Add', hint: 'Add to the mask' },
    { value: 'subtract', label: 'Subtract', hint: 'Take away from the mask (or hold Alt)' },
  ] as const;

  const tools = $derived(
    TOOLS.filter(({ inGrids }) => inGrids || !viewport.isGrid).map((tool) => ({
      ...tool,
      hint: `${tool.label} (${tool.key.toUpperCase()})`,
    })),
  );
  const largest = $derived(
    viewport.isGrid ? 16 : Math.max(8, Math.ceil(Math.max(viewport.cells.x, viewport.cells.y) / 8)),
  );
  const { tool } = $derived(settings);
  const isEmpty = $derived(mask.count === 0);

  function onkeydown(event: KeyboardEvent): void {
    if (!isPlainKey(event)) return;
    const { size } = settings;
    if (event.key === '[') settings.size = Math.max(1, Math.floor(size / 1.25));
    else if (event.key === ']') settings.size = Math.min(largest, Math.ceil(size * 1.25));
    else if (event.key.toLowerCase() === 'm') settings.showMask = !settings.showMask;
    else settings.tool = tools.find(({ key }) => key === event.key.toLowerCase())?.value ?? tool;
  }
</script>

<svelte:window {onkeydown} />

<div class="toolbar">
  <Segmented label="Mask tool" options={tools} value={tool} onchange={(chosen) => (settings.tool = chosen)} />
  {#if tool === 'brush' || tool === 'eraser'}
    <label>
      Size<input
        type="range"
        aria-label="Brush size"
        min="1"
        max={largest}
        bind:value={settings.size}
      /><span>{settings.size}</span>
    </label>
  {:else if tool === 'colour'}
    <label title="How far a colour may differ, as a share of the whole range">
      ±<input
        class="short"
        type="range"
        aria-label="Tolerance"
        max="50"
        bind:value={settings.tolerance}
      /><span>{settings.tolerance}%</span>
    </label>
    <label title="Only the patch that touches the point clicked">
      <input type="checkbox" bind:checked={settings.joined} />Joined
    </label>
  {:else if tool !== 'pan'}
    <Segmented
      label="Mode"
      options={MODES}
      value={settings.subtract ? 'subtract' : 'add'}
      onchange={(mode) => (settings.subtract = mode === 'subtract')}
    />
  {/if}
  <div class="edits">
    <IconButton
      icon={settings.showMask ? Eye : EyeOff}
      label={settings.showMask ? 'Look under the mask' : 'Show the mask'}
      keys="M"
      onclick={() => (settings.showMask = !settings.showMask)}
    />
    <CellRange {item} {viewport} {apply} />
    {#if !viewport.isGrid}
      <IconButton
        icon={Expand}
        label="Grow the mask"
        disabled={isEmpty}
        onclick={() => apply({ type: 'grow', by: 1 })}
      />
      <IconButton
        icon={Shrink}
        label="Shrink the mask"
        disabled={isEmpty}
        onclick={() => apply({ type: 'grow', by: -1 })}
      />
    {/if}
    <IconButton icon={Contrast} label="Invert the mask" onclick={() => apply({ type: 'invert' })} />
    <IconButton
      icon={Trash}
      label="Clear the mask"
      disabled={isEmpty}
      onclick={() => apply({ type: 'clear' })}
    />
  </div>
</div>

<style>
  .toolbar {
    flex: 1 1 560px;
    min-height: 0;
    padding: 0;
  }

  input[type='range'] {
    width: 96px;
  }

  input[type='range'].short {
    width: 64px;
  }

  label span {
    font-variant-numeric: tabular-nums;
  }

  .edits {
    display: flex;
    margin-left: auto;
  }
</style>
