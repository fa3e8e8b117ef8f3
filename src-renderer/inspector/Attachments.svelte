<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { ItemView } from '../../src-main/api/views';
  import { app } from '../state.svelte';
  import { formatCount } from '../ui/format';
  import IconButton from '../ui/IconButton.svelte';

  const { item }: { item: ItemView } = $props();

  const rows = $derived([
    { what: 'weights', label: 'Weights', name: item.weights, help: 'How much each known entry counts' },
    { what: 'truth', label: 'Truth', name: item.truth?.name, help: 'True values to score runs against' },
  ] as const);
</script>

<div class="rows">
  {#each rows as { what, label, name, help } (what)}
    <div class="row" title={help}>
      <span class="spacer">{label}</span>
      {#if name}
        <span class="muted clip" title={name}>{name}</span>
        <IconButton
          icon={X}
          label="Remove the {what}"
          onclick={() => app.request('detach', { item: item.id, what })}
        />
      {:else}
        <button
          type="button"
          class="link"
          aria-label="Attach {what}"
          onclick={() => app.request('attach', { item: item.id, what })}
        >
          Attach…
        </button>
      {/if}
    </div>
  {/each}
  {#if item.weights}<p class="muted">Only the methods that use weights are offered.</p>{/if}
  {#if item.truth?.leftOut}
    <p class="muted">
      Not scored, for an id that the data lacks: {formatCount(item.truth.leftOut)} of the true values.
    </p>
  {/if}
</div>

<style>
  .rows {
    margin-block: -7px;
  }

  .row {
    display: flex;
    gap: 6px;
    align-items: center;
    height: 26px;
  }

  p {
    font-size: 12px;
  }
</style>
