<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    icon: Component<{ size?: number }>;
    label: string;
    disabled?: boolean;
    onclick: () => unknown;
  }

  const { icon: Icon, label, disabled, onclick }: Props = $props();
</script>

<button type="button" aria-label={label} title={label} {disabled} {onclick}><Icon size={15} /></button>

<style>
  button {
    flex: none;
    justify-content: center;
    width: 26px;
    height: 26px;
    color: var(--muted);
  }

  button:enabled:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
