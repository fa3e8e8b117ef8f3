<script lang="ts" module>
  const SECTIONS = [
    { value: 'verdict', label: 'Verdict', hint: 'Can the result be trusted, and why?' },
    { value: 'errors', label: 'Intervals', hint: 'How far off may each entry be?' },
    { value: 'next', label: 'Measure', hint: 'What should I measure next?' },
    { value: 'gaps', label: 'Gaps', hint: 'Where are the gaps, and are they random?' },
    { value: 'rank', label: 'Rank', hint: 'Is it low rank?' },
    { value: 'unique', label: 'Uniqueness', hint: 'Is the answer unique?' },
  ] as const;

  /** It outlasts the view, so that a look at another tab does not lose the place. */
  let chosenSection = $state<(typeof SECTIONS)[number]['value']>();
</script>

<script lang="ts">
  import type { TrustSubject } from '../../src-main/api/trust';
  import type { ItemView, MaskView } from '../../src-main/api/views';
  import Segmented from '../ui/Segmented.svelte';
  import ErrorsSection from './ErrorsSection.svelte';
  import GapsSection from './GapsSection.svelte';
  import NextSection from './NextSection.svelte';
  import NoVerdict from './NoVerdict.svelte';
  import RankSection from './RankSection.svelte';
  import UniquenessSection from './UniquenessSection.svelte';
  import VerdictBadge from './VerdictBadge.svelte';
  import VerdictSection from './VerdictSection.svelte';

  const { item, mask }: { item: ItemView; mask: MaskView } = $props();

  const runs = $derived(item.runs.filter(({ state }) => state === 'done'));
  const newest = $derived((runs.findLast(({ verdict }) => verdict) ?? runs.at(-1))?.id ?? '');
  /** A run's id, or empty for the mask as it is now. A newly finished run takes over. */
  let chosen = $derived(newest);
  const run = $derived(runs.find(({ id }) => id === chosen));
  const section = $derived(chosenSection ?? (item.runs.length > 0 ? 'verdict' : 'gaps'));
  const key = $derived(run?.id ?? `${mask.id} ${mask.revision}`);
  const subject = $derived<TrustSubject>(
    run ? { item: item.id, run: run.id } : { item: item.id, mask: mask.id },
  );
</script>

<div class="trust">
  <div class="toolbar">
    <Segmented
      label="Question"
      options={SECTIONS}
      value={section}
      onchange={(value) => (chosenSection = value)}
    />
    {#if runs.length > 0}
      <span class="subject">
        <select aria-label="Run" bind:value={chosen}>
          {#each runs as { id, name } (id)}<option value={id}>{name}</option>{/each}
          <option value="">Before solving</option>
        </select>
        {#if run?.verdict}<VerdictBadge verdict={run.verdict} compact />{/if}
      </span>
    {/if}
  </div>
  {#key key}
    {#if section === 'gaps'}
      <GapsSection {item} {subject} />
    {:else if section === 'rank'}
      <RankSection {item} {subject} />
    {:else if section === 'unique'}
      <UniquenessSection {item} {subject} />
    {:else if !run?.verdict}
      <NoVerdict {item} {mask} {run} />
    {:else if section === 'verdict'}
      <VerdictSection {item} {run} verdict={run.verdict} />
    {:else if section === 'errors'}
      <ErrorsSection {item} {run} />
    {:else}
      <NextSection {item} {run} />
    {/if}
  {/key}
</div>

<style>
  .trust {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    height: 100%;
    container-type: inline-size;
  }

  .trust > .toolbar {
    border-bottom: 1px solid var(--line);
  }

  .subject {
    display: flex;
    flex: 1 1 100px;
    gap: 6px;
    align-items: center;
    justify-content: end;
    min-width: 0;
  }

  select {
    flex: 1;
    width: 0;
    max-width: 220px;
    text-overflow: ellipsis;
  }

  /* What the sections share. */
  .trust :global {
    .page {
      display: grid;
      flex: 1;
      grid-template-columns: minmax(0, 960px);
      gap: 18px;
      align-content: start;
      justify-content: center;
      min-height: 0;
      padding: 16px;
      overflow: auto;
    }

    .strip {
      display: grid;
      flex: none;
      gap: 10px;
      max-height: 45%;
      padding: 12px 16px;
      overflow: auto;
    }

    .block {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 6px;
    }

    .plots {
      display: grid;
      grid-auto-columns: minmax(0, 1fr);
      grid-auto-flow: column;
      gap: 16px;
    }

    table {
      width: 100%;
      border-collapse: collapse;
      font-variant-numeric: tabular-nums;
      user-select: text;
    }

    th,
    td {
      height: 28px;
      padding: 0 8px;
      border-bottom: 1px solid var(--line);
      font-weight: 400;
      text-align: right;
      white-space: nowrap;
    }

    thead th {
      color: var(--muted);
      font-size: 12px;
    }

    tr > :first-child {
      padding-left: 0;
      text-align: left;
    }

    tr > :last-child {
      padding-right: 0;
    }
  }
</style>
