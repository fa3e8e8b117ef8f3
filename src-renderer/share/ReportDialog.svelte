<script lang="ts">
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Check from './Check.svelte';
  import { announceExport } from './written';

  const { onclose }: { onclose: () => void } = $props();

  const { name, items } = app.project;
  let title = $state(
    (name.endsWith('.lacuna') ? name : (items.at(0)?.name ?? 'Studies')).replace(/\.\w+$/, ''),
  );
  let extension = $state<'html' | 'pdf'>('html');
  let leftOut = $state<Record<string, boolean | undefined>>({});

  const parts = $derived([
    ...items.map(({ id, name }) => [id, name]),
    ...(app.project.sharing.hasStudies ? [['studies', 'Studies']] : []),
    ['notes', 'Notes'],
  ]);

  function write(): Promise<void> {
    const chosen = items.map(({ id }) => id).filter((id) => !leftOut[id]);
    const order = { title, extension, items: chosen, notes: !leftOut.notes, studies: !leftOut.studies };
    return announceExport(app.request('exportReport', order), onclose);
  }
</script>

<Dialog
  title="Export a report"
  action="Export…"
  disabled={title.trim() === ''}
  onaction={write}
  oncancel={onclose}
>
  <p class="muted">The pictures, scores, curves, verdicts and settings of every run that has ended.</p>
  <label class="labelled"><span>Title</span><input type="text" bind:value={title} /></label>
  <div class="labelled" role="group" aria-label="Contents">
    <span>Contents</span>
    {#each parts as [key, label] (key)}
      <Check {label} checked={!leftOut[key]} onchange={(on) => (leftOut[key] = !on)} />
    {/each}
  </div>
  <Choice
    label="Format"
    options={{ html: 'One web page that needs no other file (.html)', pdf: 'PDF document (.pdf)' }}
    value={extension}
    onchange={(chosen) => (extension = chosen)}
  />
</Dialog>

<style>
  div {
    max-height: 40vh;
    overflow-y: auto;
  }
</style>
