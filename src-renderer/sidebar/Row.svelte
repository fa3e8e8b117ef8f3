<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from '../ui/IconButton.svelte';

  interface Props {
    name: string;
    detail?: string;
    current?: boolean;
    nested?: boolean;
    /** The mark before the name. */
    children: Snippet;
    onselect: () => unknown;
    onremove: () => unknown;
  }

  const { name, detail, current, nested, children, onselect, onremove }: Props = $props();
</script>

<div class={['row', { current, nested }]}>
  <button class="name" aria-current={current} title={name} onclick={onselect}>
    <span class="mark">{@render children()}</span>
    <span class="clip">{name}</span>
    {#if detail}<span class="detail">{detail}</span>{/if}
  </button>
  <span class="remove"><IconButton icon={X} label="Remove {name}" onclick={onremove} /></span>
</div>

<style>
  .row {
    position: relative;
    border-radius: var(--radius);
  }

  .row:hover {
    background: var(--hover);
  }

  .row.current {
    background: var(--accent-soft);
  }

  .name {
    display: flex;
    width: 100%;
    height: 28px;
    padding: 0 8px;
    font-weight: 600;
  }

  .nested .name {
    padding-left: 20px;
    font-weight: 400;
  }

  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    color: var(--muted);
  }

  .detail {
    margin-left: auto;
    color: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  .remove {
    position: absolute;
    top: 1px;
    right: 1px;
    height: 26px;
    opacity: 0;
  }

  .row:is(:hover, :has(.remove :global(:focus-visible))) {
    .remove {
      opacity: 1;
    }

    .name {
      padding-right: 28px;
    }

    .detail {
      display: none;
    }
  }
</style>
