<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { formatCount } from './format';
  import IconButton from './IconButton.svelte';

  interface Props {
    first: number;
    size: number;
    count: number;
    onchange: (first: number) => unknown;
  }

  const { first, size, count, onchange }: Props = $props();
</script>

{#if count > size}
  <div class="muted">
    Columns {formatCount(first + 1)}–{formatCount(Math.min(count, first + size))} of {formatCount(count)}
    <IconButton
      icon={ChevronLeft}
      label="Earlier columns"
      disabled={first === 0}
      onclick={() => onchange(first - size)}
    />
    <IconButton
      icon={ChevronRight}
      label="Later columns"
      disabled={first + size >= count}
      onclick={() => onchange(first + size)}
    />
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: end;
    margin-block: -8px;
    font-size: 12px;
  }
</style>
