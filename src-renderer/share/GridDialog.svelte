<script lang="ts">
  import type { Point } from '../../solvers/problem/masks';
  import type { Output } from '../../solvers/problem/result';
  import type { Argument } from '../../src-main/api/contract';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView } from '../../src-main/api/views';
  import type { Preview } from '../../src-main/share/grid';
  import { call } from '../api';
  import { app } from '../state.svelte';
  import Choice from '../ui/Choice.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatShape } from '../ui/format';
  import { latestOnly } from '../ui/latest';
  import type { Viewport } from '../viewer/viewport.svelte';
  import Check from './Check.svelte';
  import NumberField from './NumberField.svelte';
  import Proof from './Proof.svelte';
  import { announceExport } from './written';

  interface Props {
    item: ItemView;
    /** Those that Compare shows. */
    runs: RunView[];
    output: Output;
    viewport: Viewport;
    onclose: () => void;
  }

  const { item, runs, output, viewport, onclose }: Props = $props();
  type Order = Argument<'previewGrid'>;

  /** Smaller data is enlarged by a whole number, to leave room for its labels. */
  const LEGIBLE = 160;

  let ticked = $state<Record<string, boolean | undefined>>({});
  let scores = $state(true);
  let chosenColumns = $state<number>();
  let zoom = $derived(Math.min(64, Math.ceil(LEGIBLE / Math.max(viewport.cells.x, viewport.cells.y))));
  let place = $state<'none' | 'below' | 'corner'>('below');
  let magnification = $state(4);
  /** The inset starts on whatever the panes have in their middle. */
  let middle = $derived<Point>(viewport.toCell({ x: viewport.width / 2, y: viewport.height / 2 }));
  let extension = $state<'png' | 'svg'>('png');
  let preview = $state.raw<Preview>();

  const offered = $derived.by(() => {
    const ended = item.runs.filter(({ state }) => state === 'done');
    const results = ended.map(({ id, name }) => ({
      key: id,
      name,
      show: output,
      run: id,
      usual: runs.some((run) => run.id === id),
    }));
    const first = ended.find((_, k) => ticked[results[k].key] ?? results[k].usual) ?? ended[0];
    return [
      {
        key: 'original',
        name: 'Original',
        show: 'original' as const,
        run: first.id,
        usual: first.mask !== undefined,
      },
      { key: 'input', name: 'Input', show: 'input' as const, run: first.id, usual: true },
      ...results,
    ].map((cell) => ({ ...cell, included: ticked[cell.key] ?? cell.usual }));
  });
  const cells = $derived(offered.filter(({ included }) => included).map(({ show, run }) => ({ show, run })));
  const columns = $derived(
    chosenColumns ??
      (cells.length <= 4 ? Math.max(1, cells.length) : Math.ceil(cells.length / Math.ceil(cells.length / 4))),
  );
  const order = $derived<Order>({
    item: item.id,
    cells,
    scores,
    layout: {
      columns,
      zoom,
      axes: viewport.axes,
      slice: viewport.slice,
      inset: place === 'none' ? undefined : { ...middle, magnification, place },
    },
  });

  const inTurn = latestOnly();
  $effect(() => {
    const wanted = order;
    void inTurn(
      async () => void (preview = wanted.cells.length > 0 ? await call('previewGrid', wanted) : undefined),
    );
  });

  function pick(across: number, down: number): void {
    if (!preview) return;
    const [x, y] = [across * preview.width, down * preview.height];
    const box = preview.boxes.find(
      (one) => x >= one.x && x < one.x + one.width && y >= one.y && y < one.y + one.height,
    );
    if (box) middle = { x: (x - box.x) / zoom, y: (y - box.y) / zoom };
  }

  const write = (): Promise<void> =>
    announceExport(app.request('exportGrid', { ...order, extension }), onclose);
</script>

<Dialog
  title="Export figure"
  subtitle={item.name}
  large
  action="Export…"
  disabled={cells.length === 0}
  onaction={write}
  oncancel={onclose}
>
  <Proof drawing={preview} onpick={place === 'none' ? undefined : pick}>
    <div class="labelled" role="group" aria-label="Pictures">
      <span>Pictures</span>
      {#each offered as { key, name, included } (key)}
        <Check label={name} checked={included} onchange={(on) => (ticked[key] = on)} />
      {/each}
    </div>
    <div class="half">
      <NumberField
        label="In a row"
        value={columns}
        min={1}
        max={60}
        whole
        onchange={(count) => (chosenColumns = count)}
      />
    </div>
    <div class="half">
      <NumberField
        label="Pixels per entry"
        value={zoom}
        min={1}
        max={64}
        whole
        onchange={(count) => (zoom = count)}
      />
    </div>
    <div class="half">
      <Choice
        label="Zoom inset"
        options={{ below: 'Below', corner: 'In a corner', none: 'None' }}
        value={place}
        onchange={(chosen) => (place = chosen)}
      />
    </div>
    {#if place !== 'none'}
      <div class="half">
        <NumberField
          label="Magnification"
          value={magnification}
          min={2}
          max={32}
          whole
          onchange={(times) => (magnification = times)}
        />
      </div>
      {#each [['x', 'Inset’s column'], ['y', 'Inset’s row']] as const as [axis, label] (axis)}
        <div class="half">
          <NumberField
            {label}
            value={Math.max(1, Math.round(middle[axis]))}
            min={1}
            max={viewport.cells[axis]}
            whole
            onchange={(at) => (middle = { ...middle, [axis]: at })}
          />
        </div>
      {/each}
    {/if}
    <Check label="Scores under the names" checked={scores} onchange={(on) => (scores = on)} />
    <Choice
      label="Format"
      options={{ png: 'PNG picture', svg: 'SVG, with text that can be edited' }}
      value={extension}
      onchange={(chosen) => (extension = chosen)}
    />
  </Proof>
  {#snippet status()}
    <span class="muted">
      {#if preview}
        {formatShape([preview.width, preview.height])} pixels.
        {place === 'none' ? '' : 'Click a picture to move the inset.'}
      {:else if cells.length === 0}
        Choose at least one picture.
      {/if}
    </span>
  {/snippet}
</Dialog>
