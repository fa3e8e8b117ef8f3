<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    subtitle?: string;
    /** Takes most of the window. */
    large?: boolean;
    /** As wide as its contents need. */
    wide?: boolean;
    /** The name of the main button, which Enter presses. */
    action?: string;
    disabled?: boolean;
    cancel?: string;
    onaction?: () => unknown;
    oncancel: () => unknown;
    children: Snippet;
    /** Stands to the left of the buttons. */
    status?: Snippet;
  }

  const {
    title,
    subtitle,
    large,
    wide,
    action,
    disabled,
    cancel = 'Cancel',
    onaction,
    oncancel,
    children,
    status,
  }: Props = $props();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>('footer .primary:enabled') ?? dialog).focus();
    // A dialog that is removed, rather than closed, does not hand the focus back.
    return () => opener?.focus();
  }
</script>

<dialog class={{ large, wide }} aria-label={title} tabindex="-1" onclose={oncancel} {@attach open}>
  <header>
    <h3 class="clip">{title}</h3>
    {#if subtitle}<span class="muted clip">{subtitle}</span>{/if}
  </header>
  {@render children()}
  <footer>
    <div class="spacer">{@render status?.()}</div>
    <button type="button" class="button" onclick={oncancel}>{cancel}</button>
    {#if action}<button type="button" class="button primary" {disabled} onclick={onaction}>
        {action}
      </button>{/if}
  </footer>
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    gap: 12px;
    width: 460px;
    margin: auto;
    padding: 16px 20px;
    border: 1px solid var(--line);
    border-radius: 10px;
    outline: none;
    background: var(--surface);
    box-shadow: 0 12px 48px rgb(0 0 0 / 25%);
    color: inherit;
  }

  .wide {
    width: fit-content;
  }

  .large {
    width: min(1100px, 100vw - 80px);
    height: min(720px, 100vh - 64px);
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 40%);
  }

  header,
  footer {
    display: flex;
    gap: 8px;
    align-items: baseline;
  }

  h3 {
    font-size: 15px;
    font-weight: 600;
  }

  footer {
    align-items: center;
    margin-top: auto;
    padding-top: 4px;
  }

  footer button {
    min-width: 76px;
  }
</style>
