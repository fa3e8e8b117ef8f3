<script lang="ts">
  import type { StudyParameters } from '../../solvers/studies/parameters';
  import { call } from '../api';
  import Panel from '../inspector/Panel.svelte';
  import { seedOf, typedOnly } from './form';
  import Fields from './Fields.svelte';

  const { parameters }: { parameters: StudyParameters } = $props();

  let values = $state<Record<string, string | undefined>>({});
  let seed = $state<string>();
  let fault = $state<string>();
  let busy = $state(false);

  async function generate(): Promise<void> {
    busy = true;
    try {
      await call('generateDataset', { params: typedOnly(values, parameters), seed: seedOf(seed) });
    } catch (error) {
      fault = (error as Error).message;
    }
    busy = false;
  }
</script>

<Panel label="Generate a dataset" bind:fault onsubmit={generate}>
  <Fields title="Generate a dataset" {parameters} bind:values bind:seed />
  {#snippet footer()}<button class="button primary" disabled={busy}>Generate</button>{/snippet}
</Panel>
