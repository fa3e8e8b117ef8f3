<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    icon: Component<{ size?: number }>;
    label: string;
    /** Its tooltip, if that says more than the label. */
    hint?: string;
    /** Its shortcut, for the tooltip. */
    keys?: string;
    disabled?: boolean;
    onclick: () => unknown;
  }

  const { icon: Icon, label, hint, keys, disabled, onclick }: Props = $props();
</script>

<button
  type="button"
  class="icon-button"
  aria-label={label}
  title="{hint ?? label}{keys ? ` (${keys})` : ''}"
  {disabled}
  {onclick}
>
  <Icon size={15} />
</button>
