<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** Shown until the user types or submits again. */
    fault?: string;
    onsubmit: () => unknown;
    /** Its sections. */
    children: Snippet;
    footer: Snippet;
  }

  let { label, fault = $bindable(), onsubmit, children, footer }: Props = $props();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    fault = undefined;
    onsubmit();
  }
</script>

<form aria-label={label} onsubmit={submit} oninput={() => (fault = undefined)}>
  <div class="scroll">{@render children()}</div>
  <footer>
    {#if fault}<p class="fault" role="alert">{fault}</p>{/if}
    {@render footer()}
  </footer>
</form>

<style>
  form {
    display: flex;
    flex-direction: column;
    width: clamp(252px, 19vw, 300px);
    border-left: 1px solid var(--line);
    background: var(--panel);
  }

  .scroll {
    flex: 1;
    overflow-y: auto;
  }

  .scroll > :global(section),
  footer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 13px 14px;
  }

  .scroll > :global(section + section),
  footer {
    border-top: 1px solid var(--line);
  }

  .scroll > :global(.fields) {
    gap: 10px;
  }

  form :global(:is(section, footer) > p) {
    font-size: 12px;
  }

  .fault {
    color: var(--danger);
    overflow-wrap: anywhere;
  }

  footer :global(button) {
    height: 34px;
  }
</style>
