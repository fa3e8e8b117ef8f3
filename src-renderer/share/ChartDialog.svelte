<script lang="ts" module>
  const PIXELS_IN = { mm: 96 / 25.4, in: 96, px: 1 };
  const SIZES = { column: [85, 64], page: [170, 90], slide: [240, 135] };

  interface Sheet {
    width: number;
    height: number;
    unit: keyof typeof PIXELS_IN;
    dpi: number;
    extension: 'png' | 'svg' | 'csv';
  }

  /** In CSS pixels. It is kept from one chart to the next, so that a paper's figures match. */
  const sheet = $state<Sheet>({
    width: SIZES.page[0] * PIXELS_IN.mm,
    height: SIZES.page[1] * PIXELS_IN.mm,
    unit: 'mm',
    dpi: 300,
    extension: 'png',
  });
</script>

<script lang="ts">
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatShape } from '../ui/format';
  import { latestOnly } from '../ui/latest';
  import type { Plot } from './chart-figure';
  import NumberField from './NumberField.svelte';
  import Proof from './Proof.svelte';
  import { announceExport } from './written';

  const { plot, onclose }: { plot: Plot; onclose: () => void } = $props();

  const SIDES = { width: 'Width', height: 'Height' } as const;
  const [SMALLEST, LARGEST] = [120, 4000];

  let title = $state('');
  let xLabel = $derived(plot.x.label);
  let yLabel = $derived(plot.y.label);
  let drawing = $state.raw<{ svg: string; width: number; height: number }>();

  const perUnit = $derived(PIXELS_IN[sheet.unit]);
  /** Sizes in pixels are those of the file itself. */
  const dpi = $derived(sheet.unit === 'px' ? 96 : sheet.dpi);
  const order = $derived({
    chart: { title, panels: [{ ...plot, x: { ...plot.x, label: xLabel }, y: { ...plot.y, label: yLabel } }] },
    width: sheet.width,
    height: sheet.height,
  });
  const preset = $derived(
    Object.entries(SIZES).find(
      ([, size]) =>
        size.join() === [sheet.width, sheet.height].map((side) => Math.round(side / PIXELS_IN.mm)).join(),
    )?.[0] ?? 'own',
  );

  const inTurn = latestOnly();
  $effect(() => {
    const wanted = order;
    void inTurn(async () => void (drawing = { ...wanted, svg: await call('previewChart', wanted) }));
  });

  function choosePreset(name: string): void {
    if (name in SIZES)
      [sheet.width, sheet.height] = SIZES[name as keyof typeof SIZES].map((side) => side * PIXELS_IN.mm);
  }

  const write = (): Promise<void> =>
    announceExport(app.request('exportChart', { ...order, dpi, extension: sheet.extension }), onclose);
</script>

<Dialog title="Export chart" large action="Export…" onaction={write} oncancel={onclose}>
  <Proof {drawing}>
    <Choice
      label="Format"
      options={{ png: 'PNG picture', svg: 'SVG drawing', csv: 'Its numbers, as CSV' }}
      value={sheet.extension}
      onchange={(chosen) => (sheet.extension = chosen)}
    />
    {#if sheet.extension !== 'csv'}
      <Choice
        label="Size"
        options={{
          column: 'One column of a paper',
          page: 'The width of a page',
          slide: 'A slide',
          ...(preset === 'own' && { own: 'As typed below' }),
        }}
        value={preset}
        onchange={choosePreset}
      />
      {#each ['width', 'height'] as const as side (side)}
        <div class="half">
          <NumberField
            label={SIDES[side]}
            value={Number((sheet[side] / perUnit).toFixed(sheet.unit === 'px' ? 0 : 2))}
            min={Math.ceil((100 * SMALLEST) / perUnit) / 100}
            max={Math.floor(LARGEST / perUnit)}
            whole={sheet.unit === 'px'}
            onchange={(length) => (sheet[side] = length * perUnit)}
          />
        </div>
      {/each}
      <div class="half">
        <Choice
          label="Unit"
          options={{ mm: 'mm', in: 'inches', px: 'pixels' }}
          value={sheet.unit}
          onchange={(chosen) => (sheet.unit = chosen)}
        />
      </div>
      {#if sheet.extension === 'png' && sheet.unit !== 'px'}
        <div class="half">
          <NumberField
            label="Dots per inch"
            value={sheet.dpi}
            min={48}
            max={1200}
            whole
            onchange={(chosen) => (sheet.dpi = chosen)}
          />
        </div>
      {/if}
      <label class="labelled">
        <span>Title</span><input type="text" placeholder="None" bind:value={title} />
      </label>
    {/if}
    <label class="labelled"><span>Horizontal axis</span><input type="text" bind:value={xLabel} /></label>
    <label class="labelled"><span>Vertical axis</span><input type="text" bind:value={yLabel} /></label>
  </Proof>
  {#snippet status()}
    {#if sheet.extension === 'png'}
      <span class="muted">
        {formatShape([sheet.width, sheet.height].map((side) => Math.round((side * dpi) / 96)))} pixels
      </span>
    {/if}
  {/snippet}
</Dialog>
