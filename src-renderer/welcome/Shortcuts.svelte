<script lang="ts">
  import { TOOLS } from '../data/tools';
  import { describeKeys } from '../shortcuts';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';

  let open = $state(false);
  $effect(() => app.onCommand('shortcuts', () => (open = true)));

  const GROUPS = {
    Anywhere: Object.values(app.commands).flatMap(({ label, keys }) =>
      keys ? [[label.replace('…', ''), describeKeys(keys)]] : [],
    ),
    Masking: [
      ...TOOLS.map(({ label, key }) => [label, key.toUpperCase()]),
      ['Smaller, larger brush', '[  ]'],
      ['Look under the mask', 'M'],
      ['Erase with any tool', 'Alt+drag'],
      ['Move with any tool', 'Shift+drag'],
    ],
    'In a pane': [
      ['Move the cursor', 'Arrows'],
      ['Ten times as far', 'Shift+arrows'],
      ['By a page', 'PgUp  PgDn'],
      ['First, last row', 'Home  End'],
      ['Zoom in, out', '+  −'],
      ['Show everything', '0'],
      ['Previous, next slice', ',  .'],
      ['Pick; start or end a shape', 'Enter'],
      ['Abandon a shape', 'Escape'],
      ['The original, in Compare', 'Hold O'],
    ],
  };
</script>

{#if open}
  <Dialog title="Keyboard shortcuts" wide cancel="Close" oncancel={() => (open = false)}>
    <div class="groups">
      {#each Object.entries(GROUPS) as [title, rows] (title)}
        <section>
          <h2>{title}</h2>
          <dl>
            {#each rows as [action, keys] (action)}<dt>{action}</dt>
              <dd>{keys}</dd>{/each}
          </dl>
        </section>
      {/each}
    </div>
  </Dialog>
{/if}

<style>
  .groups {
    display: flex;
    gap: 32px;
    justify-content: space-between;
  }

  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 3px 16px;
    margin-top: 6px;
  }

  dd {
    color: var(--muted);
    text-align: right;
    white-space: pre;
  }
</style>
