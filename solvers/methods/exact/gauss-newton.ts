import type { Matrix } from '../../linalg/matrix';
import type { Pattern } from '../../linalg/sparse';
import { countPresent, KINDS, matrixShape } from '../../problem/data';
import { knownMatrix, type Problem } from '../../problem/problem';
import { factorModel, type Model } from '../../problem/result';
import { converter } from '../../problem/scaling';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod, type Step, type Steps, type Findings } from '../method';
import { RANK } from '../parameters';
import { factorsOf } from './newton';
import { RankSearch } from './rank-search';

/** Allows for values that were written with six or seven digits. */
const ROUNDING = 2e-6;

export const gaussNewton = defineMethod({
  id: 'gauss-newton',
  name: 'Gauss-Newton',
  family: 'Factorised',
  summary:
    'For data that is exactly low rank: finds the rank, and recovers it to many digits from barely enough entries.',
  citation: 'Zilber and Nadler 2022',
  accepts: KINDS,
  parameters: {
    rank: {
      ...RANK,
      max: 200,
      help: 'By default it rises until the known entries are reproduced, or more no longer helps.',
    },
  },
  memory: (size, { rank }) => sparseBytes(size, 4, 2 * (rank ?? 20)),
  tune: (_problem, params) => params,
  solve: (problem, { rank }, seed) => exactSteps(problem, rank, seed),
});

/** It gives up after `budget` multiply-adds. */
export function* exactSteps(problem: Problem, rank: number | null, seed: number, budget = Infinity): Steps {
  const [rows, cols] = matrixShape(problem.shape);
  // Centring would add one to the rank, so it is undone.
  const { toScaled } = converter(problem.scaling);
  const zeros = new Float64Array(cols).map((_, col) => toScaled(0, col));
  const known = knownMatrix(problem);
  known.values.forEach((value, e) => (known.values[e] = value - zeros[known.byRow.indexes[e]]));
  const search = new RankSearch(known, new Random(seed, 'start'));
  const isShifted = zeros.some((zero) => zero !== 0);

  function model(): Model {
    const { point } = search;
    const spare = Number(isShifted || point.values.length === 0);
    const [left, right] = factorsOf(point, known, 0.5, spare);
    if (problem.scaling)
      [known.byRow, known.byColumn].forEach((pattern, side) =>
        averageEmptyLines(side ? right : left, pattern),
      );
    for (let i = 1; spare && i <= rows; i++) left.data[i * left.cols - 1] = 1;
    for (let j = 1; spare && j <= cols; j++) right.data[j * right.cols - 1] = zeros[j - 1];
    return factorModel(left, right);
  }

  function summary(): Findings {
    const [count, degreesOfFreedom] = [countPresent(problem), search.degreesOfFreedom()];
    const isExact = search.residual <= ROUNDING;
    return {
      exact: isExact ? { rank: search.point.values.length, known: count, degreesOfFreedom } : undefined,
      facts: [
        { name: 'relativeResidual', label: 'Relative residual', value: search.residual },
        {
          name: 'oversampling',
          label: 'Known entries per degree of freedom',
          value: count / (degreesOfFreedom || 1),
        },
      ],
      warnings: isExact
        ? []
        : ['No low rank reproduces the known entries exactly; for noisy data, choose Auto.'],
    };
  }

  const step = (interim: boolean, residual: number): Step => ({
    residual,
    interim,
    objective: search.point.squares / 2,
    rank: search.point.values.length,
    model,
    summary,
  });
  for (const hasMoved of search.run(rank)) {
    yield step(!hasMoved, search.residual + Number.MIN_VALUE);
    if (search.work > budget) break;
  }
  yield step(false, search.residual);
}

/** A row or column with nothing known is taken to be an average one, rather than 0. */
function averageEmptyLines({ rows, cols, data }: Matrix, { starts }: Pattern): void {
  const empty = [...Array(rows).keys()].filter((line) => starts[line] === starts[line + 1]);
  if (empty.length === 0) return;
  const means = new Float64Array(cols);
  data.forEach((value, place) => (means[place % cols] += value / (rows - empty.length)));
  for (const line of empty) data.set(means, line * cols);
}
