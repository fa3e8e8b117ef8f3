<script lang="ts">
  import type { Output } from '../../solvers/problem/result';
  import type { Variant } from '../../solvers/trust/variants';
  import type { ExportSubject } from '../../src-main/api/exports';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import Options from '../share/Options.svelte';
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import { formatCount } from '../ui/format';
  import ExportDialog from './ExportDialog.svelte';
  import VariantChoice from './VariantChoice.svelte';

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
  let chosenContent = $state<Content>();
  const content = $derived(chosenContent ?? output);

  let chosenVariant = $state.raw<Variant>();
  const hasVariants = $derived(content === 'filled' && run.verdict !== undefined);
  const variant = $derived(hasVariants ? chosenVariant : undefined);

  type Fit = 'refit' | 'truth' | 'guesses';
  const fits = $derived.by(() => {
    const offered: [Fit, string, string][] = [];
    if (run.mask?.role !== 'test' || content === 'history') return offered;
    if (run.refittable)
      offered.push([
        'refit',
        'Refit on all known entries first',
        'The same settings, with the values that the test hid. Recommended.',
      ]);
    // A run's errors hold for the entries that it knew, so a variant cannot have others put back.
    if (content === 'filled' && !variant && item.absent + Number(run.refittable) > 0)
      offered.push([
        'truth',
        'This run, with the true values put back',
        'The gaps are filled by a fit that never saw them.',
      ]);
    offered.push([
      'guesses',
      'This run, as tested',
      'Its guesses stand in place of the true values that the test hid.',
    ]);
    return offered;
  });
  let chosenFit = $state<Fit>();
  const fit = $derived((fits.find(([value]) => value === chosenFit) ?? fits.at(0))?.[0]);

  let pairs = $state.raw<{ name: string; count: number }>();
  let onlyPairs = $state(false);

  const subject = $derived<ExportSubject>(
    content === 'factors' || content === 'history'
      ? { type: content, run: run.id }
      : {
          type: 'result',
          run: run.id,
          output: content,
          keepTruth: fit === 'truth',
          pairs: onlyPairs && pairs !== undefined,
          variant,
        },
  );

  async function choosePairs(): Promise<void> {
    pairs = (await app.request('choosePairs', { item: item.id })) ?? pairs;
  }

  async function refit(tested: ExportSubject): Promise<ExportSubject | undefined> {
    const refitted = await app.request('refitRun', { item: item.id, run: run.id });
    return refitted !== undefined && 'run' in tested ? { ...tested, run: refitted } : undefined;
  }
</script>

<ExportDialog
  title="Export {run.name}"
  item={item.id}
  {subject}
  prepare={fit === 'refit' ? refit : undefined}
  disabled={subject.type === 'result' && onlyPairs && !pairs}
  {onclose}
>
  {#if fits.length > 1}
    <Options
      label="This run was a test"
      options={fits}
      value={fit}
      onchange={(chosen) => (chosenFit = chosen)}
    />
  {:else if fit}
    <p class="callout">
      This run was a test: its guesses stand in place of the true values that were hidden.
    </p>
  {/if}
  <Choice
    label="Contents"
    options={contents}
    value={content}
    onchange={(chosen) => (chosenContent = chosen)}
  />
  {#if hasVariants}
    <VariantChoice
      {variant}
      canBlank={item.look.paint === 'heat'}
      onchange={(chosen) => (chosenVariant = chosen)}
    />
  {/if}
  {#if subject.type === 'result' && item.kind === 'ratings'}
    <Choice
      label="Entries"
      options={{
        all: `All ${formatCount(item.present + item.absent)}`,
        pairs: 'Only the pairs listed in a file',
      }}
      value={onlyPairs ? 'pairs' : 'all'}
      onchange={(chosen) => (onlyPairs = chosen === 'pairs')}
    />
    {#if onlyPairs}
      <div class="pairs">
        <button class="button" onclick={choosePairs}>Choose pairs…</button>
        <span class="muted clip">
          {pairs ? `${formatCount(pairs.count)} in ${pairs.name}` : 'A row id and a column id on each line'}
        </span>
      </div>
    {/if}
  {/if}
</ExportDialog>

<style>
  .pairs {
    display: flex;
    gap: 10px;
    align-items: center;
  }
</style>
