<script lang="ts">
  import type { ImportView } from '../../src-main/workspace/importer';
  import { app } from '../state.svelte';

  const { view }: { view: ImportView } = $props();
</script>

<div class="toast">
  <span class="clip">Reading {view.name}</span>
  <progress aria-label="Reading" value={view.progress}></progress>
  <button class="button" onclick={() => app.request('endImport', { take: false })}>Cancel</button>
</div>

<style>
  /* The delay keeps a small file from flashing it. */
  div {
    animation: wait 0.4s;
  }

  @keyframes wait {
    from,
    to {
      visibility: hidden;
    }
  }
</style>
