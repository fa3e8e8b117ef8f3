<script lang="ts">
  import type { Viewport } from './viewport.svelte';

  const { viewport, axis }: { viewport: Viewport; axis: 'x' | 'y' } = $props();

  const SHORTEST = 28;

  const track = $derived(viewport.area[axis]);
  /** In pixels, how much of the data is out of view. */
  const slack = $derived(viewport.extent[axis] * viewport.scale[axis] - track);
  const length = $derived(Math.max(SHORTEST, (track * track) / (track + slack)));
  const offset = $derived(((track - length) * viewport.origin[axis] * viewport.scale[axis]) / slack);
  let grip: number | undefined;

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    const along = (axis === 'x' ? event.offsetX : event.offsetY) - offset;
    grip = along >= 0 && along <= length ? along : length / 2;
    onpointermove(event);
  }

  function onpointermove(event: PointerEvent): void {
    if (grip === undefined) return;
    const moved = (axis === 'x' ? event.offsetX : event.offsetY) - grip - offset;
    viewport.panBy({ x: 0, y: 0, [axis]: (-moved * slack) / (track - length) });
  }
</script>

<!-- The keyboard scrolls the pane itself. -->
{#if slack > 1}
  <div
    class={axis}
    aria-hidden="true"
    style:inline-size="{track}px"
    {onpointerdown}
    {onpointermove}
    onlostpointercapture={() => (grip = undefined)}
  >
    <span style:inline-size="{length}px" style:inset-inline-start="{offset}px"></span>
  </div>
{/if}

<style>
  div {
    position: absolute;
    right: 0;
    bottom: 0;
    block-size: 10px;
  }

  .y {
    writing-mode: vertical-lr;
  }

  span {
    position: absolute;
    inset-block: 4px 1px;
    border-radius: 3px;
    background: var(--muted);
    opacity: 0.5;
    pointer-events: none;
  }

  div:hover span {
    inset-block-start: 1px;
    opacity: 0.8;
  }
</style>
