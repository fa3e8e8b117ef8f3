<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Parameter } from '../../solvers/methods/parameters';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Field from './Field.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const ROLES = [
    { value: 'test', label: 'Test' },
    { value: 'repair', label: 'Repair' },
  ] as const;
  const ROLE_HELP = {
    test: 'Hides true values, and scores runs against them.',
    repair: 'Covers bad values, so nothing is scored.',
  };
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

  let chosen = $state('auto');
  /** What has been typed for each method, kept while another is looked at. */
  const typed = $state<Record<string, Record<string, string>>>(
    Object.fromEntries(app.methods.map(({ id }) => [id, {}])),
  );
  let scale = $state<string>();
  let seed = $state('');
  let fault = $state<string>();

  const methods = $derived(app.methods.filter(({ accepts }) => accepts.includes(item.kind)));
  const method = $derived(methods.find(({ id }) => id === chosen) ?? methods[0]);
  const nothingToFill = $derived(item.absent === 0 && mask.count === 0);

  async function complete(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    fault = /^\d{0,9}$/.test(seed.trim())
      ? undefined
      : 'The seed must be a whole number of up to nine digits.';
    if (fault) return;
    const params = Object.fromEntries(
      Object.entries(typed[method.id]).filter(([, text]) => text.trim() !== ''),
    );
    const settings = {
      method: method.id,
      params,
      scale: scale === 'none' ? 'none' : 'auto',
      seed: Number(seed),
    } as const;
    await call('startRun', { item: item.id, mask: mask.id, settings }).catch((error: unknown) => {
      fault = (error as Error).message;
    });
  }
</script>

<form aria-label="Inspector" onsubmit={complete} oninput={() => (fault = undefined)}>
  <div class="scroll">
    <section>
      <h2>Mask</h2>
      <div class="line">
        <span class="clip">{mask.name}</span>
        <Segmented
          label="Role of the mask"
          options={ROLES}
          value={mask.role}
          onchange={(role) => app.request('setMaskRole', { item: item.id, mask: mask.id, role })}
        />
      </div>
      <p class="muted">{ROLE_HELP[mask.role]}</p>
    </section>
    <section>
      <h2>Method</h2>
      <select aria-label="Method" bind:value={() => method.id, (id) => (chosen = id)}>
        {#each methods as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
      <p class="muted">{method.summary}{method.citation ? ` (${method.citation})` : ''}</p>
    </section>
    <section class="fields">
      <h2>Parameters</h2>
      {#each Object.entries(method.parameters) as [name, parameter] (`${method.id}.${name}`)}
        <Field {parameter} bind:value={typed[method.id][name]} />
      {/each}
      <Field parameter={SCALE} bind:value={scale} />
      <Field parameter={SEED} bind:value={seed} />
    </section>
  </div>
  <footer>
    {#if fault}
      <p class="fault" role="alert">{fault}</p>
    {:else if nothingToFill}
      <p class="muted">Nothing is missing yet. Mask part of the data first.</p>
    {/if}
    <button class="button primary" disabled={nothingToFill}><Play size={14} />Complete</button>
  </footer>
</form>

<style>
  form {
    display: flex;
    flex-direction: column;
    width: clamp(252px, 19vw, 300px);
    border-left: 1px solid var(--line);
    background: var(--panel);
  }

  .scroll {
    flex: 1;
    overflow-y: auto;
  }

  section,
  footer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 13px 14px;
  }

  section + section,
  footer {
    border-top: 1px solid var(--line);
  }

  .fields {
    gap: 10px;
  }

  .line {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
  }

  p {
    font-size: 12px;
  }

  .fault {
    color: var(--danger);
    overflow-wrap: anywhere;
  }

  footer button {
    height: 34px;
  }
</style>
