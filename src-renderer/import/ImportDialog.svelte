<script lang="ts">
  import type { Preview } from '../../src-main/formats/preview';
  import type { ReadOptions } from '../../src-main/formats/read-options';
  import type { ImportView } from '../../src-main/workspace/importer';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { capitalise, describeData } from '../ui/format';
  import ImportChoices from './ImportChoices.svelte';
  import ImportTable from './ImportTable.svelte';

  const { view, preview }: { view: ImportView; preview: Preview } = $props();

  const { options, progress } = $derived(view);
  const { summary, questions, fault, notes, columns } = $derived(preview);
  const read = (wanted: ReadOptions): unknown => app.request('changeImport', wanted);
  const onchange = (change: ReadOptions): unknown => read({ ...options, ...change });
</script>

<Dialog
  title="Import {view.name}"
  subtitle={capitalise(preview.format ?? '')}
  large={columns.length > 0}
  action="Import"
  disabled={!view.ready}
  onaction={() => app.request('endImport', { take: true })}
  oncancel={() => app.request('endImport', { take: false })}
>
  <ImportChoices {preview} {options} {onchange} />
  {#if fault ?? questions.length > 0}
    <div class="questions">
      {#if fault}<p class="callout fault" role="alert">{fault}</p>{/if}
      {#each questions as { text, answers }, index (index)}
        <div class="callout" role="group" aria-label="Question">
          <p>{text.replace(/(?<![.?])$/, '.')}</p>
          {#each answers as answer, place (place)}
            <button class="button" disabled={progress !== undefined} onclick={() => read(answer.options)}>
              <span class="clip">{answer.label}</span>
            </button>
          {/each}
        </div>
      {/each}
    </div>
  {/if}
  {#if columns.length > 0}<ImportTable {preview} {options} {onchange} />{/if}
  {#if notes.length > 0}<p class="muted notes">{notes.join(' ')}</p>{/if}
  {#snippet status()}
    {#if progress !== undefined}
      <progress aria-label="Reading" value={progress}></progress>
    {:else if summary}
      <strong>{describeData(summary.kind, summary.shape, summary.missingShare)}</strong>
    {/if}
    {#if Object.keys(options).length > 0}<button class="link" onclick={() => read({})}>
        Reset choices
      </button>{/if}
  {/snippet}
</Dialog>

<style>
  .questions {
    display: grid;
    flex: none;
    gap: 6px;
    max-height: 30vh;
    overflow-y: auto;
  }

  .callout p {
    flex: 1 1 340px;
  }

  .callout button {
    max-width: 100%;
  }

  .notes {
    flex: none;
    max-height: 52px;
    overflow-y: auto;
    font-size: 12px;
  }

  strong,
  progress {
    margin-right: 10px;
    font-weight: 500;
  }
</style>
