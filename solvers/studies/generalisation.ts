/** The error on the sample and off it, beside what theory promises (Srebro and Shraibman 2005). */
import { Random } from '../random';
import { type BoundSetting, boundWorth, uniformBound } from '../trust/bound';
import { asMatrixData, everyEntry, fit } from './fit';
import { arrived, percent, ratioSteps, seedOf, sentences, shown, times, withBars } from './numbers';
import { real, whole } from './parameters';
import { defineStudy } from './study';

export const generalisation = defineStudy({
  id: 'generalisation',
  name: 'Generalisation',
  group: 'On generated data',
  summary: 'Training error, test error and the bound, as the sample grows.',
  question:
    'A fit that is good on the known entries may be bad on the rest. For fits within a nuclear-norm ball, with no entry beyond ±1, theory bounds the difference before any data is seen. Does the bound hold, from how many entries does it say anything, and how far is it from what happens?',
  citation: 'Srebro and Shraibman 2005; Bartlett and Mendelson 2002',
  parameters: {
    size: whole('Size n', 300, 10, 2000, 'The matrix is n × n, with entries within ±1.'),
    rank: whole('Rank r', 2, 1, 10, 'Of the matrix without its noise.'),
    noise: real('Noise', 0.2, 0, 1, 'How much of the range ±1 is uniform noise.'),
    radius: real(
      'Radius',
      1,
      0.05,
      10,
      'Of the ball, as a multiple of n·√r, which holds every such matrix of rank r.',
    ),
    delta: real('Risk δ', 0.05, 1e-9, 0.5, 'The chance that the bound fails.'),
    steps: whole('Sample sizes', 10, 2, 40, 'From 1% to 90% of the entries.'),
    repeats: whole('Repeats', 3, 1, 100, 'Samples of each size.'),
  },

  plan({ size, rank, noise, delta, steps, repeats, ...params }, { seed, unit }) {
    const radius = params.radius * size * Math.sqrt(rank);
    const counts = [...new Set(ratioSteps(0.01 * size ** 2, 0.9 * size ** 2, steps).map(Math.round))];
    const fits = times(repeats, (repeat) =>
      counts.map((known) => unit('fit', fitSample, { size, rank, noise, radius, known, repeat, seed })),
    );

    return () => {
      const settings = counts.map((known): BoundSetting => ({
        rows: size,
        cols: size,
        known,
        radius,
        maxFit: 1,
        maxValue: 1,
        delta,
      }));
      const bounds = settings.map(uniformBound);
      const done = counts.map((_, k) => arrived(fits.map((row) => row[k])));
      const bars = (pick: (errors: Errors) => number): ReturnType<typeof withBars> =>
        withBars(done.map((group) => group.map(pick)));
      const gapOf = ({ all, train }: Errors): number => Math.abs(all - train);
      const [train, test, gap] = [bars((errors) => errors.train), bars((errors) => errors.test), bars(gapOf)];
      const held = done.flatMap((group, k) => group.map((errors) => gapOf(errors) <= bounds[k]));
      const useful = settings.findIndex(
        (setting, k) => done[k].length > 0 && boundWorth(setting, train.y[k], bounds[k]) === 'informative',
      );
      const last = done.findLastIndex((group) => group.length > 0);
      const x = { label: 'Known entries', log: true };
      return {
        findings:
          last < 0
            ? ''
            : sentences(
                `The bound held in ${held.filter(Boolean).length} of ${held.length} fits.`,
                useful < 0
                  ? `Up to ${shown(counts[last])} known entries it promises no more than predicting 0 does.`
                  : `It first promises more than predicting 0 does at ${shown(counts[useful])} known entries, ${percent(counts[useful] / size ** 2)} of the matrix.`,
                `At ${shown(counts[last])} it allows a gap of ${shown(bounds[last], 2)}, where the real one is ${shown(gap.y[last], 2)} and the test error ${shown(test.y[last], 2)}.`,
              ),
        exhibits: [
          {
            name: 'errors',
            caption:
              'Mean absolute errors, with bars of one standard deviation. The bound is on the gap between the error over all entries and that over the known ones. Predicting 0 is sure to be within 1, and any fit within 2.',
            figure: {
              panels: [
                {
                  title: 'Errors',
                  x,
                  y: { label: 'Mean absolute error', min: 0 },
                  series: [
                    { name: 'Training error', x: counts, ...train, colour: 0, points: 'markers' },
                    { name: 'Test error', x: counts, ...test, colour: 1, points: 'markers' },
                    {
                      name: 'Training error + bound',
                      x: counts,
                      y: train.y.map((error, k) => error + bounds[k]),
                      colour: 3,
                      line: 'dashed',
                    },
                    {
                      name: 'Predicting 0, at worst',
                      x: counts,
                      y: counts.map(() => 1),
                      colour: 'muted',
                      line: 'dotted',
                    },
                  ],
                },
                {
                  title: 'Gap and bound',
                  x,
                  y: { label: 'Gap', log: true },
                  series: [
                    { name: 'Measured gap', x: counts, ...gap, colour: 2, points: 'markers' },
                    { name: 'Bound', x: counts, y: bounds, colour: 'ink', line: 'dashed' },
                  ],
                },
              ],
            },
          },
        ],
      };
    };
  },
});

interface Errors {
  train: number;
  test: number;
  all: number;
}

type Sample = Record<'size' | 'rank' | 'noise' | 'radius' | 'known' | 'repeat' | 'seed', number>;

function fitSample({ size, rank, noise, radius, known, repeat, seed }: Sample): Errors {
  const random = new Random(seed, 'sample');
  // Products of unit vectors lie within ±1, as the bound requires.
  const direction = (): number[] => {
    const vector = times(rank, () => random.normal());
    return vector.map((value) => value / Math.hypot(...vector));
  };
  const [left, right] = times(2, () => times(size, direction));
  const truth = left.flatMap((u) =>
    right.map(
      (v) =>
        (1 - noise) * u.reduce((total, value, k) => total + value * v[k], 0) +
        noise * (2 * random.uniform() - 1),
    ),
  );
  const sample = asMatrixData(
    truth.map(() => NaN),
    size,
    size,
  );
  new Random(seedOf(seed, repeat, known), 'mask').choose(
    known,
    truth.length,
    (place) => (sample.values[place] = truth[place]),
  );
  const { model } = fit(sample, 'max-bound', { radius, bound: 1, tol: 1e-3, maxIterations: 500 }, seed);
  let [onSample, offSample] = [0, 0];
  everyEntry(model, sample).forEach((value, place) => {
    if (Number.isNaN(sample.values[place])) offSample += Math.abs(value - truth[place]);
    else onSample += Math.abs(value - truth[place]);
  });
  return {
    train: onSample / known,
    test: offSample / (truth.length - known),
    all: (onSample + offSample) / truth.length,
  };
}
