<script lang="ts">
  import { app } from '../state.svelte';

  const EXAMPLES = [
    { name: 'cat.png', label: 'A cat', hint: 'Photograph, PNG' },
    { name: 'rocket.jpg', label: 'A launch', hint: 'Photograph, JPEG' },
    { name: 'penguins.csv', label: 'Penguins', hint: 'Table with gaps, CSV' },
  ] as const;
  /** A small matrix with gaps: each digit is a cell's strength, and 0 is missing. */
  const EMBLEM = '7536405846204753';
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
    <div class="emblem" aria-hidden="true">
      {#each EMBLEM as level, cell (cell)}
        <span class={{ gap: level === '0' }} style:opacity={level === '0' ? 1 : Number(level) / 8}></span>
      {/each}
    </div>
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
      {#each EXAMPLES as { name, label, hint } (name)}
        {@render card(label, hint, () => app.request('importExample', { name }))}
      {/each}
    </ul>
  </section>
</div>

<style>
  .welcome {
    display: grid;
    grid-template-columns: 540px;
    gap: 24px;
    place-content: center;
  }

  .drop {
    display: grid;
    gap: 6px;
    justify-items: center;
    padding: 5vh 32px;
    border: 1.5px dashed var(--line);
    border-radius: 12px;
  }

  .emblem {
    display: grid;
    grid-template: repeat(4, 14px) / repeat(4, 14px);
    gap: 3px;
    margin-bottom: 16px;
  }

  .emblem span {
    border-radius: 3px;
    background: var(--accent);
  }

  .emblem .gap {
    border: 1.5px solid var(--mask);
    background: none;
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
    height: 54px;
  }

  li span {
    max-width: 100%;
  }

  li .muted {
    font-size: 12px;
    font-weight: 400;
  }
</style>
