<script lang="ts">
  import Rewind from '@lucide/svelte/icons/rotate-ccw-clock';
  import type { RunView } from '../../src-main/api/runs';
  import { app } from '../state.svelte';
  import VerdictBadge from '../trust/VerdictBadge.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import RunDot from '../ui/RunDot.svelte';
  import { keyOf, type Subject } from './stage.svelte';
  import { headlineOf, isActive } from './status';
  import type { Scene } from './SubjectPane.svelte';
  import Warning from './Warning.svelte';

  interface Props {
    scene: Scene;
    subject: Subject;
    /** Takes the place of a run's score. */
    remark?: string;
    /** Lets the user put another subject in its place. */
    choice?: { label: string; among: Subject[]; onchange: (key: string) => unknown };
  }

  const { scene, subject, remark, choice }: Props = $props();

  const nameOf = (named: Subject): string =>
    typeof named === 'string' ? (named === 'masked' ? 'Masked' : 'Original') : named.name;
  const run = $derived(typeof subject === 'string' ? undefined : subject);
  const position = $derived(run && scene.timeline.positionOf(run.id));
  let replaying = $state(false);

  async function replay({ id }: RunView): Promise<void> {
    replaying = true;
    const iteration = position?.frame === undefined ? undefined : position.iteration;
    const on = { item: scene.item.id, run: id };
    const wanted = position?.iteration;
    await app.request('replayRun', { ...on, iteration });
    // A model too large for frames is kept only at the iteration asked for.
    if (iteration === undefined && (await app.request('frames', on))?.length === 0)
      await app.request('replayRun', { ...on, iteration: wanted });
    scene.timeline.courses.refresh(id);
    replaying = false;
  }
</script>

<div class="caption">
  {#if scene.peeking}
    <span class="clip">Original</span>
  {:else}
    {#if run}<RunDot {run} />{/if}
    {#if choice}
      <select
        class="clip"
        aria-label={choice.label}
        value={keyOf(subject)}
        onchange={(event) => choice.onchange(event.currentTarget.value)}
      >
        {#each choice.among as other (keyOf(other))}<option value={keyOf(other)}>
            {nameOf(other)}
          </option>{/each}
      </select>
    {:else}
      <span class="clip" title={nameOf(subject)}>{nameOf(subject)}</span>
    {/if}
    {#if run && position}
      <span class="figure moment">
        {replaying
          ? 'Replaying…'
          : position.frame === undefined
            ? 'Only the end is kept'
            : `Iteration ${position.frame}`}
      </span>
      {#if position.frame !== position.iteration && !isActive(run)}
        <IconButton
          icon={Rewind}
          label="Replay {run.name} to iteration {position.iteration}"
          disabled={replaying}
          onclick={() => replay(run)}
        />
      {/if}
    {:else if remark}
      <span class="figure remark">{remark}</span>
    {:else if run}
      <span class="figure headline">{headlineOf(run)}</span>
      {#if run.verdict}<VerdictBadge verdict={run.verdict} compact />{/if}
      <Warning {run} />
    {:else if subject === 'masked'}
      <span class="figure clip">{scene.masked?.name}</span>
    {/if}
  {/if}
</div>

<style>
  .caption {
    display: flex;
    flex: none;
    gap: 6px;
    align-items: center;
    min-width: 0;
    height: 26px;
    padding: 0 8px;
    background: var(--panel);
    font-size: 12px;
    font-weight: 500;
    container-type: inline-size;
  }

  /* The name matters more than a figure that the table has too. */
  @container (width < 190px) {
    .headline {
      width: 0;
      overflow: hidden;
    }
  }

  select {
    height: 22px;
    padding: 0 2px;
    field-sizing: content;
  }

  .figure {
    margin-left: auto;
    color: var(--muted);
    font-weight: 400;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .remark {
    color: var(--caution);
  }

  .moment {
    color: var(--accent);
  }

  .caption > :global(button) {
    margin-inline: -4px -6px;
  }
</style>
