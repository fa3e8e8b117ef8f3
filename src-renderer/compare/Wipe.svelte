<script lang="ts">
  import ChevronsLeftRight from '@lucide/svelte/icons/chevrons-left-right';
  import Caption from './Caption.svelte';
  import type { Stage, Subject } from './stage.svelte';
  import SubjectPane, { type Scene } from './SubjectPane.svelte';

  interface Props {
    scene: Scene;
    stage: Stage;
    sides: Subject[];
    among: Subject[];
  }

  const { scene, stage, sides, among }: Props = $props();

  let box: HTMLElement;

  function onpointermove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (!(currentTarget as HTMLElement).hasPointerCapture(pointerId)) return;
    const { left, width } = box.getBoundingClientRect();
    moveTo((100 * (clientX - left)) / width);
  }

  function onkeydown({ key }: KeyboardEvent): void {
    const { split } = stage;
    moveTo({ ArrowLeft: split - 2, ArrowRight: split + 2, Home: 0, End: 100 }[key] ?? split);
  }

  function moveTo(percent: number): void {
    stage.split = Math.max(0, Math.min(100, percent));
  }
</script>

<div class="captions">
  {#each sides as subject, side (side)}
    <Caption
      {scene}
      {subject}
      choice={{
        label: side === 0 ? 'Left of the wipe' : 'Right of the wipe',
        among,
        onchange: (key) => (stage.pairs.wipe[side] = key),
      }}
    />
  {/each}
</div>
<div class="wipe" bind:this={box}>
  <div class="layer" style:clip-path="inset(0 {100 - stage.split}% 0 0)">
    <SubjectPane {scene} subject={sides[0]} />
  </div>
  <div class="layer" style:clip-path="inset(0 0 0 {stage.split}%)">
    <SubjectPane {scene} subject={sides[1]} side="right" />
  </div>
  <div
    class="handle"
    role="slider"
    tabindex="0"
    aria-label="Wipe position"
    aria-valuemin={0}
    aria-valuemax={100}
    aria-valuenow={Math.round(stage.split)}
    style:left="{stage.split}%"
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    {onpointermove}
    {onkeydown}
  >
    <span><ChevronsLeftRight size={15} /></span>
  </div>
</div>

<style>
  .captions {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 1px;
    background: var(--line);
  }

  .wipe {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }

  .layer {
    position: absolute;
    inset: 0;
    display: flex;
  }

  .handle {
    position: absolute;
    inset-block: 0;
    display: grid;
    place-content: center;
    width: 14px;
    outline: none;
    background: linear-gradient(
      to right,
      transparent 5px,
      #0006 0 6px,
      white 0 8px,
      #0006 0 9px,
      transparent 0
    );
    cursor: ew-resize;
    touch-action: none;
    translate: -50%;
  }

  span {
    display: grid;
    place-items: center;
    width: 26px;
    height: 26px;
    border: 1px solid var(--line);
    border-radius: 50%;
    background: var(--surface);
    box-shadow: 0 1px 4px rgb(0 0 0 / 35%);
  }

  .handle:focus-visible span {
    outline: 2px solid var(--accent);
  }
</style>
