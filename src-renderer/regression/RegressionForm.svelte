<script lang="ts">
  import { onMount } from 'svelte';
  import type { Parameters } from '../../solvers/methods/parameters';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import Field from '../inspector/Field.svelte';
  import Panel from '../inspector/Panel.svelte';
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import Pager from '../ui/Pager.svelte';
  import Segmented from '../ui/Segmented.svelte';

  const { item }: { item: ItemView } = $props();

  const ROLES = [
    { value: 'x', label: 'x' },
    { value: 'y', label: 'y' },
    { value: 'z', label: 'z' },
    { value: 'none', label: '–', hint: 'Leave out' },
  ] as const;
  type Role = (typeof ROLES)[number]['value'];
  const PAGE = 100;

  let parameters = $state.raw<Parameters>({});
  let typed = $state<Record<string, string>>({});
  /** The table whose columns have roles: this dataset, or for an array the one that holds z. */
  let table = $state<string>();
  let columns = $state<{ name: string; role: Role; group: number | null }[]>([]);
  let first = $state(0);
  let fault = $state<string>();

  const isTable = $derived(item.kind === 'table');
  const tables = $derived(
    app.project.items.filter(({ kind, shape }) => kind === 'table' && shape[0] === item.shape[0]),
  );
  const having = (role: Role): number[] =>
    columns.flatMap((column, index) => (column.role === role ? index : []));
  const isLasso = $derived(having('y').length === 0);

  onMount(async () => {
    const setup = (await call('regression', { item: item.id }))?.setup;
    typed = Object.fromEntries(
      Object.entries(setup?.params ?? {}).map(([name, value]) => [name, String(value)]),
    );
    parameters = await call('regressionParameters');
    const chosen = isTable ? item : (tables.find(({ id }) => id === setup?.zItem) ?? tables.at(0));
    if (chosen) await useTable(chosen.id);
    if (!setup) return;
    const { x, y, z, groups } = setup.roles;
    for (const [index, column] of columns.entries()) {
      column.role = index === z ? 'z' : x.includes(index) ? 'x' : y.includes(index) ? 'y' : 'none';
      column.group = groups?.[x.indexOf(index)] ?? null;
    }
  });

  async function useTable(id: string): Promise<void> {
    const names = await call('columns', { item: id });
    table = id;
    const rest = isTable ? 'x' : 'none';
    columns = names.map((name, index) => ({
      name,
      role: index === names.length - 1 ? 'z' : rest,
      group: null,
    }));
  }

  function setRole(index: number, role: Role): void {
    if (role === 'z') for (const other of having('z')) columns[other].role = 'none';
    columns[index].role = role;
    fault = undefined;
  }

  async function fit(): Promise<void> {
    const [x, y, z] = [having('x'), having('y'), having('z').at(0)];
    if (z === undefined || (isTable && x.length === 0)) {
      fault = 'One column must be z, and at least one must be x.';
      return;
    }
    const given = x.map((index) => columns[index].group);
    let next = given.reduce((most: number, group) => Math.max(most, group ?? 0), 0);
    const groups =
      isLasso && given.some((group) => group !== null) ? given.map((group) => group ?? ++next) : undefined;
    const params = Object.fromEntries(Object.entries(typed).filter(([, text]) => text.trim() !== ''));
    const setup = { roles: { x, y, z, groups }, zItem: isTable ? undefined : table, params, seed: 0 };
    await call('regress', { item: item.id, setup }).catch(
      (error: unknown) => (fault = (error as Error).message),
    );
  }
</script>

<Panel label="Regression" onsubmit={fit} bind:fault>
  <section>
    <h2>Roles</h2>
    {#if isTable}
      <p class="muted">
        z ≈ xᵀWy. With no y it is the Lasso, and columns given the same group number enter together.
      </p>
      {#each columns.slice(first, first + PAGE) as column, index (first + index)}
        <div class="column">
          <span class="clip spacer" title={column.name}>{column.name}</span>
          {#if isLasso && column.role === 'x'}
            <input
              type="number"
              min="0"
              aria-label="Group of {column.name}"
              title="Group"
              placeholder="#"
              bind:value={column.group}
            />
          {/if}
          <Segmented
            label="Role of {column.name}"
            options={ROLES}
            value={column.role}
            onchange={(role) => setRole(first + index, role)}
          />
        </div>
      {/each}
      <Pager {first} size={PAGE} count={columns.length} onchange={(to) => (first = to)} />
    {:else if tables.length > 0}
      <Choice
        label="Table that holds z"
        options={tables.map(({ id, name }) => [id, name])}
        value={table}
        onchange={useTable}
      />
      <Choice
        label="Column"
        options={columns.map(({ name }, index) => [String(index), name])}
        value={String(having('z').at(0))}
        onchange={(index) => setRole(Number(index), 'z')}
      />
    {:else}
      <p class="muted">Import a table of {item.shape[0]} rows, with z as one of its columns.</p>
    {/if}
  </section>
  <section class="fields">
    <h2>Parameters</h2>
    {#each Object.entries(parameters) as [name, parameter] (name)}<Field
        {parameter}
        bind:value={typed[name]}
      />{/each}
  </section>
  {#snippet footer()}
    {#if item.fitting}
      <button type="button" class="button" onclick={() => app.request('stopRegression', { item: item.id })}>
        Stop
      </button>
    {:else}
      <button class="button primary" disabled={columns.length === 0}>Fit</button>
    {/if}
  {/snippet}
</Panel>

<style>
  .column {
    display: flex;
    gap: 4px;
    align-items: center;
    font-size: 12px;
  }

  .column :global(button) {
    padding: 0 6px;
  }

  .column input {
    width: 26px;
    padding: 0;
    text-align: center;
  }
</style>
