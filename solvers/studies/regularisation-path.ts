/** Soft-impute's singular values and held-out error, as its penalty falls. */
import { scoped } from '../engine/engine';
import { factoredSvd } from '../linalg/partial-svd';
import { ProximalSteps } from '../methods/convex/proximal';
import { makeProblem } from '../problem/problem';
import { standardise } from '../problem/scaling';
import { factorsOf } from '../trust/matrix-view';
import { RUN_PARAMETERS } from './benchmark';
import { arrived, lowest, percent, ratioSteps, rounded, sentences, shown, times } from './numbers';
import { real, whole } from './parameters';
import { follow, type Recipe, testOf } from './recipe';
import { defineStudy, type Inputs } from './study';

const MOST_VALUES = 30;

export const regularisationPath = defineStudy({
  id: 'regularisation-path',
  name: 'Regularisation path',
  group: 'On your own data',
  summary: 'Singular values and held-out error against λ.',
  question:
    'As the nuclear-norm penalty λ falls, singular values enter the fit one after another. Those that carry structure lower the error on held-out entries; those that carry noise lower only the training error. Where does one kind end and the other begin?',
  citation: 'Mazumder, Hastie and Tibshirani 2010',
  takes: { what: 'dataset', example: 'matrix' },
  parameters: {
    hidden: real('Share held out', 0.2, 0.01, 0.95, 'Of the known entries, at random.'),
    points: whole('Values of λ', 25, 2, 200, 'They fall by equal ratios from the λ at which the fit is 0.'),
    decades: real('Decades', 2, 0.2, 8, 'How far λ falls. Small values take longest.'),
    scale: RUN_PARAMETERS.scale,
  },

  plan({ hidden, points, decades, scale }, { seed, sources: [{ name, kind }], unit }) {
    const recipe: Recipe = {
      source: 0,
      mask: { pattern: 'random', share: hidden },
      settings: { method: 'soft-impute', params: { tol: 1e-3, maxIterations: 500 }, scale, seed },
    };
    const path = ratioSteps(1, 10 ** -decades, points).map((share) =>
      unit('point', solveAt, { recipe, share }),
    );

    return () => {
      const done = arrived(path);
      const lambdas = done.map(({ lambda }) => lambda);
      const at = lowest(done.map(({ heldOut }) => heldOut));
      const best = at < 0 ? undefined : done[at];
      const x = { label: 'λ', log: true, reversed: true };
      const marks = best && [{ axis: 'x' as const, at: best.lambda, label: 'Best' }];
      const drawn = Math.max(1, ...done.map(({ values }) => values.length));
      const unfinished = done.filter((point) => point.unfinished).length;
      return {
        findings: best
          ? sentences(
              `The held-out error is least, ${shown(best.heldOut)}, at λ = ${shown(best.lambda)}, where the fit has rank ${best.rank} and training error ${shown(best.training)}.`,
              at === points - 1
                ? 'That is the end of the path, so a smaller λ may do better.'
                : at < done.length - 1 &&
                    `At the smallest λ it is ${shown(done[done.length - 1].heldOut)}, with rank ${done[done.length - 1].rank}.`,
              unfinished > 0 && `${unfinished} of the fits stopped before converging.`,
            )
          : '',
        exhibits: [
          {
            name: 'path',
            caption: `Soft-impute with ${percent(hidden)} held out. Up to ${MOST_VALUES} singular values are drawn; they and λ are ${scale === 'auto' ? 'of the centred and scaled' : 'of the raw'} values.`,
            figure: {
              title: name,
              columns: 2,
              panels: [
                {
                  x,
                  y: { label: kind === 'table' ? 'RMSE, in column deviations' : 'RMSE', min: 0 },
                  marks,
                  series: [
                    {
                      name: 'Held-out error',
                      x: lambdas,
                      y: done.map(({ heldOut }) => heldOut),
                      colour: 1,
                      points: 'markers',
                    },
                    {
                      name: 'Training error',
                      x: lambdas,
                      y: done.map(({ training }) => training),
                      colour: 2,
                      points: 'markers',
                    },
                  ],
                },
                {
                  x,
                  y: { label: 'Singular values', min: 0 },
                  marks,
                  series: times(drawn, (k) => ({
                    name: 'Singular values',
                    x: lambdas,
                    y: done.map(({ values }) => values[k] ?? 0),
                    colour: 0,
                    opacity: 0.7,
                  })),
                },
                {
                  x,
                  y: { label: 'Rank', min: 0 },
                  marks,
                  series: [{ x: lambdas, y: done.map(({ rank }) => rank), colour: 'ink', points: 'markers' }],
                },
                {
                  x: { label: 'Rank', min: 0 },
                  y: { label: 'Held-out error' },
                  series: [
                    {
                      x: done.map(({ rank }) => rank),
                      y: done.map(({ heldOut }) => heldOut),
                      colour: 1,
                      points: 'markers',
                    },
                  ],
                },
              ],
            },
            runs: Object.fromEntries(
              done.flatMap(({ lambda }, k) =>
                ['0 0', '0 1', '2 0', '3 0'].map((series) => [`${series} ${k}`, withPenalty(recipe, lambda)]),
              ),
            ),
          },
        ],
      };
    };
  },
});

function withPenalty(recipe: Recipe, lambda: number): Recipe {
  return { ...recipe, settings: { ...recipe.settings, params: { ...recipe.settings.params, lambda } } };
}

type Point = Record<'lambda' | 'heldOut' | 'training' | 'rank' | 'unfinished', number> & { values: number[] };

/** `share` is of the penalty from which the fit is 0. */
function solveAt({ recipe, share }: { recipe: Recipe; share: number }, inputs: Inputs): Point {
  const { data, hidden } = testOf(recipe, inputs);
  const problem = makeProblem(data, hidden);
  if (recipe.settings.scale === 'auto') standardise(problem);
  const largest = scoped(() => new ProximalSteps(problem, recipe.settings.seed).largestPenalty) || 1;
  const [lambda] = rounded([share * largest], 4);
  const {
    result: { model },
    scores,
    knownError = NaN,
    rank = 0,
    stop,
  } = follow(withPenalty(recipe, lambda), inputs);
  const { left, right } = factorsOf(model);
  const values = rank > 0 ? rounded(factoredSvd(left, right).values.subarray(0, MOST_VALUES)) : [];
  return {
    lambda,
    heldOut: scores?.rmse ?? NaN,
    training: knownError,
    rank,
    unfinished: Number(stop !== 'converged'),
    values,
  };
}
