<script lang="ts">
  import { untrack } from 'svelte';
  import type { Argument } from '../../src-main/api/contract';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';

  interface Props {
    title: string;
    text: string;
    /** The run, unless the notes are the project's. */
    of?: Argument<'setNotes'>['of'];
    onclose: () => void;
  }

  const { title, text, of, onclose }: Props = $props();

  /** Typing is stored at each pause, so that a crash or a closed window loses none of it. */
  const PAUSE_MS = 800;
  let draft = $state(untrack(() => text));
  let stored = untrack(() => text);
  let timer: ReturnType<typeof setTimeout> | undefined;

  function store(): void {
    clearTimeout(timer);
    if (draft !== stored) void app.request('setNotes', { text: (stored = draft), of });
  }

  function oninput(): void {
    clearTimeout(timer);
    timer = setTimeout(store, PAUSE_MS);
  }

  function close(): void {
    store();
    onclose();
  }
</script>

<Dialog {title} cancel="Done" oncancel={close}>
  <textarea
    aria-label="Notes"
    placeholder="What was tried and why, or what a colleague should know."
    bind:value={draft}
    {oninput}
    onblur={store}
    {@attach (field) => queueMicrotask(() => field.focus())}></textarea>
  {#snippet status()}<span class="muted">Saved with the project, and printed in its report.</span>{/snippet}
</Dialog>

<style>
  textarea {
    height: 240px;
    padding: 8px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    resize: none;
  }
</style>
