/** Where, in rank and sampling, each method recovers a matrix exactly. */
import type { Plot } from '../figure';
import { sum } from '../linalg/vectors';
import { findMethod } from '../methods/list';
import type { Params } from '../methods/parameters';
import { everyEntry, fit } from './fit';
import { generate, type Generation, GENERATOR, observed } from './generator';
import { arrived, evenSteps, listed, mean, percent, relativeError, seedOf, shown, times } from './numbers';
import { real, whole } from './parameters';
import { defineStudy } from './study';

/** A penalty that is all but nothing beside entries of size 1. */
const FAINT = 1e-4;

/** What each method is told, to suit data without noise. */
const SETTINGS: Record<string, (rank: number) => Params> = {
  'nuclear-exact': () => ({ tol: 1e-5 }),
  svt: () => ({ tol: 1e-5 }),
  'soft-impute': () => ({ lambda: FAINT, tol: 1e-3 }),
  fpc: () => ({ lambda: FAINT }),
  als: (rank) => ({ rank, lambda: FAINT }),
  'weighted-als': (rank) => ({ rank, clip: 'off', tol: 1e-6 }),
  'factor-gd': (rank) => ({ rank, tol: 1e-7 }),
  'gauss-newton': (rank) => ({ rank }),
};

export const phaseDiagram = defineStudy({
  id: 'phase-diagram',
  name: 'Phase diagram',
  group: 'On generated data',
  summary: 'How many entries does each method need at each rank?',
  question:
    'An n×n matrix of rank r has r(2n − r) degrees of freedom, so no method can recover it from fewer entries. How many more does each method need? Every method gets the same matrices and the same entries; those that take a rank are told the true one.',
  citation: 'Candès and Recht 2009',
  parameters: {
    methods: {
      type: 'several',
      label: 'Methods',
      options: Object.keys(SETTINGS),
      default: 'nuclear-exact, weighted-als',
      help: 'One diagram for each.',
    },
    size: whole('Size n', 40, 8, 1000, 'Ranks go up to half of it.'),
    steps: whole('Steps', 10, 2, 40, 'How many ranks, and how many shares known.'),
    trials: whole('Trials', 5, 1, 100, 'Matrices for each cell.'),
    condition: GENERATOR.condition,
    coherence: GENERATOR.coherence,
    pattern: GENERATOR.pattern,
    success: real('Success below', 1e-3, 1e-4, 0.5, 'The relative error that counts as recovery.'),
    maxIterations: whole(
      'Iteration limit',
      500,
      10,
      100_000,
      'A run that is still far off by then has failed.',
    ),
  },

  plan({ methods, size, steps, trials, success, ...rest }, { seed, unit }) {
    const ranks = [...new Set(times(steps, (k) => Math.ceil(((k + 1) * Math.floor(size / 2)) / steps)))];
    const shares = evenSteps(0.5 / steps, 1 - 0.5 / steps, steps);
    const rows = times(trials, (trial) =>
      ranks.map((rank) =>
        methods.map((method) =>
          unit('row', tryShares, { ...rest, method, size, rank, shares, seed: seedOf(seed, trial, rank) }),
        ),
      ),
    );

    return () => {
      const freedom = (rank: number): number => (rank * (2 * size - rank)) / size ** 2;
      const rates = methods.map((_, m) =>
        ranks.map((_, r) => {
          const done = arrived(rows.map((trial) => trial[r][m]));
          return shares.map((_, s) => mean(done.map(({ errors }) => Number(errors[s] <= success))));
        }),
      );
      const names = methods.map((id) => findMethod(id).name);
      const curve = evenSteps(ranks[0], ranks[ranks.length - 1], 40);
      const panels = rates.map((rate, m): Plot => ({
        title: names[m],
        x: { label: 'Share known', ticks: [0.2, 0.4, 0.6, 0.8] },
        y: { label: 'Rank' },
        heat: {
          x: shares,
          y: ranks,
          values: rate.flat(),
          scale: { label: 'Share recovered', min: 0, max: 1 },
        },
        series: [{ name: 'Degrees of freedom', x: curve.map(freedom), y: curve, colour: 'white' }],
      }));

      // The share from which recovery sets in, if the rate only rises with the share.
      const needed = rates.map((rate) => rate.map((row) => (sum(row) > 0 ? 1 - mean(row) : NaN)));
      const common = ranks.flatMap((_, r) => (needed.every((row) => row[r] >= 0) ? [r] : []));
      const multiples = needed.map((row) => mean(common.map((r) => row[r] / freedom(ranks[r]))));
      const order = names.map((_, m) => m).sort((a, b) => multiples[a] - multiples[b]);
      const overall = rates.map((rate) => mean(rate.flat()));
      return {
        findings:
          common.length > 0
            ? `Over the ranks that every method recovers (${ranks[common[0]]} to ${ranks[common[common.length - 1]]}), the known entries needed for each degree of freedom are ${listed(order.map((m) => `${shown(multiples[m], 2)} for ${names[m]}`))}.`
            : overall.every((share) => share >= 0)
              ? `No rank is recovered by every method. Of all the problems, ${listed(names.map((name, m) => `${name} recovers ${percent(overall[m])}`))}.`
              : '',
        exhibits: [
          {
            name: 'diagram',
            caption: `The share of ${size} × ${size} matrices recovered to a relative error of ${shown(success)}. To the left of the curve there are fewer entries than unknowns.`,
            figure: { panels, columns: Math.min(2, panels.length) },
          },
          {
            name: 'thresholds',
            caption:
              'The share of the entries from which recovery sets in. A dash marks a rank that was never recovered.',
            table: {
              columns: ['Rank', 'Degrees of freedom', ...names],
              rows: ranks.map((rank, r) => [
                rank,
                ...[freedom(rank), ...needed.map((row) => row[r])].map((value) =>
                  value >= 0 ? { value, text: percent(value) } : NaN,
                ),
              ]),
            },
          },
        ],
      };
    };
  },
});

interface Row extends Pick<Generation, 'rank' | 'condition' | 'coherence' | 'pattern'> {
  method: string;
  size: number;
  shares: number[];
  maxIterations: number;
  seed: number;
}

function tryShares({ method, size, shares, maxIterations, seed, ...rest }: Row): { errors: number[] } {
  const limit: Params = 'maxIterations' in findMethod(method).parameters ? { maxIterations } : {};
  const errors = shares.map((known, s) => {
    const made = generate({ ...rest, rows: size, cols: size, noise: 0, known }, seedOf(seed, s));
    const { model } = fit(observed(made), method, { ...SETTINGS[method](rest.rank), ...limit }, seed);
    return relativeError(everyEntry(model, made.truth), made.truth.values);
  });
  return { errors };
}
