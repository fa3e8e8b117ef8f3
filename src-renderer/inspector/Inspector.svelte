<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { onMount, tick } from 'svelte';
  import type { Parameter } from '../../solvers/methods/parameters';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { call } from '../api';
  import { stageOf } from '../compare/stage.svelte';
  import MaskSection from '../data/MaskSection.svelte';
  import { app } from '../state.svelte';
  import Attachments from './Attachments.svelte';
  import Field from './Field.svelte';
  import { form } from './form.svelte';
  import Panel from './Panel.svelte';
  import Switch from './Switch.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const SCALE: Parameter = {
    type: 'choice',
    label: 'Scaling',
    options: ['auto', 'none'],
    default: 'auto',
    help: 'Auto centres and scales the values; none solves on them as they are.',
  };
  const SEED: Parameter = {
    type: 'integer',
    label: 'Seed',
    min: 0,
    default: 0,
    help: 'The same seed gives the same result.',
  };
  const TIME_LIMIT: Parameter = {
    type: 'number',
    label: 'Time limit',
    unit: 's',
    min: 0,
    default: null,
    help: 'Stops with the fit so far. Comparing all gives each method 60 s unless this is set.',
  };

  let fault = $state<string>();
  let methodSection: HTMLElement;

  const methods = $derived(
    app.methods.filter(({ accepts, weighted }) => accepts.includes(item.kind) && (weighted || !item.weights)),
  );
  const method = $derived(methods.find(({ id }) => id === form.method) ?? methods[0]);
  const families = $derived(new Set(methods.map(({ family }) => family)));
  const nothingToFill = $derived(item.absent === 0 && mask.applied === 0);
  /** These only fill gaps. The others also denoise. */
  const idle = $derived(nothingToFill && !item.weights && ['Automatic', 'Baselines'].includes(method.family));
  const isTested = $derived(item.truth !== undefined || (mask.role === 'test' && mask.count > 0));
  const on = $derived({ item: item.id, mask: mask.id });

  onMount(() => void call('prepareRuns'));

  $effect(() => {
    if (form.copies === 0) return;
    void tick().then(() => {
      methodSection.scrollIntoView();
      methodSection.nextElementSibling?.querySelector<HTMLElement>('input, select')?.focus();
    });
  });

  async function start(work: () => Promise<unknown>): Promise<void> {
    fault = undefined;
    form.copies = 0;
    try {
      await work();
    } catch (error) {
      fault = (error as Error).message;
    }
  }

  const complete = (): Promise<void> =>
    start(() => {
      const params = form.paramsOf(method.id, Object.keys(method.parameters));
      return call('startRun', { ...on, settings: { ...form.common(), method: method.id, params } });
    });
  const compareAll = (): Promise<void> =>
    start(() => {
      stageOf(item).sort = { key: item.kind === 'picture' ? 'psnr' : 'rmse', reversed: false };
      return call('compareAll', { ...on, settings: form.common() });
    });
</script>

<Panel label="Inspector" onsubmit={complete} bind:fault>
  <MaskSection {item} {mask} />
  <section><Attachments {item} /></section>
  <section bind:this={methodSection}>
    <h2>Method</h2>
    <select aria-label="Method" bind:value={() => method.id, (id) => (form.method = id)}>
      {#each families as family (family)}<optgroup label={family}>
          {#each methods.filter((other) => other.family === family) as { id, name } (id)}<option value={id}>
              {name}
            </option>{/each}
        </optgroup>{/each}
    </select>
    <p class="muted">{method.summary}{method.citation ? ` (${method.citation})` : ''}</p>
  </section>
  <section class="fields">
    <h2>Parameters</h2>
    {#each Object.entries(method.parameters) as [name, parameter] (`${method.id}.${name}`)}
      <Field {parameter} bind:value={form.typed[`${method.id}.${name}`]} />
    {/each}
    <Field parameter={SCALE} bind:value={form.scale} />
    {#if item.kind === 'table' || item.kind === 'tensor'}
      <Switch
        label="Allow fractions and negatives"
        help="Otherwise, values that are all whole or never negative stay so."
        bind:checked={form.freeValues}
      />
    {/if}
    <Field parameter={SEED} bind:value={form.seed} />
  </section>
  <section class="fields">
    <h2>Running</h2>
    <Switch
      label="Judge the result"
      help="Says whether to trust it, at the cost of another fit. Auto always does."
      bind:checked={form.trust}
    />
    <Field parameter={TIME_LIMIT} blank="none" bind:value={form.timeLimit} />
    <Switch
      label="One run at a time"
      help="Runs wait their turn, so that their times can be compared."
      bind:checked={
        () => app.project.runs.oneAtATime, (oneAtATime) => void app.request('queueRuns', { oneAtATime })
      }
    />
  </section>
  {#snippet footer()}
    {#if form.copies > 0 && !fault}
      <p class="muted">These are that run’s settings. Change them, then press Complete.</p>
    {:else if nothingToFill && !fault}
      <p class="muted">
        {idle
          ? 'Nothing is missing. Mask part of the data, or choose a low-rank method to denoise it.'
          : 'Nothing is missing, so only the estimate will differ from the data.'}
      </p>
    {/if}
    <button class="button primary" disabled={idle}><Play size={14} />Complete</button>
    <button
      type="button"
      class="button all"
      title="Runs each with its defaults, and scores it on {isTested
        ? (item.truth?.name ?? mask.name)
        : 'a fifth of the entries, hidden at random'}"
      onclick={compareAll}
    >
      Compare all suitable methods
    </button>
  {/snippet}
</Panel>

<style>
  .button.all {
    height: 28px;
  }
</style>
