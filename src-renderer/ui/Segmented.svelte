<script lang="ts" generics="Value extends string">
  import type { Component } from 'svelte';

  interface Option {
    value: Value;
    label: string;
    /** Shown instead of the label. */
    icon?: Component<{ size?: number }>;
    hint?: string;
  }

  interface Props {
    label: string;
    options: readonly Option[];
    value: Value;
    onchange: (value: Value) => unknown;
  }

  const { label, options, value, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      class={{ icon: option.icon }}
      aria-pressed={option.value === value}
      aria-label={option.label}
      title={option.hint ?? (option.icon && option.label)}
      onclick={() => onchange(option.value)}
    >
      {#if option.icon}<option.icon size={15} />{:else}{option.label}{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: 7px;
    background: var(--hover);
  }

  button {
    height: 24px;
    padding: 0 10px;
    border-radius: 5px;
    color: var(--muted);
    font-weight: 500;
  }

  .icon {
    padding: 0 7px;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-pressed='true'] {
    background: var(--surface);
    box-shadow: 0 1px 2px rgb(0 0 0 / 15%);
    color: var(--text);
  }
</style>
