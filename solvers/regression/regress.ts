/** Trace-norm regression (Bach 2008): minimises (1/2n)·Σ(zᵢ − ⟨W, Mᵢ⟩)² + λ‖W‖_*, plain or adaptive. */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import { fromValues } from '../linalg/matrix';
import { thinSpectralNorm } from '../linalg/spectral-norm';
import { svd } from '../linalg/svd';
import { type Params, type ParamsOf, resolveParams } from '../methods/parameters';
import { placesWhere } from '../problem/data';
import type { Grid } from '../problem/result';
import { Random } from '../random';
import { AdaptiveProblem } from './adaptive';
import { type Consistency, consistencyOf } from './consistency';
import { type Design, designOf, type Measurements } from './design';
import { Loss, valueOf } from './loss';
import { REGRESSION_PARAMETERS } from './parameters';
import { type Solution, solvePlain } from './proximal';

export interface PathPoint {
  lambda: number;
  singularValues: number[];
  rank: number;
  /** Root mean square, of a fit to four fifths of the measurements on the other fifth. */
  heldOutError?: number;
}

export interface Regression {
  w: Grid;
  /** For the Lasso and the group Lasso: W's entry for each column of x. */
  coefficients?: number[];
  intercept: number;
  lambda: number;
  gamma: number;
  objective: number;
  singularValues: number[];
  rank: number;
  /** How many measurements were used. */
  count: number;
  /** From the λ at which W is 0 downwards. */
  path: PathPoint[];
  /** At the fitted W and the measurements' own covariance. */
  consistency?: Consistency;
  stop: 'converged' | 'iteration-limit' | 'cancelled';
  warnings: string[];
}

const PATH_POINTS = 25;
const FEWEST_TO_TUNE = 10;
const MOST_FOR_CONSISTENCY = 1024;

export function regress(
  measurements: Measurements,
  given: Params,
  seed: number,
  cancelled?: () => boolean,
): Regression {
  const params = resolveParams({ id: 'regress', parameters: REGRESSION_PARAMETERS }, given) as ParamsOf<
    typeof REGRESSION_PARAMETERS
  >;
  const { gamma } = params;
  if (params.intercept === 'on' && measurements.form === 'multi-output') {
    throw new InputError('A multi-output regression has no intercept; add a column of ones to x.');
  }
  const design = designOf(measurements);
  const usable = placesWhere(
    design.z.length,
    (i) =>
      Number.isFinite(design.z[i]) && design.places.every((_, f) => Number.isFinite(design.feature(i, f))),
  );
  if (usable.length < (params.lambda === null ? FEWEST_TO_TUNE : 1)) {
    throw new InputError(
      `Only ${usable.length} measurements have no gap; choosing λ needs ${FEWEST_TO_TUNE}, and fitting needs 1.`,
    );
  }
  return scoped(() => {
    const centreOf = (chosen: Int32Array): Float64Array | undefined =>
      params.intercept === 'on' ? means(design, chosen) : undefined;
    const centre = centreOf(usable);
    const loss = new Loss(design, usable, centre);
    const estimator = new Estimator(loss, gamma, cancelled);
    // The adaptive penalty spreads the same changes of rank over more decades.
    const decades = 4 + 3 * gamma;
    const lambdaAt = (k: number): number =>
      estimator.largestPenalty * 10 ** ((-decades * k) / (PATH_POINTS - 1));
    const errors = scoped(() => heldOutErrors(loss, lambdaAt, gamma, seed, centreOf, cancelled));
    const lambdas = Array.from({ length: errors?.length ?? PATH_POINTS }, (_, k) => lambdaAt(k));
    const path = lambdas.map((lambda, k) => ({
      lambda,
      ...estimator.spectrum(estimator.solve(lambda).w),
      heldOutError: errors?.[k],
    }));
    if (params.lambda === null && !errors)
      throw new InputError('There are too few measurements to hold any out; give λ.');
    const lambda = params.lambda ?? lambdas[errors?.indexOf(Math.min(...errors)) ?? 0];

    const { w, penalty, converged } = estimator.solve(lambda);
    const spectrum = estimator.spectrum(w);
    const { rows, cols, places } = design;
    const coefficients = Array.from(places, (place) => w[place]);
    const small = places.length <= MOST_FOR_CONSISTENCY;
    const leftOut = design.z.length - usable.length;
    return {
      w: { shape: [rows, cols], values: w },
      coefficients: measurements.form === 'grouped' ? coefficients : undefined,
      intercept: centre
        ? coefficients.reduce((rest, value, f) => rest - value * centre[f], centre[places.length])
        : 0,
      lambda,
      gamma,
      objective: loss.valueAt(w) + lambda * penalty,
      ...spectrum,
      count: usable.length,
      path,
      consistency: small
        ? consistencyOf(loss.covariance, fromValues(w, rows, cols), spectrum.rank)
        : undefined,
      stop: cancelled?.() ? 'cancelled' : converged ? 'converged' : 'iteration-limit',
      warnings: [
        ...(converged ? [] : ['Not converged, so W is not the solution.']),
        ...(leftOut > 0
          ? [`Left out ${leftOut} of the ${design.z.length} measurements, for having a gap.`]
          : []),
      ],
    };
  });
}

/** Solves for one λ after another, the plain problem starting from the last solution. */
export class Estimator {
  readonly largestPenalty: number;
  private readonly adaptive?: AdaptiveProblem;
  private last: Float64Array;

  constructor(
    private readonly loss: Loss,
    gamma: number,
    private readonly cancelled?: () => boolean,
  ) {
    const { rows, cols } = loss.design;
    if (gamma > 0) this.adaptive = new AdaptiveProblem(loss, gamma);
    this.largestPenalty =
      this.adaptive?.largestPenalty ??
      thinSpectralNorm(fromValues(loss.spread(loss.correlation), rows, cols));
    this.last = new Float64Array(rows * cols);
  }

  solve(lambda: number): Solution {
    if (lambda >= this.largestPenalty)
      return { w: new Float64Array(this.last.length), penalty: 0, converged: true };
    const solution =
      this.adaptive?.solve(lambda, this.cancelled) ??
      solvePlain(this.loss, lambda, this.last, this.cancelled);
    this.last = solution.w;
    return solution;
  }

  spectrum(w: Float64Array): { singularValues: number[]; rank: number } {
    const { rows, cols } = this.loss.design;
    const values = scoped(() => Array.from(svd(fromValues(w, rows, cols)).values));
    const negligible = 1e-6 * (this.adaptive?.scale ?? values[0]);
    const singularValues = values.map((value) => (value > negligible ? value : 0));
    return { singularValues, rank: singularValues.filter(Boolean).length };
  }
}

function means(design: Design, chosen: Int32Array): Float64Array {
  return new Float64Array(design.places.length + 1).map(
    (_, f) => chosen.reduce((total, i) => total + valueOf(design, i, f), 0) / chosen.length,
  );
}

function heldOutErrors(
  { design, chosen }: Loss,
  lambdaAt: (point: number) => number,
  gamma: number,
  seed: number,
  centreOf: (chosen: Int32Array) => Float64Array | undefined,
  cancelled?: () => boolean,
): number[] | undefined {
  const held = new Uint8Array(chosen.length);
  new Random(seed, 'hold-out').choose(Math.round(chosen.length / 5), chosen.length, (k) => (held[k] = 1));
  const training = chosen.filter((_, k) => !held[k]);
  if (chosen.length < FEWEST_TO_TUNE || (gamma > 0 && training.length <= design.places.length))
    return undefined;
  const centre = centreOf(training);
  const test = new Loss(
    design,
    chosen.filter((_, k) => held[k]),
    centre,
  );
  const estimator = new Estimator(new Loss(design, training, centre), gamma, cancelled);
  const errors: number[] = [];
  // Columns of very different scale need a longer path: it goes on while the error is still falling.
  const isFalling = (): boolean => errors[errors.length - 1] < (1 - 1e-4) * errors[errors.length - 4];
  while (errors.length < PATH_POINTS || (errors.length < 4 * PATH_POINTS && isFalling() && !cancelled?.())) {
    errors.push(Math.sqrt(2 * test.valueAt(estimator.solve(lambdaAt(errors.length)).w)));
  }
  return errors;
}
