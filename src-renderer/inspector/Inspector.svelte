<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FileInput from '@lucide/svelte/icons/file-input';
  import Play from '@lucide/svelte/icons/play';
  import type { Parameter } from '../../solvers/methods/parameters';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import ExportDialog from '../export/ExportDialog.svelte';
  import Attachments from './Attachments.svelte';
  import Field from './Field.svelte';
  import Panel from './Panel.svelte';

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
  let exporting = $state(false);

  const methods = $derived(
    app.methods.filter(({ accepts, weighted }) => accepts.includes(item.kind) && (weighted || !item.weights)),
  );
  const method = $derived(methods.find(({ id }) => id === chosen) ?? methods[0]);
  const families = $derived(new Set(methods.map(({ family }) => family)));
  const nothingToFill = $derived(item.absent === 0 && mask.count === 0);
  /** These only fill gaps. The others also denoise. */
  const idle = $derived(nothingToFill && !item.weights && ['Automatic', 'Baselines'].includes(method.family));

  async function complete(): Promise<void> {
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

<Panel label="Inspector" onsubmit={complete} bind:fault>
  <section>
    <div class="line heading">
      <h2 class="spacer">Mask</h2>
      <IconButton
        icon={FileInput}
        label="Import a mask"
        onclick={() => app.request('attach', { item: item.id, what: 'mask' })}
      />
      <IconButton
        icon={Download}
        label="Export the mask"
        disabled={mask.count === 0}
        onclick={() => (exporting = true)}
      />
    </div>
    <div class="line">
      <span class="clip">{mask.name}</span>
      <Segmented
        label="Role of the mask"
        options={ROLES}
        value={mask.role}
        onchange={(role) => app.request('setMaskRole', { item: item.id, mask: mask.id, role })}
      />
    </div>
    <p class="muted">{item.truth ? 'Runs are scored against the truth file.' : ROLE_HELP[mask.role]}</p>
  </section>
  <section><Attachments {item} /></section>
  <section>
    <h2>Method</h2>
    <select aria-label="Method" bind:value={() => method.id, (id) => (chosen = id)}>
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
      <Field {parameter} bind:value={typed[method.id][name]} />
    {/each}
    <Field parameter={SCALE} bind:value={scale} />
    <Field parameter={SEED} bind:value={seed} />
  </section>
  {#snippet footer()}
    {#if nothingToFill && !fault}
      <p class="muted">
        {idle
          ? 'Nothing is missing. Mask part of the data, or choose a low-rank method to denoise it.'
          : 'Nothing is missing, so only the estimate will differ from the data.'}
      </p>
    {/if}
    <button class="button primary" disabled={idle}><Play size={14} />Complete</button>
  {/snippet}
</Panel>

{#if exporting}
  <ExportDialog
    title="Export {mask.name}"
    item={item.id}
    subject={{ type: 'mask', mask: mask.id }}
    onclose={() => (exporting = false)}
  >
    <p class="muted">Hidden entries are written as white, or 1.</p>
  </ExportDialog>
{/if}

<style>
  .line {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
  }

  .heading {
    gap: 0;
    margin: -6px -6px -4px 0;
  }
</style>
