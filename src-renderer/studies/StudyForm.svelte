<script lang="ts">
  import { untrack } from 'svelte';
  import type { Example, StudyInfo } from '../../solvers/studies/study';
  import type { StudyView } from '../../src-main/api/studies';
  import { call } from '../api';
  import Panel from '../inspector/Panel.svelte';
  import Check from '../share/Check.svelte';
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import Fields from './Fields.svelte';
  import { seedOf, type Typed, typedOnly } from './form';
  import { selection } from './selection.svelte';

  const { info, saved }: { info: StudyInfo; saved?: StudyView } = $props();

  const EXAMPLES: Record<Example, string> = {
    photographs: 'two small photographs',
    photograph: 'a photograph',
    matrix: 'a synthetic matrix',
    ratings: 'synthetic ratings',
    text: 'Newton’s Opticks',
  };

  const { takes, parameters } = $derived(info);
  const suitable = $derived(
    app.project.items.filter(
      ({ kind }) => takes && takes.what !== 'text' && (takes.kinds?.includes(kind) ?? true),
    ),
  );

  const first = untrack(() => saved);
  let values = $state<Typed>({ ...first?.params });
  let seed = $state(first?.seed ? String(first.seed) : undefined);
  /** A new study on the user's data starts with the dataset that is open. */
  let picked = $state(
    first?.items ??
      untrack(() =>
        suitable
          .filter(({ id }) => id === app.item?.id && info.group === 'On your own data')
          .map(({ id }) => id),
      ),
  );
  let withMasks = $state(first?.withMasks ?? true);
  let text = $state.raw(first?.text === undefined ? undefined : { id: first.id, name: first.text });
  let fault = $state<string>();
  let busy = $state(false);

  const items = $derived(picked.filter((id) => suitable.some((item) => item.id === id)));
  const hasMasks = $derived(
    Boolean(takes?.masks) &&
      suitable.some(
        ({ id, masks }) =>
          items.includes(id) && masks.some(({ role, count }) => role === 'test' && count > 0),
      ),
  );
  const isUnchanged = $derived(
    saved !== undefined &&
      JSON.stringify([
        typedOnly(values, parameters),
        Number(seed ?? 0),
        items,
        hasMasks && withMasks,
        text?.name,
      ]) ===
        JSON.stringify([
          typedOnly(saved.params, parameters),
          saved.seed,
          saved.items,
          saved.withMasks,
          saved.text,
        ]),
  );
  const resumes = $derived(isUnchanged && saved?.state === 'stopped');

  async function attempt(work: () => Promise<unknown>): Promise<void> {
    fault = undefined;
    busy = true;
    await work().catch((error: unknown) => (fault = (error as Error).message));
    busy = false;
  }

  const start = (replaced?: string): Promise<void> =>
    attempt(async () => {
      const order = {
        study: info.id,
        params: typedOnly(values, parameters),
        seed: seedOf(seed),
        items: [...items],
      };
      const id = await call('startStudy', {
        ...order,
        id: replaced,
        withMasks: hasMasks && withMasks,
        text: text?.id,
      });
      if (replaced) text &&= { ...text, id };
      selection.show({ type: 'saved', id });
    });

  function onsubmit(): Promise<void> {
    return saved && resumes ? attempt(() => call('resumeStudy', { id: saved.id })) : start(saved?.id);
  }

  async function chooseText(): Promise<void> {
    text = (await app.request('chooseStudyText')) ?? text;
  }
</script>

<Panel label="Study" bind:fault {onsubmit}>
  {#if takes}
    <section>
      <h2>{takes.what === 'text' ? 'Text' : 'Data'}</h2>
      {#if takes.what === 'text'}
        <span class="clip">{text?.name ?? `Example: ${EXAMPLES.text}`}</span>
        <div class="buttons">
          <button type="button" class="button" onclick={chooseText}>Choose a text…</button>
          {#if text}<button type="button" class="button" onclick={() => (text = undefined)}>
              Example
            </button>{/if}
        </div>
        {#if text}<p class="muted">The text is saved in the project.</p>{/if}
      {:else if takes.what === 'dataset'}
        <Choice
          label={takes.kinds?.length === 1 ? 'Photograph' : 'Dataset'}
          options={[
            ['', `Example: ${EXAMPLES[takes.example]}`],
            ...suitable.map(({ id, name }): [string, string] => [id, name]),
          ]}
          value={items.at(0) ?? ''}
          onchange={(id) => (picked = id ? [id] : [])}
        />
      {:else}
        {#each suitable as { id, name } (id)}
          <Check
            label={name}
            checked={items.includes(id)}
            onchange={(on) => (picked = on ? [...items, id] : items.filter((other) => other !== id))}
          />
        {/each}
        {#if hasMasks}<Check
            label="Also on their test masks"
            checked={withMasks}
            onchange={(on) => (withMasks = on)}
          />{/if}
        {#if items.length === 0}
          <p class="muted">
            {suitable.length > 0 ? 'With none ticked,' : 'Until you import datasets,'} it runs on {EXAMPLES[
              takes.example
            ]}.
          </p>
        {/if}
      {/if}
    </section>
  {/if}
  <!-- A matrix with gaps is there to be played with, so each edit is answered at once. -->
  <Fields
    {parameters}
    bind:values
    bind:seed
    oncell={saved && Object.values(parameters).some((one) => 'gaps' in one)
      ? () => start(saved.id)
      : undefined}
  />
  {#snippet footer()}
    <div class="buttons">
      {#if saved?.state === 'running'}
        <button type="button" class="button" onclick={() => app.request('stopStudy', { id: saved.id })}>
          Stop
        </button>
      {:else if saved && !isUnchanged}
        <button
          type="button"
          class="button"
          title="Keeps the present results as they are"
          disabled={busy}
          onclick={() => start()}
        >
          Run as new
        </button>
      {/if}
      <button class="button primary" disabled={busy || (isUnchanged && saved?.state === 'running')}>
        {resumes ? 'Resume' : 'Run'}
      </button>
    </div>
  {/snippet}
</Panel>

<style>
  .buttons {
    display: flex;
    gap: 6px;
  }

  .buttons > * {
    flex: 1;
  }
</style>
