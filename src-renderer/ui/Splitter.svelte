<script lang="ts">
  import { app } from '../state.svelte';

  interface Props {
    label: string;
    /** What the size is remembered under. */
    name: string;
    /** The side of this splitter on which the panel lies. It stands on that edge of its positioned parent. */
    panel: 'left' | 'right' | 'bottom';
    size: number;
    min: number;
    max: number;
  }

  let { label, name, panel, size = $bindable(), min, max }: Props = $props();

  const STEP = 16;
  const sign = $derived(panel === 'left' ? 1 : -1);
  const along = (event: PointerEvent): number => sign * (panel === 'bottom' ? event.clientY : event.clientX);
  let grip: number | undefined;

  function resize(wanted: number): void {
    size = Math.round(Math.max(min, Math.min(max, wanted)));
  }

  function remember(): void {
    grip = undefined;
    void app.request('prefer', { sizes: { [name]: size } });
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    grip = along(event) - size;
  }

  function onkeydown({ key }: KeyboardEvent): void {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (!way) return;
    resize(size + sign * way * STEP);
    remember();
  }
</script>

<div
  class={panel}
  style:--size="{size}px"
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={panel === 'bottom' ? 'horizontal' : 'vertical'}
  aria-valuenow={size}
  aria-valuemin={min}
  aria-valuemax={max}
  {onpointerdown}
  onpointermove={(event) => grip !== undefined && resize(along(event) - grip)}
  onlostpointercapture={remember}
  {onkeydown}
></div>

<style>
  div {
    --at: calc(var(--size) - 3px);
    position: absolute;
    z-index: 1;
    outline: none;
  }

  .left,
  .right {
    width: 5px;
    cursor: col-resize;
  }

  .left {
    inset: 0 auto 0 var(--at);
  }

  .right {
    inset: 0 var(--at) 0 auto;
  }

  .bottom {
    inset: auto 0 var(--at);
    height: 5px;
    cursor: row-resize;
  }

  div:is(:hover, :focus-visible) {
    background: var(--accent);
  }
</style>
