<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    label: string;
    /** Shown instead of the label. */
    icon?: Component<{ size?: number }>;
    /** Gets the means to close it. */
    children: Snippet<[close: () => void]>;
  }

  const { label, icon: Icon, children }: Props = $props();
  const id = $props.id();
  let popover: HTMLElement;
  let open = $state(false);
</script>

<button
  type="button"
  class={Icon ? 'icon-button' : 'button'}
  aria-label={label}
  title={Icon && label}
  popovertarget={id}
>
  {#if Icon}<Icon size={15} />{:else}{label}{/if}
</button>
<div
  {id}
  popover="auto"
  role="group"
  aria-label={label}
  bind:this={popover}
  onbeforetoggle={({ newState }) => (open = newState === 'open')}
>
  {#if open}{@render children(() => popover.hidePopover())}{/if}
</div>

<style>
  div {
    inset: auto;
    gap: 10px;
    width: 240px;
    margin: 4px 0;
    padding: 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    box-shadow: 0 6px 24px rgb(0 0 0 / 22%);
    color: var(--text);
    position-area: bottom span-right;
    position-try-fallbacks:
      flip-block,
      flip-inline,
      flip-block flip-inline;
  }

  div:popover-open {
    display: grid;
  }
</style>
