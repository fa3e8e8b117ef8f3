<script lang="ts">
  import type { Output } from '../../solvers/problem/result';
  import type { ExportSubject } from '../../src-main/api/exports';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import Choice from '../ui/Choice.svelte';
  import ExportDialog from './ExportDialog.svelte';

  interface Props {
    item: ItemView;
    run: RunView;
    /** What Compare is showing. */
    output: Output;
    onclose: () => void;
  }

  const { item, run, output, onclose }: Props = $props();

  type Content = Output | 'factors' | 'history';
  const contents = $derived<Partial<Record<Content, string>>>({
    filled: 'The filled data: known entries are kept',
    estimate: 'The estimate: the model everywhere',
    ...(run.hasFactors ? { factors: 'The factors' } : {}),
    history: 'The history of its iterations',
  });

  let content = $derived<Content>(output);
  /** With real gaps, the mask was only a test, and guesses should not replace true values unasked. */
  let keepTruth = $derived(item.absent > 0);
  const subject = $derived<ExportSubject>(
    content === 'factors' || content === 'history'
      ? { type: content, run: run.id }
      : { type: 'result', run: run.id, output: content, keepTruth },
  );
</script>

<ExportDialog title="Export {run.name}" item={item.id} {subject} {onclose}>
  <Choice label="Contents" options={contents} value={content} onchange={(chosen) => (content = chosen)} />
  {#if content === 'filled' && run.mask?.role === 'test'}
    <Choice
      label="Where the test mask hid values"
      options={{ truth: 'The true values', guesses: 'The run’s guesses' }}
      value={keepTruth ? 'truth' : 'guesses'}
      onchange={(chosen) => (keepTruth = chosen === 'truth')}
    />
  {/if}
</ExportDialog>
