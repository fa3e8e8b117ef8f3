/**
 * EM for the mean and covariance of a table's rows, with a ridge on the covariance; each gap gets its conditional
 * mean. The tails are Student's, so that odd rows do no harm, and the rows may fall into clusters.
 */
import { allocate, scoped } from '../../engine/engine';
import { InputError } from '../../errors';
import { MAX_INVERTED } from '../../linalg/cholesky';
import { copyOf, type Matrix, rowRange, transposed, zeros } from '../../linalg/matrix';
import { denseOperator } from '../../linalg/operator';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import { combine, whereKnown } from '../../linalg/vectors';
import { entryCount, matrixShape, storageFor } from '../../problem/data';
import { partOf } from '../../problem/excerpt';
import { asDense, type DenseProblem, type Problem } from '../../problem/problem';
import { type Model, range } from '../../problem/result';
import type { Cluster, Reshaping } from '../../problem/row-model';
import { Random } from '../../random';
import { defineMethod, type Steps } from '../method';
import { choice, iterationLimit, openNumber, type Params, tolerance } from '../parameters';
import { neverNegative, onReshaped, POWER } from '../reshaping';
import { settle } from '../settling';
import { indicatorsOf, withIndicators } from './indicators';
import { clustersFrom, expectRows, type Totals, totalsOf } from './mixture';

const ID = 'gaussian-em';
const RIDGES = [3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 1e-3, 2e-4, 3e-5, 1e-6, 1e-8];
/** The model is learnt from at most this many rows for each column, spread through the table. */
const ROWS_PER_COLUMN = 100;
const FEWEST_LEARNT = 20_000;
const BLOCK_ENTRIES = 1 << 20;

export const gaussianEm = defineMethod({
  id: ID,
  name: 'Gaussian EM',
  family: 'For tables',
  summary:
    'Learns how the columns vary together, and predicts each gap from the rest of its row. Usually the most accurate for tables.',
  citation: 'Dempster, Laird and Rubin 1977; Schneider 2001',
  accepts: ['table', 'tensor'],
  categories: true,
  parameters: {
    ridge: openNumber(
      'Ridge',
      'Added to each variance, as a share of it. By default it is chosen on held-out entries.',
    ),
    power: POWER,
    clusters: {
      type: 'integer',
      label: 'Clusters',
      min: 1,
      max: 12,
      default: 1,
      help: 'Groups of rows, each with its own mean and covariance.',
    },
    cases: choice(
      'Cases',
      ['auto', 'rows', 'columns'],
      `Which are the cases, the others being the variables, of which there may be ${MAX_INVERTED}. Auto is rows if they fit.`,
    ),
    tol: tolerance(1e-3, 'Stop when the filled values move by this many deviations.'),
    maxIterations: iterationLimit(200),
  },
  memory: ({ shape }) =>
    8 * entryCount(shape) + 40 * Math.min(entryCount(shape), ROWS_PER_COLUMN * MAX_INVERTED ** 2),

  *tune(problem, params, context): Steps<Settings> {
    const [rows, cols] = matrixShape(problem.shape);
    const cases = params.cases === 'auto' ? (cols <= MAX_INVERTED ? 'rows' : 'columns') : params.cases;
    const [count, variables] = cases === 'rows' ? [rows, cols] : [cols, rows];
    if (variables > MAX_INVERTED)
      throw new InputError(
        `The method ${ID} takes up to ${MAX_INVERTED} variables, and this data has ${variables}; choose als.`,
      );
    const first = RIDGES.find((ridge) => ridge <= (0.3 * variables) / count) ?? 1e-3;
    const powers = neverNegative(problem).includes(1) ? [1, 0.5, 0.2] : [1];
    const ladders = { power: { options: powers, first: 1 }, ridge: { options: RIDGES, first } };
    return yield* settle(context, ID, { ...params, cases }, ladders, (training, tried) =>
      steps(training, tried, context.seed),
    );
  },

  solve: steps,
});

interface Settings extends Params {
  ridge: number;
  power: number;
  clusters: number;
  cases: string;
}

function steps(problem: Problem, settings: Settings, seed: number): Steps {
  return onReshaped(asDense(problem), settings.power, (reshaped, reshaping) =>
    learn(reshaped, reshaping, settings, seed),
  );
}

function* learn(
  problem: DenseProblem,
  reshaping: Reshaping,
  { ridge, clusters: count, cases }: Settings,
  seed: number,
): Steps {
  const { shape } = problem;
  const [rows, cols] = matrixShape(shape);
  const byRows = cases === 'rows';
  const indicators = byRows ? indicatorsOf(problem.categories).slice(0, MAX_INVERTED - cols) : [];
  const [total, variables] = byRows ? [rows, cols + indicators.length] : [cols, rows];
  const every = Math.ceil(total / Math.max(FEWEST_LEARNT, ROWS_PER_COLUMN * variables));
  /** On the heap, with a row for each case. */
  function casesAt(chosen: Int32Array): Matrix {
    const indexes = byRows ? [chosen, range(cols)] : [range(rows), chosen];
    const part =
      chosen.length < total ? partOf({ ...problem, shape: [rows, cols] }, indexes).problem : problem;
    const table = withIndicators(part, indicators);
    return byRows ? table : copyOf(transposed(table));
  }
  const learnt = casesAt(range(Math.floor(total / every)).map((k) => k * every));
  let [filled, before] = [0, 1].map(() => allocate(Float64Array, learnt.rows * learnt.cols));
  whereKnown(filled, learnt.data, 1, 0);
  const gaps = learnt.data.filter(Number.isNaN).length;
  const totals = firstTotals({ ...learnt, data: filled }, count, seed);
  let clusters: Cluster[] = [];

  function model(): Model {
    const values = allocate(storageFor(rows * cols), rows * cols);
    const [caseStride, length, stride] = byRows ? [cols, cols, 1] : [1, rows, cols];
    const block = every > 1 ? Math.ceil(BLOCK_ENTRIES / variables) : total;
    for (let first = 0; first < total; first += block) {
      scoped(() => {
        const chosen = range(Math.min(block, total - first)).map((k) => first + k);
        const own = every > 1 ? fillRows(casesAt(chosen), clusters) : filled;
        for (let k = 0; k < chosen.length; k++)
          for (let j = 0; j < length; j++)
            values[chosen[k] * caseStride + j * stride] = own[k * variables + j];
      });
    }
    return { type: 'dense', shape, values };
  }

  // A small ridge makes EM crawl from a poor start, so it comes down to one by stages.
  for (let level = Math.max(ridge, 0.1); ; level = Math.max(ridge, level / 2)) {
    clusters = clustersFrom(totals, level);
    [filled, before] = [before, filled];
    const objective = expectRows(filled, learnt, clusters, totals);
    const moved = Math.sqrt(combine(undefined, [1, filled], [-1, before]).squares / (gaps || 1));
    yield {
      residual: Math.max(moved, Math.min(1, level / ridge - 1)),
      objective,
      model,
      summary: () => ({
        rowModel: byRows ? [{ type: 'mixture', weight: 1, reshaping, indicators, clusters }] : undefined,
      }),
    };
  }
}

/** On the heap. */
export function fillRows(data: Matrix, clusters: Cluster[]): Float64Array {
  const { rows, cols } = data;
  const filled = allocate(Float64Array, rows * cols);
  const block = Math.ceil(BLOCK_ENTRIES / cols);
  for (let top = 0; top < rows; top += block) {
    const end = Math.min(rows, top + block);
    expectRows(filled.subarray(top * cols, end * cols), rowRange(data, top, end), clusters);
  }
  return filled;
}

/** The clusters begin as slices of the table along its main direction. */
function firstTotals(start: Matrix, count: number, seed: number): Totals[] {
  const { rows, cols } = start;
  return scoped(() => {
    const main =
      count > 1
        ? partialSvd(denseOperator(start), startingGuess(cols, 1, new Random(seed, 'start')), {
            maxSweeps: 8,
          }).u
        : zeros(rows, 1);
    const order = [...Array(rows).keys()].sort(
      (a, b) => main.data[a * main.rowStride] - main.data[b * main.rowStride],
    );
    return Array.from({ length: count }, (_, k) => {
      const weights = new Float64Array(rows);
      const members = order.slice(Math.floor((k * rows) / count), Math.floor(((k + 1) * rows) / count));
      for (const row of members) weights[row] = 1;
      return scoped(() =>
        totalsOf(
          copyOf(start),
          new Float64Array(cols),
          members.length,
          weights,
          new Float64Array(cols * cols),
        ),
      );
    });
  });
}
