<script lang="ts">
  import { app } from '../state.svelte';
  import type { Viewport } from '../viewer/viewport.svelte';

  const { item, viewport }: { item: string; viewport: Viewport } = $props();

  let text = $state('');

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const y = await app.request('findRow', { item, text });
    if (y === undefined) return app.announce(`No row matches “${text}”.`);
    viewport.picked = { x: Math.floor(viewport.origin.x), y };
    viewport.centreOn({ x: viewport.origin.x + viewport.area.x / viewport.scale.x / 2, y: y + 0.5 });
  }
</script>

<form role="search" {onsubmit}>
  <input
    type="search"
    aria-label="Find a row"
    placeholder="Find a row"
    title="By its label or its number"
    required
    maxlength="200"
    bind:value={text}
  />
</form>

<style>
  input {
    width: 120px;
  }
</style>
