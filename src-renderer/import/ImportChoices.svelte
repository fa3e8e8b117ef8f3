<script lang="ts">
  import type { Preview } from '../../src-main/formats/preview';
  import type { ReadOptions } from '../../src-main/formats/read-options';
  import Choice from '../ui/Choice.svelte';
  import { parseCodes, showCodes } from './codes';

  interface Props {
    preview: Preview;
    options: ReadOptions;
    onchange: (change: ReadOptions) => unknown;
  }

  const { preview, options, onchange }: Props = $props();

  const CHOICES = [
    ['layout', 'Layout', { table: 'Table', triplets: 'Triplets' }],
    [
      'separator',
      'Separator',
      { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', ' ': 'Spaces', '|': 'Bar', '::': '::' },
    ],
    ['decimal', 'Decimal mark', { '.': 'Point', ',': 'Comma' }],
    ['fourth', 'Fourth column', { weight: 'Weight', ignored: 'Ignored' }],
    ['duplicates', 'Repeated pairs', { first: 'The first', last: 'The last', mean: 'Their mean' }],
  ] as const;
  const ENCODINGS = [
    'utf-8',
    'utf-16le',
    'utf-16be',
    'windows-1252',
    'windows-1250',
    'windows-1251',
    'shift_jis',
  ];

  const chosen = $derived({ ...preview.chosen, ...options });
  const encoding = $derived(chosen.encoding?.toLowerCase());

  /** For a change after which the columns may be others. */
  const reshape = (change: ReadOptions): unknown => onchange({ ...change, roles: {}, columnMissing: {} });
</script>

<div class="choices">
  {#if preview.parts.length > 1}
    <Choice
      label="Sheet or variable"
      options={preview.parts.map(({ name, detail }) => [name, detail ? `${name} (${detail})` : name])}
      value={chosen.part}
      onchange={(part) => reshape({ part })}
    />
  {/if}
  {#each CHOICES as [name, label, names] (name)}
    {#if chosen[name] !== undefined}
      <Choice
        {label}
        options={names}
        value={chosen[name]}
        onchange={(value) =>
          (name === 'layout' || name === 'separator' ? reshape : onchange)({ [name]: value })}
      />
    {/if}
  {/each}
  {#if encoding}
    <Choice
      label="Encoding"
      options={[...new Set([...ENCODINGS, encoding])].map((name) => [
        name,
        name.replace(/utf.*|^./, (start) => start.toUpperCase()),
      ])}
      value={encoding}
      onchange={(name) => reshape({ encoding: name })}
    />
  {/if}
  {#if chosen.titleRows !== undefined}
    <label class="labelled">
      <span>Title rows</span>
      <input
        type="number"
        min="0"
        required
        value={chosen.titleRows}
        onchange={({ currentTarget: input }) =>
          input.reportValidity() && reshape({ titleRows: input.valueAsNumber })}
      />
    </label>
  {/if}
  {#if chosen.header !== undefined}
    <Choice
      label="Header"
      options={{ yes: 'Yes', no: 'No' }}
      value={chosen.header ? 'yes' : 'no'}
      onchange={(answer) => reshape({ header: answer === 'yes' })}
    />
  {/if}
  <label class="labelled codes">
    <span>Also missing</span>
    <input
      type="text"
      placeholder="such as 0; -999"
      value={showCodes(options.missing)}
      onchange={(event) => onchange({ missing: parseCodes(event.currentTarget.value, chosen.decimal) })}
    />
  </label>
</div>

<style>
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 10px;
  }

  input[type='number'] {
    width: 60px;
  }

  .codes {
    width: 140px;
  }
</style>
