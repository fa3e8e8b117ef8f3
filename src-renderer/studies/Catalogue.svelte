<script lang="ts">
  import type { StudyInfo } from '../../solvers/studies/study';
  import { type Page, selection } from './selection.svelte';

  interface Props {
    studies: StudyInfo[];
    /** The name of a saved study that this release does not know. */
    unknown?: string;
  }

  const { studies, unknown }: Props = $props();
  const groups = $derived([...new Set(studies.map(({ group }) => group))]);
</script>

{#snippet card(name: string, summary: string, page: Page)}
  <li>
    <button
      aria-current={page.type === selection.page.type && page.type === 'generator'}
      onclick={() => selection.show(page)}
    >
      <strong>{name}</strong>
      <span class="muted">{summary}</span>
    </button>
  </li>
{/snippet}

<div class="catalogue">
  {#if unknown}<p class="callout">{unknown} is of a kind that this release of Lacuna does not have.</p>{/if}
  {#each groups as group, k (group)}
    <h2>{group}</h2>
    <ul>
      {#each studies.filter((study) => study.group === group) as { id, name, summary } (id)}
        {@render card(name, summary, { type: 'new', study: id })}
      {/each}
      {#if k === groups.length - 1}
        {@render card('Generate a dataset', 'A low-rank matrix of your own design, to mask and complete.', {
          type: 'generator',
        })}
      {/if}
    </ul>
  {/each}
</div>

<style>
  .catalogue {
    display: grid;
    gap: 10px;
    align-content: start;
    padding: 20px max(20px, 50% - 520px);
    overflow-y: auto;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: 10px;
    margin-bottom: 14px;
  }

  button {
    flex-direction: column;
    gap: 3px;
    align-items: start;
    width: 100%;
    height: 100%;
    padding: 12px 14px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--panel);
    text-align: left;
    white-space: normal;
  }

  button:hover,
  button[aria-current='true'] {
    border-color: var(--accent);
  }

  strong {
    font-weight: 600;
  }
</style>
