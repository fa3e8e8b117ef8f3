<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../state.svelte';

  const { error, reset }: { error: unknown; reset: () => void } = $props();

  const where = $derived(`${app.tab} ${app.item?.id}`);
  const failedIn = untrack(() => where);
  $effect(() => {
    if (where !== failedIn) reset();
  });
</script>

<div role="alert">
  <h3>This view could not be drawn</h3>
  <p>Your project is unharmed. You can save it, go to another view, or try again.</p>
  <p class="muted">{error instanceof Error ? error.message : String(error)}</p>
  <button class="button" onclick={reset}>Try again</button>
</div>

<style>
  div {
    display: grid;
    gap: 8px;
    place-content: center;
    justify-items: center;
    padding: 24px;
    user-select: text;
  }
</style>
