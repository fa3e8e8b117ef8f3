<script lang="ts">
  import Diff from '@lucide/svelte/icons/diff';
  import Flame from '@lucide/svelte/icons/flame';
  import Grid from '@lucide/svelte/icons/layout-grid';
  import Settings from '@lucide/svelte/icons/settings-2';
  import Split from '@lucide/svelte/icons/square-axis-vertical';
  import { untrack } from 'svelte';
  import type { RunView } from '../../src-main/api/runs';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import type { Legend, Ramp } from '../../src-main/display/colours';
  import ExportGrid from '../share/ExportGrid.svelte';
  import { isPlainKey } from '../shortcuts';
  import Popover from '../ui/Popover.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Key from '../viewer/Key.svelte';
  import Probe from '../viewer/Probe.svelte';
  import ViewControls from '../viewer/ViewControls.svelte';
  import { viewportOf } from '../viewer/viewport.svelte';
  import Dock from './Dock.svelte';
  import NoRuns from './NoRuns.svelte';
  import Panes from './Panes.svelte';
  import { keyOf, stageOf, type Subject } from './stage.svelte';
  import type { Scene } from './SubjectPane.svelte';
  import { Timeline } from './timeline.svelte';
  import Wipe from './Wipe.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const MODES = [
    { value: 'panes', label: 'Side by side', icon: Grid, hint: 'Side by side, moving together' },
    { value: 'wipe', label: 'Wipe', icon: Split, hint: 'Wipe between two results' },
    { value: 'error', label: 'Error maps', icon: Flame, hint: 'Error maps, on one colour scale' },
    { value: 'difference', label: 'Difference', icon: Diff, hint: 'The difference of two runs' },
  ] as const;
  const OUTPUTS = [
    { value: 'filled', label: 'Filled', hint: 'Known entries are kept' },
    { value: 'estimate', label: 'Estimate', hint: 'The model everywhere, which denoises' },
  ] as const;
  /** From this width on, the modes go by name. */
  const WIDE = 860;
  /** What each slice slider takes of it. */
  const SLIDER = 280;

  // This view is made anew for each dataset.
  const [viewport, stage] = untrack(() => [viewportOf(item), stageOf(item)] as const);
  let width = $state(0);
  let legend = $state.raw<Legend & Ramp>();
  const onlegend = (drawn: Legend): unknown => drawn.type !== 'classes' && (legend = drawn);

  const isWide = $derived(width >= WIDE + SLIDER * viewport.further.length);
  const usable = $derived(item.runs.filter(({ state }) => state !== 'failed'));
  const shown = $derived(usable.filter((run) => run.shown));
  const masked = $derived.by((): Scene['masked'] => {
    const run = shown.at(-1);
    if (run) return run.mask && { name: run.mask.name, layer: { type: 'input', run: run.id } };
    const { id, name, applied, revision } = mask;
    return applied > 0 ? { name, revision, layer: { type: 'mask', mask: id, tint: false } } : undefined;
  });
  const subjects = $derived<Subject[]>(['original', ...(masked ? (['masked'] as const) : []), ...usable]);

  /** The user's choices while they exist, and otherwise the newest runs in view. */
  const sides = $derived.by((): Subject[] => {
    const { mode, pairs } = stage;
    if (mode !== 'wipe' && mode !== 'difference') return [];
    const newest = [...usable.filter((run) => !run.shown), ...shown];
    const usual =
      mode === 'wipe'
        ? (['original', newest.at(-1) ?? subjects[subjects.length - 1]] as const)
        : newest.slice(-2);
    return usual.map(
      (subject, side) => subjects.find((other) => keyOf(other) === pairs[mode][side]) ?? subject,
    );
  });
  const sideRuns = $derived(sides.filter((subject): subject is RunView => typeof subject !== 'string'));
  const inView = $derived(usable.filter((run) => run.shown || sideRuns.includes(run)));

  const timeline = new Timeline(
    untrack(() => item.id),
    () => inView,
  );
  const output = $derived(stage.output ?? (shown.at(-1)?.denoised ? 'estimate' : 'filled'));
  const scene = $derived<Scene>({
    item,
    output,
    viewport,
    timeline,
    masked,
    peeking: stage.peeking,
    onlegend,
  });
  const showsErrors = $derived(stage.mode === 'error' || stage.mode === 'difference');

  function onkey(event: KeyboardEvent): void {
    if (event.key.toLowerCase() === 'o') stage.peeking = event.type === 'keydown' && isPlainKey(event);
  }
</script>

<svelte:window onkeydown={onkey} onkeyup={onkey} onblur={() => (stage.peeking = false)} />

<div class="toolbar" bind:clientWidth={width}>
  <Segmented
    label="Way to compare"
    options={isWide ? MODES.map((mode) => ({ ...mode, icon: undefined })) : MODES}
    value={stage.mode}
    onchange={(mode) => (stage.mode = mode)}
  />
  <Segmented label="Output" options={OUTPUTS} value={output} onchange={(chosen) => (stage.output = chosen)} />
  <span class="icons">
    <Popover label="Pane options" icon={Settings}>
      <label><input type="checkbox" bind:checked={stage.references.original} />Show the original</label>
      <label><input type="checkbox" bind:checked={stage.references.masked} />Show the masked data</label>
      <p class="muted">
        Both give way when the ticked runs need the room. Hold O to see the original in every pane.
      </p>
      <label>
        Error contrast
        <input type="range" min="-3" max="3" step="0.5" disabled={!showsErrors} bind:value={stage.contrast} />
      </label>
    </Popover>
    <ExportGrid {item} runs={shown} {output} {viewport} />
  </span>
  <div class="view">
    {#if showsErrors && legend}
      {const end = $derived(`${legend.high}σ`)}
      <div title={legend.title}>
        <Key
          legend={isWide ? legend : { ...legend, title: '' }}
          ends={item.kind === 'table' ? [`−${end}`, end] : undefined}
        />
      </div>
    {:else if !showsErrors && item.legend && item.isSparse}
      <div title="Colour scale"><Key legend={item.legend} /></div>
    {/if}
    <ViewControls {item} {viewport} scale={!showsErrors && !item.isSparse} />
  </div>
</div>
{#if stage.mode === 'wipe'}
  <Wipe {scene} {stage} {sides} among={subjects} />
{:else if stage.mode === 'difference' && sideRuns.length < 2}
  <p class="lacking muted">A difference needs two runs. Complete the data with another method.</p>
{:else}
  <Panes {scene} {stage} runs={stage.mode === 'difference' ? sideRuns : shown} />
{/if}
<Probe {item} {viewport} runs={shown} />
{#if item.runs.length > 0}
  <Dock {item} {mask} {output} {timeline} runs={inView} />
{:else}
  <NoRuns {item} {mask} />
{/if}

<style>
  .toolbar {
    flex: none;
    gap: 4px 8px;
    min-height: 38px;
    padding-block: 4px;
    border-bottom: 1px solid var(--line);
  }

  .view {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
    align-items: center;
    margin-left: auto;
  }

  .icons {
    display: flex;
    margin-inline: -4px;
  }

  .icons label {
    color: var(--text);
  }

  p {
    font-size: 12px;
  }

  input[type='range'] {
    flex: 1;
    min-width: 0;
  }

  .lacking {
    display: grid;
    flex: 1;
    place-items: center;
    background: var(--stage);
    font-size: inherit;
  }
</style>
