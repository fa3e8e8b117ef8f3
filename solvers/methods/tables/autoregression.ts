/**
 * Each series follows from its own last few values, and from those a season ago, plus a surprise; the surprises of
 * different series are correlated. The gaps get the values that make the surprises least, reading time both ways.
 */
import { allocate, scoped } from '../../engine/engine';
import { invert, MAX_INVERTED } from '../../linalg/cholesky';
import { asMatrix, copyOf, type Matrix } from '../../linalg/matrix';
import { gram, multiply } from '../../linalg/multiply';
import { combine, multiplyEntries } from '../../linalg/vectors';
import { entryCount } from '../../problem/data';
import { asDense, type Problem } from '../../problem/problem';
import { moments } from '../../problem/statistics';
import { defineMethod, type Steps } from '../method';
import type { Params } from '../parameters';
import { settle } from '../settling';
import { fitLags, lagsFor, surprises, spreadBack } from './lags';
import { AXIS, chooseAxis, interpolated, seriesOf } from './series';

const ID = 'autoregression';
const ROUNDS = 3;
const GRADIENT_STEPS = 40;
/** Of a series' variance: the least that its surprises are taken to have. */
const LEAST_SURPRISE = 1e-8;

export const autoregression = defineMethod({
  id: ID,
  name: 'Autoregression',
  family: 'For tables',
  summary:
    'For rows or columns in order of time: learns each series’ rhythm and season, and how the series move together.',
  citation: 'Janssen, Veldhuis and Vries 1986',
  accepts: ['table', 'tensor'],
  parameters: {
    axis: AXIS,
    order: {
      type: 'integer',
      label: 'Order',
      min: 1,
      max: 64,
      default: null,
      help: 'How many steps back it looks. By default it is chosen on held-out entries.',
    },
    coupling: {
      type: 'number',
      label: 'Coupling',
      min: 0,
      max: 0.999,
      default: null,
      help: 'How far the correlations between series are believed. By default it is chosen on held-out entries.',
    },
  },
  memory: ({ shape }) => 100 * entryCount(shape),

  tune(problem, params, context): Steps<Settings> {
    const axis = chooseAxis(problem, params.axis);
    const length = problem.shape[axis - 1];
    const count = entryCount(problem.shape) / length;
    const couplings = count === 1 || count > MAX_INVERTED ? [0] : [0, 0.3, 0.7, 0.95];
    const orders = [2, 4, 10, 24].filter((order) => order === 2 || 6 * order <= length);
    const ladders = {
      coupling: { options: couplings, first: couplings[length > 10 * count ? couplings.length - 1 : 0] },
      order: { options: orders, first: orders[Math.min(1, orders.length - 1)] },
    };
    return settle(context, ID, { ...params, axis }, ladders, steps);
  },

  solve: steps,
});

interface Settings extends Params {
  axis: number;
  order: number;
  coupling: number;
}

function* steps(problem: Problem, { axis, order, coupling }: Settings): Steps {
  const series = seriesOf(asDense(problem), axis);
  const x = interpolated(series);
  const { rows, cols, data } = x;
  const { means, deviations } = moments(
    { layout: 'dense', kind: 'table', shape: [rows, cols], values: data },
    'column',
  );
  const isGap = allocate(Float64Array, data.length);
  data.forEach((value, place) => {
    data[place] = (value - means[place % cols]) / (deviations[place % cols] || 1);
    isGap[place] = Number(Number.isNaN(series.data.data[place]));
  });
  const model = (): ReturnType<typeof series.modelOf> => {
    const own = copyOf(x);
    own.data.forEach(
      (value, place) => (own.data[place] = means[place % cols] + deviations[place % cols] * value),
    );
    return series.modelOf(own);
  };
  const lags = lagsFor(x, order);
  const [residual, direction, image, before] = [0, 1, 2, 3].map(() => allocate(Float64Array, data.length));

  for (let round = 0; round < ROUNDS; round++) {
    const filter = fitLags(x, isGap, lags);
    const weigh = weighting(surprises(x, filter, 1), coupling);
    /** Writes the gradient at the gaps of half the weighted sum of squared surprises. */
    const gradient = (target: Float64Array, at: Float64Array | Float32Array): number =>
      scoped(() => {
        const [sums, backwards] = [1, -1].map((way) =>
          spreadBack(weigh(surprises(asMatrix(at, rows, cols), filter, way)), filter, way),
        );
        combine(sums.data, [1, sums.data], [1, backwards.data]);
        multiplyEntries(target, sums.data, isGap);
        return combine(undefined, [0, at], [1, sums.data]).overlap;
      });
    before.set(data);
    const objective = gradient(residual, data) / 2;
    let { squares } = combine(direction, [-1, residual]);
    const enough = 1e-5 * squares;
    for (let step = 0; step < GRADIENT_STEPS && squares > enough; step++) {
      const length = squares / gradient(image, direction);
      if (!(length > 0 && length < Infinity)) break;
      combine(data, [1, data], [length, direction]);
      const last = squares;
      ({ squares } = combine(residual, [1, residual], [length, image]));
      combine(direction, [-1, residual], [squares / last, direction]);
      yield { residual: 1, interim: true, model };
    }
    const moved = Math.sqrt(combine(undefined, [1, data], [-1, before]).squares / data.length);
    yield { residual: moved, objective, model, summary: () => ({ bridgesRows: axis === 1 }) };
  }
}

/** Returns what multiplies surprises by their precision, less any scale of an uncoupled series, which cannot matter. */
function weighting(sample: Matrix, coupling: number): (surprises: Matrix) => Matrix {
  const { rows, cols } = sample;
  if (coupling === 0 || cols > MAX_INVERTED || rows === 0) return (same) => same;
  const covariance = gram(sample);
  covariance.data.forEach((product, k) => {
    covariance.data[k] = k % (cols + 1) === 0 ? product / rows + LEAST_SURPRISE : (coupling * product) / rows;
  });
  invert(covariance);
  return (each) => multiply(each, covariance);
}
