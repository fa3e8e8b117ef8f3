<script lang="ts">
  import type { RunView } from '../../src-main/api/runs';
  import { call } from '../api';
  import { latestOnly } from '../ui/latest';
  import Caption from './Caption.svelte';
  import { keyOf, type Stage, type Subject } from './stage.svelte';
  import SubjectPane, { type Scene } from './SubjectPane.svelte';

  interface Props {
    scene: Scene;
    stage: Stage;
    /** Those that are ticked; for a difference, its two sides. */
    runs: RunView[];
  }

  const { scene, stage, runs }: Props = $props();

  const CAPTION_HEIGHT = 26;
  const MOST_PANES = 6;
  /** About how much of a grid makes a useful view, in pixels. */
  const GRID_SHAPE = { x: 480, y: 240 };

  let width = $state(1);
  let height = $state(1);
  let difference = $state<number>();

  const { item, viewport } = $derived(scene);
  const isDifference = $derived(stage.mode === 'difference');

  /** Runs come first: the masked data, then the original, give way to them. */
  const subjects = $derived.by((): Subject[] => {
    if (isDifference) return runs;
    const isCramped = viewport.isGrid && width * height < 4 * GRID_SHAPE.x * GRID_SHAPE.y;
    const references = (['original', 'masked'] as const).filter(
      (key) => stage.references[key] && (key === 'original' || (scene.masked && stage.mode === 'panes')),
    );
    const all = [...references.slice(0, Math.max(0, (isCramped ? 4 : MOST_PANES) - runs.length)), ...runs];
    return all.length > 0 ? all : ['original'];
  });

  /** One scale for all the panes, set by the middle run so that one bad run does not wash out the rest. */
  const limit = $derived.by(() => {
    if (isDifference) return stage.limitFor(difference);
    const scored = runs.filter((run) => run.scored);
    const errors = (scored.length > 0 ? scored : runs).flatMap(
      ({ outcome, progress }) => outcome?.scores?.rmse ?? outcome?.knownError ?? progress?.error ?? [],
    );
    return stage.limitFor(errors.sort((a, b) => a - b).at((errors.length - 1) / 2));
  });

  const enqueue = latestOnly();
  const pair = $derived(
    isDifference ? JSON.stringify(runs.map(({ id, revision }) => [id, revision])) : undefined,
  );
  $effect(() => {
    if (pair === undefined) return;
    void enqueue(async () => {
      difference = await call('typicalDifference', { item: item.id, run: runs[0].id, other: runs[1].id });
    });
  });

  /** As many columns as show the data largest. More must be clearly better, since they crowd the captions. */
  const columns = $derived.by(() => {
    const count = subjects.length + Number(isDifference);
    const shape = viewport.isGrid ? GRID_SHAPE : viewport.cells;
    const size = (across: number): number =>
      Math.min(width / across / shape.x, (height / Math.ceil(count / across) - CAPTION_HEIGHT) / shape.y);
    const options = Array.from({ length: count }, (_, k) => k + 1);
    return options.reduce((best, across) => (size(across) > 1.12 * size(best) ? across : best));
  });
</script>

<div
  class="panes"
  style:grid-template-columns="repeat({columns}, minmax(0, 1fr))"
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  {#each subjects as subject, side (isDifference ? side : keyOf(subject))}
    {const isError = $derived(stage.mode === 'error' && typeof subject !== 'string')}
    <div class="pane">
      <Caption
        {scene}
        {subject}
        remark={isError && !(subject as RunView).scored ? 'Known entries only' : undefined}
        choice={isDifference
          ? {
              label: side === 0 ? 'First run' : 'Second run',
              among: item.runs.filter(({ state }) => state !== 'failed'),
              onchange: (key) => (stage.pairs.difference[side] = key),
            }
          : undefined}
      />
      <SubjectPane
        {scene}
        {subject}
        label={isError ? `Error of ${(subject as RunView).name}` : undefined}
        minus={isError ? { limit } : undefined}
      />
    </div>
  {/each}
  {#if isDifference}
    <div class="pane">
      <p class="clip">{scene.peeking ? 'Original' : `${runs[0].name} − ${runs[1].name}`}</p>
      <SubjectPane {scene} subject={runs[0]} label="Difference" minus={{ run: runs[1], limit }} />
    </div>
  {/if}
</div>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-auto-rows: minmax(0, 1fr);
    gap: 1px;
    min-height: 0;
    overflow: hidden;
    background: var(--stage);
  }

  .pane {
    display: flex;
    flex-direction: column;
    outline: 1px solid var(--line);
  }

  p {
    flex: none;
    padding: 0 8px;
    background: var(--panel);
    font-size: 12px;
    font-weight: 500;
    line-height: 26px;
  }
</style>
