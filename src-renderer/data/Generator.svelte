<script lang="ts">
  import { untrack } from 'svelte';
  import type { MaskEdit } from '../../solvers/problem/masks';
  import type { ItemView } from '../../src-main/api/views';
  import { axisName } from '../viewer/axes';
  import type { Viewport } from '../viewer/viewport.svelte';

  interface Props {
    item: ItemView;
    viewport: Viewport;
    apply: (edit: MaskEdit) => Promise<unknown>;
  }

  const { item, viewport, apply }: Props = $props();

  interface Pattern {
    name: string;
    type: Extract<MaskEdit, { seed: number }>['type'];
    axis?: number;
    percent?: number;
    /** Its label, its default and its least value, in cells. */
    size?: [string, number, number];
  }

  function patternsOf({ look, isSparse }: ItemView, { freeAxes, isGrid, shape }: Viewport): Pattern[] {
    const part = (divisor: number, least: number): number =>
      Math.max(least, Math.round(Math.max(shape[0], shape[1]) / divisor));
    const isPicture = look.paint !== 'heat';
    const hasStack = freeAxes.length > 2;
    const wholeName = (axis: number): string => {
      if (hasStack && !isPicture) return `Slices of axis ${axis + 1}`;
      return `Whole ${(axis < 2 ? ['row', 'column'][axis] : axisName(item, axis)).toLowerCase()}s`;
    };
    const fibreName = (axis: number): string =>
      isPicture ? `Pixels, in every ${axisName(item, axis).toLowerCase()}` : `Fibres along axis ${axis + 1}`;
    const offered: (Pattern | false)[] = [
      { name: isPicture ? 'Pixels' : 'Entries', type: 'random', percent: isGrid ? 20 : 50 },
      look.paint === 'colour' && { name: 'Single values', type: 'values', percent: 50 },
      !isSparse && {
        name: 'Blocks',
        type: 'blocks',
        percent: 15,
        size: ['Side', isGrid ? 2 : part(24, 2), 1],
      },
      !isGrid && { name: 'Text', type: 'text', size: ['Height', part(24, 7), 5] },
      !isGrid && { name: 'Scratches', type: 'scratches', percent: 8, size: ['Width', part(200, 1), 1] },
      ...freeAxes.map((axis): Pattern => ({ name: wholeName(axis), type: 'slices', axis, percent: 10 })),
      ...freeAxes.map(
        (axis): Pattern | false =>
          hasStack &&
          (!isPicture || axis > 1) && { name: fibreName(axis), type: 'fibres', axis, percent: 30 },
      ),
    ];
    return offered.filter((pattern) => pattern !== false);
  }

  const patterns = untrack(() => patternsOf(item, viewport));
  let pattern = $state.raw(patterns[0]);
  let percent = $derived(pattern.percent ?? 0);
  let size = $derived(pattern.size?.[1] ?? 0);
  let seed = $state(0);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void apply({ type: pattern.type, axis: pattern.axis ?? 0, share: percent / 100, size, seed });
  }
</script>

<form class="toolbar" aria-label="Generate a mask" {onsubmit}>
  <select aria-label="What to hide" bind:value={pattern}>
    {#each patterns as option (option.name)}<option value={option}>{option.name}</option>{/each}
  </select>
  {#if pattern.percent}
    <label>
      <input
        type="number"
        aria-label="Percent to hide"
        required
        min="0.01"
        max={pattern.size ? 90 : 99.99}
        step="any"
        bind:value={percent}
      />%
    </label>
  {/if}
  {#if pattern.size}
    <label>
      {pattern.size[0]}<input type="number" required min={pattern.size[2]} max="100000" bind:value={size} />
    </label>
  {/if}
  <label>
    Seed<input type="number" aria-label="Mask seed" required min="0" max="2147483647" bind:value={seed} />
  </label>
  <button class="button">Hide at random</button>
</form>

<style>
  form {
    min-height: 0;
    padding: 0;
  }

  select {
    field-sizing: content;
  }

  input[type='number'] {
    min-width: 38px;
    padding: 0 6px;
    text-align: right;
    field-sizing: content;
  }
</style>
