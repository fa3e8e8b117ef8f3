/**
 * A Gaussian model in which each axis has a basis: cosines along a smooth axis, and along the others the directions
 * that the data take. Every product of basis vectors has a variance of its own, so the model can be low rank in
 * some axes, smooth in others, and smoother in its weak components than in its strong ones.
 *
 * EM learns the bases and variances. Its expectations come from the posterior mean and one posterior draw,
 * both by conjugate gradients that carry on from the last iteration.
 */
import { allocate, allocateZeros, scoped, scopedSteps } from '../../engine/engine';
import { InputError } from '../../errors';
import { cosineBasis, inWidth } from '../../linalg/transforms';
import { combine, multiplyEntries, whereKnown } from '../../linalg/vectors';
import { entryCount } from '../../problem/data';
import { orderedAxes } from '../../problem/order';
import { asDense, type DenseProblem, type Problem } from '../../problem/problem';
import type { Model } from '../../problem/result';
import { Random } from '../../random';
import { defineMethod, type Steps } from '../method';
import type { Params } from '../parameters';
import { neverNegative, onReshaped, POWER } from '../reshaping';
import { additiveFill } from '../rough-fill';
import { settle } from '../settling';
import { DENSE_KINDS } from './axes';
import { Spectrum } from './spectrum';

const ID = 'smooth-low-rank';
/** Each basis is a square matrix. */
export const LONGEST_AXIS = 4000;
const GRADIENT_STEPS = 6;
const PASSES = [4, 12, 30, 80];
const USUAL_PASSES = 12;
/** Up to this many entries, the number of passes is worth tuning. */
export const SMALL = 50_000;

export const smoothLowRank = defineMethod({
  id: ID,
  name: 'Smooth low rank',
  family: 'For tensors and pictures',
  summary:
    'Low rank along some axes and smooth along the ordered ones, with the balance learnt from the data. The most accurate for tensors.',
  accepts: DENSE_KINDS,
  parameters: {
    smooth: {
      type: 'list',
      label: 'Smooth axes',
      options: ['auto'],
      default: 'auto',
      help: 'For each axis, 1 if it is smooth and 0 if it is low rank. By default chosen on held-out entries.',
    },
    power: POWER,
    passes: {
      type: 'integer',
      label: 'Passes',
      min: 1,
      max: 200,
      default: null,
      help: 'Of EM. Many can overfit, so for a small tensor the default is chosen on held-out entries.',
    },
  },
  memory: ({ shape }) =>
    64 * entryCount(shape) + shape.reduce((bytes, length) => bytes + 40 * length ** 2, 0),

  *tune(problem, { smooth, power, passes }, context): Steps<Settings> {
    const { shape } = problem;
    if (Math.max(...shape) > LONGEST_AXIS)
      throw new InputError(`The method ${ID} takes axes of up to ${LONGEST_AXIS} entries.`);
    if (smooth !== 'auto' && smooth.length !== shape.length)
      throw new InputError(`The parameter smooth needs ${shape.length} numbers, one for each axis.`);
    // Each axis is tuned as a parameter of its own.
    const ordered = smooth === 'auto' ? orderedAxes(problem) : [];
    const names = shape.map((_, axis) => `axis${axis + 1}`);
    const axes = Object.fromEntries(
      names.map((name, axis) => [name, ordered.includes(axis) ? null : smooth === 'auto' ? 0 : smooth[axis]]),
    );
    const gathered = (params: Record<string, number>): Settings => ({
      smooth: names.map((name) => params[name]),
      power: params.power,
      passes: params.passes,
    });
    const powers = neverNegative(problem).includes(1) ? [1, 0.5] : [1];
    const chosen = yield* settle<Record<string, number | null>>(
      context,
      ID,
      { ...axes, power, passes },
      {
        power: { options: powers, first: 1 },
        ...Object.fromEntries(names.map((name) => [name, { options: [1, 0], first: 1 }])),
        passes: { options: entryCount(shape) <= SMALL ? PASSES : [USUAL_PASSES], first: USUAL_PASSES },
      },
      (training, params) => steps(training, gathered(params), context.seed),
    );
    return gathered(chosen);
  },

  solve: steps,
});

interface Settings extends Params {
  smooth: number[];
  power: number;
  passes: number;
}

function steps(problem: Problem, settings: Settings, seed: number): Steps {
  return onReshaped(asDense(problem), settings.power, (reshaped) => learn(reshaped, settings, seed));
}

function* learn(problem: DenseProblem, { smooth, passes }: Settings, seed: number): Steps {
  const { shape, values } = problem;
  const [x, deviation, noise, isGap, mean, spread] = Array.from({ length: 6 }, () =>
    allocateZeros(Float32Array, values.length),
  );
  const model = (): Model => ({ type: 'dense', shape, values: x });
  mean.set(values);
  additiveFill(x, mean, shape);
  yield { residual: 1, interim: true, model };
  whereKnown(isGap, mean, 0, 0, spread.fill(1));
  new Random(seed, 'start').fillNormal(noise);
  const spectrum = new Spectrum(
    shape,
    shape.map((length, axis) => (smooth[axis] ? inWidth(cosineBasis([length]), Float32Array) : undefined)),
  );
  spectrum.analyse(mean, x);
  spread.fill(0);

  /** Moves the gaps of `target` towards the least energy of target − draw, where `draw` is given by its coefficients. */
  function* relax(target: Float32Array, coefficients: Float32Array, draw?: Float32Array): Steps {
    const [residual, direction, image] = [0, 1, 2].map(() => allocate(Float32Array, target.length));
    const pull = (into: Float32Array, from: Float32Array): void => {
      multiplyEntries(from, from, spectrum.precisions);
      spectrum.synthesise(into, from);
      multiplyEntries(into, into, isGap);
    };
    combine(coefficients, [-1, coefficients], [draw ? 1 : 0, draw ?? coefficients]);
    pull(residual, coefficients);
    let { squares } = combine(direction, [1, residual]);
    for (let step = 0; step < GRADIENT_STEPS && squares > 0; step++) {
      spectrum.analyse(coefficients, direction);
      pull(image, coefficients);
      const length = squares / combine(undefined, [0, direction], [1, image]).overlap;
      if (!(length > 0 && length < Infinity)) break;
      combine(target, [1, target], [length, direction]);
      const before = squares;
      ({ squares } = combine(residual, [1, residual], [-length, image]));
      combine(direction, [1, residual], [squares / before, direction]);
      yield { residual: 1, interim: true, model };
    }
    spectrum.analyse(coefficients, target);
  }

  const [before, draw] = [0, 1].map(() => allocate(Float32Array, values.length));
  for (let pass = 1; pass <= passes; pass++) {
    const objective = scoped(() => spectrum.learn(mean, spread));
    before.set(x);
    yield* scopedSteps(relax(x, mean));
    if (pass < passes) {
      spectrum.analyse(draw, noise);
      multiplyEntries(draw, draw, spectrum.deviations);
      yield* scopedSteps(relax(deviation, spread, draw));
    }
    yield {
      residual: Math.sqrt(combine(undefined, [1, x], [-1, before]).squares / values.length),
      objective,
      model,
    };
  }
}
