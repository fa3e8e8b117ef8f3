<script lang="ts">
  import type { Preview } from '../../src-main/formats/preview';
  import type { ReadOptions, Role } from '../../src-main/formats/read-options';
  import { capitalise, formatShare } from '../ui/format';
  import Pager from '../ui/Pager.svelte';
  import { parseCodes, showCodes } from './codes';

  interface Props {
    preview: Preview;
    options: ReadOptions;
    onchange: (change: ReadOptions) => unknown;
  }

  const { preview, options, onchange }: Props = $props();

  const ROLES: Record<Role, string> = {
    number: 'Fitted, and its gaps are filled',
    category: 'Informs Auto, which fills its gaps with one of its levels',
    label: 'Comes back in the export as it is',
    ignored: 'Left out of the fit and the export',
  };
  const PAGE = 100;

  let wanted = $state(0);
  const first = $derived(wanted < preview.columns.length ? wanted : 0);
  const columns = $derived(preview.columns.slice(first, first + PAGE));
  const isTable = $derived(preview.chosen.layout !== 'triplets');
  const isFitted = (role: string): boolean => role === 'number' || role === 'value';

  function setCodes(key: string, text: string): void {
    onchange({
      columnMissing: { ...options.columnMissing, [key]: parseCodes(text, preview.chosen.decimal) },
    });
  }
</script>

<div class="scroll">
  <table aria-label="Preview">
    <thead>
      <tr>
        {#each columns as { key, name, role, missingShare } (key)}
          <th>
            <div class="clip name" title={name}>{name || '\u00a0'}</div>
            {#if isTable}
              <select
                aria-label="Role of {name}"
                title={ROLES[role as Role]}
                value={role}
                onchange={(event) =>
                  onchange({ roles: { ...options.roles, [key]: event.currentTarget.value as Role } })}
              >
                {#each Object.entries(ROLES) as [option, meaning] (option)}<option
                    value={option}
                    title={meaning}
                  >
                    {capitalise(option)}
                  </option>{/each}
              </select>
              <input
                type="text"
                aria-label="Missing codes of {name}"
                placeholder="Missing codes"
                class={{ unused: !isFitted(role) && role !== 'category' }}
                value={showCodes(options.columnMissing?.[key])}
                onchange={(event) => setCodes(key, event.currentTarget.value)}
              />
              <div
                class={[
                  'share',
                  { gaps: missingShare, unused: !isFitted(role) || missingShare === undefined },
                ]}
              >
                {formatShare(missingShare ?? 0, 1)} missing
              </div>
            {:else}
              <div class="muted">{capitalise(role)}</div>
            {/if}
          </th>
        {/each}
        <td class="rest"></td>
      </tr>
    </thead>
    <tbody>
      {#each preview.rows as cells, row (row)}
        <tr>
          {#each columns as { key, role }, col (key)}
            <td class={['clip', isFitted(role) ? 'number' : 'muted', { ignored: role === 'ignored' }]}>
              {cells[first + col]}
            </td>
          {/each}
          <td class="rest"></td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>
<Pager {first} size={PAGE} count={preview.columns.length} onchange={(to) => (wanted = to)} />

<style>
  .scroll {
    flex: 1;
    min-height: 0;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  table {
    width: 100%;
    border-spacing: 0;
    font-size: 12px;
  }

  th,
  td {
    min-width: 112px;
    max-width: 112px;
    padding: 3px 7px;
    border-right: 1px solid var(--line);
    text-align: left;
  }

  thead > tr > * {
    position: sticky;
    top: 0;
    z-index: 1;
    padding-block: 6px 4px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    font-weight: 400;
  }

  .rest {
    width: 100%;
    min-width: 0;
    padding: 0;
    border-right: 0;
  }

  .name {
    font-weight: 600;
  }

  th :is(select, input) {
    display: block;
    width: 100%;
    height: 24px;
    margin-top: 4px;
    padding: 0 4px;
  }

  .unused {
    visibility: hidden;
  }

  .share {
    margin-top: 3px;
    color: var(--muted);
    font-size: 11.5px;
  }

  .gaps {
    color: var(--accent);
  }

  .number {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .ignored {
    opacity: 0.5;
    text-decoration: line-through;
  }
</style>
