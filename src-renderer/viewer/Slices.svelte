<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Rotate from '@lucide/svelte/icons/rotate-3d';
  import type { ItemView } from '../../src-main/api/views';
  import Choice from '../ui/Choice.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Popover from '../ui/Popover.svelte';
  import { axisName } from './axes';
  import type { Viewport } from './viewport.svelte';

  const { item, viewport }: { item: ItemView; viewport: Viewport } = $props();

  const SPEEDS: [string, string][] = [2, 5, 10, 25].map((rate) => [String(rate), `${rate} slices a second`]);

  /** The axis being played. */
  let playing = $state<number>();
  let speed = $state('10');
  const options = $derived(
    viewport.freeAxes.map((axis): [string, string] => [
      String(axis),
      `${axisName(item, axis)} (${item.shape[axis]})`,
    ]),
  );

  $effect(() => {
    const axis = playing;
    if (axis === undefined || !viewport.further.includes(axis)) return;
    const timer = setInterval(() => viewport.moveOn(axis, viewport.indexOn(axis) + 1), 1000 / Number(speed));
    return () => clearInterval(timer);
  });
</script>

<div class="slices">
  <Popover label="Axes, colours and playback" icon={Rotate}>
    {#each ['Down', 'Across'] as label, direction (label)}
      <Choice
        {label}
        {options}
        value={String(viewport.axes[direction])}
        onchange={(axis) => viewport.showAxis(direction as 0 | 1, Number(axis))}
      />
    {/each}
    <Choice
      label="Colours span"
      options={{ all: 'The whole array', slice: 'Each slice' }}
      value={viewport.stretch ? 'slice' : 'all'}
      onchange={(span) => viewport.stretchColours(span === 'slice')}
    />
    <Choice label="Playback" options={SPEEDS} value={speed} onchange={(chosen) => (speed = chosen)} />
  </Popover>
  {#each viewport.further as axis (axis)}
    {const name = $derived(axisName(item, axis))}
    {const length = $derived(item.shape[axis])}
    <IconButton
      icon={playing === axis ? Pause : Play}
      label="{playing === axis ? 'Pause' : 'Play'} {name.toLowerCase()}"
      onclick={() => (playing = playing === axis ? undefined : axis)}
    />
    <label>
      {name}
      <input
        type="range"
        class={{ alone: viewport.further.length === 1 }}
        max={length - 1}
        value={viewport.indexOn(axis)}
        oninput={(event) => viewport.moveOn(axis, event.currentTarget.valueAsNumber)}
      />
      <span style:min-width="{2 * String(length).length + 0.7}ch">{viewport.indexOn(axis) + 1}/{length}</span>
    </label>
  {/each}
</div>

<style>
  .slices {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }

  label {
    white-space: nowrap;
  }

  input {
    width: clamp(44px, 5vw - 8px, 96px);
  }

  .alone {
    width: clamp(64px, 16vw - 100px, 240px);
  }

  span {
    font-variant-numeric: tabular-nums;
  }
</style>
