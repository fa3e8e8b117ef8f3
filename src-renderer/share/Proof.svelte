<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** The drawing, once it is ready. */
    drawing?: { svg: string; width: number; height: number };
    /** Gets the place clicked, as shares of the drawing's width and height. */
    onpick?: (across: number, down: number) => void;
    /** The settings beside it. */
    children: Snippet;
  }

  const { drawing, onpick, children }: Props = $props();

  function pick({
    currentTarget,
    buttons,
    offsetX,
    offsetY,
  }: PointerEvent & { currentTarget: HTMLElement }): void {
    if (buttons === 1) onpick?.(offsetX / currentTarget.clientWidth, offsetY / currentTarget.clientHeight);
  }
</script>

<div class="proof">
  <div class="stage">
    {#if drawing}
      <img
        class={{ pickable: onpick }}
        src="data:image/svg+xml,{encodeURIComponent(drawing.svg)}"
        style:--shape={drawing.width / drawing.height}
        alt="The figure as it will be exported"
        draggable="false"
        onpointerdown={pick}
        onpointermove={pick}
      />
    {/if}
  </div>
  <div class="settings">{@render children()}</div>
</div>

<style>
  .proof {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 232px;
    gap: 16px;
    min-height: 0;
  }

  .stage {
    display: flex;
    align-items: center;
    justify-content: center;
    padding: 16px;
    border-radius: var(--radius);
    background: var(--stage);
    container-type: size;
  }

  img {
    width: min(100cqw, 100cqh * var(--shape));
    box-shadow: 0 1px 6px rgb(0 0 0 / 20%);
  }

  .pickable {
    cursor: crosshair;
  }

  .settings {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 10px 8px;
    align-content: start;
    overflow-y: auto;
  }

  .settings > :global(:not(.half)) {
    grid-column: span 2;
  }
</style>
