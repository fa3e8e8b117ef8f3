<script lang="ts">
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { app } from '../state.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();
</script>

<div>
  <p>No runs yet.</p>
  <p class="muted">
    Press Complete for one method, or compare all the suitable ones. You can also
    <button class="link" onclick={() => app.request('importRun', { item: item.id, mask: mask.id })}>
      score another tool’s result…
    </button>
  </p>
</div>

<style>
  div {
    display: grid;
    gap: 4px;
    padding: 36px 24px;
    border-top: 1px solid var(--line);
    text-align: center;
  }
</style>
