<script lang="ts">
  import type { Legend } from '../../src-main/display/colours';
  import { formatNumber } from '../ui/format';

  /** `ends` takes the place of a ramp's numbers. */
  const { legend, ends }: { legend: Legend; ends?: [string, string] } = $props();
</script>

<div class="key">
  {#if legend.type === 'classes'}
    {#each legend.classes as { name, colour } (name)}
      <span><i style:background={colour}></i>{name}</span>
    {/each}
  {:else}
    {#if legend.title}<span class="muted">{legend.title}</span>{/if}
    <span>
      {ends?.[0] ?? formatNumber(legend.low, 3)}
      <i class="ramp" style:background="linear-gradient(to right, {legend.stops.join()})"></i>
      {ends?.[1] ?? formatNumber(legend.high, 3)}
    </span>
  {/if}
</div>

<style>
  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }

  span {
    display: flex;
    gap: 5px;
    align-items: center;
    white-space: nowrap;
  }

  i {
    width: 8px;
    height: 8px;
    border-radius: 2px;
    outline: 1px solid var(--line);
  }

  .ramp {
    width: clamp(28px, 10vw - 76px, 96px);
  }
</style>
