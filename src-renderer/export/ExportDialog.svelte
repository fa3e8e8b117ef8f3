<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ExportFormat, ExportSubject } from '../../src-main/api/exports';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import Dialog from '../ui/Dialog.svelte';

  interface Props {
    title: string;
    item: string;
    subject: ExportSubject;
    /** Runs when the user confirms, and may change the subject. With no answer, nothing is exported. */
    prepare?: (subject: ExportSubject) => Promise<ExportSubject | undefined>;
    disabled?: boolean;
    onclose: () => void;
    /** The choices that make up the subject. */
    children?: Snippet;
  }

  const { title, item, subject, prepare, disabled, onclose, children }: Props = $props();

  const DIALECTS = {
    same: 'Like the input',
    ',': 'For Excel, with a decimal point',
    ';': 'For Excel, with a decimal comma',
  };

  let formats = $state.raw<ExportFormat[]>([]);
  let wanted = $state<string>();
  let dialect = $state<keyof typeof DIALECTS>('same');
  const extension = $derived(
    (formats.find((format) => format.extension === wanted) ?? formats.at(0))?.extension,
  );
  const hasDialect = $derived(subject.type === 'result' && extension === 'csv');

  $effect(() => {
    void call('exportFormats', { item, subject }).then((offered) => (formats = offered));
  });

  async function write(): Promise<void> {
    if (extension === undefined) return;
    const order = { item, extension, excel: hasDialect && dialect !== 'same' ? dialect : undefined };
    const prepared = prepare ? prepare(subject) : Promise.resolve(subject);
    onclose();
    const ready = await prepared;
    const name = ready && (await app.request('export', { ...order, subject: ready }));
    if (name) app.announce(`Exported ${name}.`);
  }
</script>

<Dialog {title} action="Export…" {disabled} onaction={write} oncancel={onclose}>
  {@render children?.()}
  <Choice
    label="Format"
    options={formats.map((format) => [
      format.extension,
      format.extension ? `${format.name} (.${format.extension})` : format.name,
    ])}
    value={extension}
    onchange={(chosen) => (wanted = chosen)}
  />
  {#if hasDialect}
    <Choice
      label="Separator and numbers"
      options={DIALECTS}
      value={dialect}
      onchange={(chosen) => (dialect = chosen)}
    />
  {/if}
</Dialog>
