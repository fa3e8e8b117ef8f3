<script lang="ts">
  import type { TrustSubject } from '../../src-main/api/trust';
  import type { ItemView } from '../../src-main/api/views';
  import { call } from '../api';
  import { capitalise, formatNumber } from '../ui/format';
  import { analysis } from './analysis.svelte';
  import Figures from './Figures.svelte';
  import Notes from './Notes.svelte';
  import Plot from './Plot.svelte';
  import Waiting from './Waiting.svelte';

  const { item, subject }: { item: ItemView; subject: TrustSubject } = $props();

  const LIMITS = [
    ['uniform', 'Bound, if the gaps are uniformly random'],
    ['sample', 'Bound, for these positions'],
    ['estimated', 'The same, with its norm estimated'],
  ] as const;
  const study = analysis(() => call('trustRank', { subject }));
</script>

{#if study.value}
  {const {
    notes,
    rank,
    oversampling,
    coherence,
    spectrum,
    noiseFloor,
    curve,
    meanError,
    leverage,
    bound,
    boundNote,
  } = $derived(study.value)}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="page" role="region" aria-label="Rank" tabindex="0">
    <Notes {notes} />
    <Figures
      figures={[
        ['Estimated rank', String(rank), 'The lowest rank that predicts held-out entries as well as any'],
        [
          'Oversampling',
          `${formatNumber(oversampling, 3)}×`,
          'Known entries over the degrees of freedom at that rank',
        ],
        [
          'Coherence μ₀',
          formatNumber(coherence.mu0, 3),
          'The largest leverage of a row or column, over the mean (Recht 2011)',
        ],
        [
          'Coherence μ₁',
          formatNumber(coherence.mu1, 3),
          'The largest entry of UVᵀ, over its root mean square',
        ],
        [
          'Spikiness',
          formatNumber(coherence.spikiness, 3),
          'The largest entry of the fit, over its root mean square',
        ],
      ]}
    />
    <div class="plots">
      <Plot
        title="Singular values"
        points={spectrum.map((value, k) => ({ x: k + 1, y: Math.max(value, noiseFloor / 100) }))}
        level={{ name: 'Noise floor', value: noiseFloor }}
        marker={rank}
        height={180}
        log
      />
      <Plot
        title="Held-out error by rank"
        points={curve.map(({ rank: x, error: y }) => ({ x, y }))}
        level={{ name: item.kind === 'picture' ? 'Means' : 'Column means', value: meanError }}
        marker={rank}
        height={180}
      />
    </div>
    <div class="plots">
      {#each leverage as { name, sorted, points } (name)}
        <Plot
          title="Leverage of {name}{sorted ? ', sorted' : ''}"
          {points}
          level={{ name: 'Mean', value: 1 }}
          height={130}
        />
      {/each}
    </div>
    <section class="block">
      <h2>Theory beside practice</h2>
      <p>{boundNote}</p>
      <table>
        <tbody>
          <tr>
            <th>Measured gap, held-out less known</th>
            <td>{formatNumber(bound.heldOut - bound.train, 3)}</td>
            <td></td>
          </tr>
          {#each LIMITS as [name, label] (name)}
            <tr>
              <th>{label}</th>
              <td>{formatNumber(bound.limits[name].value, 3)}</td>
              <td class="muted">{capitalise(bound.limits[name].worth)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </section>
  </div>
{:else}
  <Waiting on={study} doing="Fitting rank after rank" />
{/if}
