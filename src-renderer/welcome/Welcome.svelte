<script lang="ts">
  import icon from '../../assets/icon.svg?inline';
  import { app } from '../state.svelte';
</script>

{#snippet card(label: string, hint: string, onclick: () => unknown)}
  <li>
    <button class="button" title={label} {onclick}>
      <span class="clip">{label}</span><span class="muted clip">{hint}</span>
    </button>
  </li>
{/snippet}

<div class="welcome">
  <section class="drop">
    <img src={icon} alt="" width="72" height="72" />
    <h1>Drop a file with gaps to fill</h1>
    <p class="muted">A table, ratings, a picture, an array or a folder of frames. Or paste a table.</p>
    <div class="actions">
      <button class="button primary" onclick={() => app.command('import')}>Import data…</button>
      <button class="button" onclick={() => app.command('importFolder')}>Import frames…</button>
      <button class="button" onclick={() => app.command('open')}>Open project…</button>
    </div>
  </section>
  {#if app.project.recent.length > 0}
    <section>
      <h2>Recent projects</h2>
      <ul>
        {#each app.project.recent.slice(0, 6) as { id, name, folder } (id)}
          {@render card(name.replace(/\.lacuna$/, ''), `In ${folder}`, () =>
            app.request('openRecent', { id }),
          )}
        {/each}
      </ul>
    </section>
  {/if}
  <section>
    <h2>Or try an example</h2>
    <ul>
      {#each app.examples as { id, label, hint } (id)}
        {@render card(label, hint, () => app.request('openExample', { id }))}
      {/each}
    </ul>
  </section>
</div>

<style>
  .welcome {
    display: grid;
    grid-template-columns: 540px;
    gap: 20px;
    place-content: safe center;
    padding: 12px;
    overflow-y: auto;
  }

  .drop {
    display: grid;
    gap: 6px;
    justify-items: center;
    padding: 3vh 32px;
    border: 1.5px dashed var(--line);
    border-radius: 12px;
  }

  img {
    margin-bottom: 8px;
  }

  h1 {
    font-size: 20px;
    font-weight: 600;
  }

  .actions {
    display: flex;
    gap: 8px;
    margin-top: 18px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 8px;
    margin-top: 8px;
  }

  li button {
    flex-direction: column;
    gap: 0;
    align-items: start;
    width: 100%;
    height: 50px;
  }

  li span {
    max-width: 100%;
  }

  li .muted {
    font-size: 12px;
    font-weight: 400;
  }
</style>
