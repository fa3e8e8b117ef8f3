<script lang="ts">
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';

  let dismissed = $state(false);
  const WHEN = { dateStyle: 'medium', timeStyle: 'short' } as const;

  async function recover(id: string): Promise<void> {
    dismissed = true;
    await app.request('recover', { id });
  }
</script>

{#if app.project.unsaved.length > 0 && !dismissed}
  <Dialog title="Recover unsaved work" cancel="Not now" oncancel={() => (dismissed = true)}>
    <p class="muted">Lacuna ended before this work was saved. It is kept until you recover or discard it.</p>
    <ul>
      {#each app.project.unsaved as { id, name, time } (id)}
        <li>
          <div class="spacer clip">
            <div class="clip">{name}</div>
            <span class="muted">{new Date(time).toLocaleString(undefined, WHEN)}</span>
          </div>
          <button class="button" onclick={() => app.request('discardUnsaved', { id })}>Discard</button>
          <button class="button primary" onclick={() => recover(id)}>Recover</button>
        </li>
      {/each}
    </ul>
  </Dialog>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    overflow-y: auto;
  }

  li {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--panel);
  }

  span {
    font-size: 12px;
  }
</style>
