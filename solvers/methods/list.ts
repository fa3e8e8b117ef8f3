import { InputError } from '../errors';
import { auto } from './auto/auto';
import { biharmonic } from './baselines/biharmonic';
import { columnMean } from './baselines/column-mean';
import { interpolation } from './baselines/interpolation';
import { apg } from './convex/apg';
import { fpc } from './convex/fpc';
import { frankWolfe } from './convex/frank-wolfe';
import { maxBound } from './convex/max-bound';
import { nuclearExact } from './convex/nuclear-exact';
import { softImpute } from './convex/soft-impute';
import { svt } from './convex/svt';
import { gaussNewton } from './exact/gauss-newton';
import { als } from './factorised/als';
import { factorGd } from './factorised/factor-gd';
import type { Method, MethodInfo } from './method';
import { patchGroups } from './patches/patch-groups';
import { bayesianFactors } from './ratings/bayesian-factors';
import { autoregression } from './tables/autoregression';
import { gaussianEm } from './tables/gaussian-em';
import { neighbours } from './tables/neighbours';
import { cp } from './tensor/cp';
import { falrtc } from './tensor/falrtc';
import { halrtc } from './tensor/halrtc';
import { lrtcTnn } from './tensor/lrtc-tnn';
import { silrtc } from './tensor/silrtc';
import { smoothLowRank } from './tensor/smooth-low-rank';
import { tctv } from './tensor/tctv';
import { tsvd } from './tensor/tsvd';
import { tucker } from './tensor/tucker';
import { onAnyUnfolding } from './unfolding';
import { kSvd, lanczos, power } from './weighted/truncated';
import { weightedAls } from './weighted/weighted-als';

const FOR_MATRICES = [
  softImpute,
  svt,
  nuclearExact,
  apg,
  fpc,
  frankWolfe,
  maxBound,
  als,
  bayesianFactors,
  gaussNewton,
  factorGd,
  weightedAls,
  kSvd,
  power,
  lanczos,
];
const FOR_TENSORS = [patchGroups, smoothLowRank, halrtc, silrtc, falrtc, lrtcTnn, tsvd, tctv, cp, tucker];

/** Every method, in the order in which users see them. */
export const METHODS: readonly Method[] = [
  auto,
  gaussianEm,
  neighbours,
  autoregression,
  ...FOR_MATRICES.map(onAnyUnfolding),
  ...FOR_TENSORS,
  biharmonic,
  interpolation,
  columnMean,
];

export function findMethod(id: string): Method {
  const method = METHODS.find((candidate) => candidate.id === id.toLowerCase());
  if (method) return method;
  throw new InputError(`There is no method "${id}"; choose from ${METHODS.map((m) => m.id).join(', ')}.`);
}

/** Whether, on data with nothing missing, the point of a run is its estimate rather than the known entries. */
export function denoises(id: string, hasWeights: boolean): boolean {
  return hasWeights || findMethod(id).family === 'Weighted and denoising';
}

/** The declarations alone, as plain data. */
export function describeMethods(): MethodInfo[] {
  return METHODS.map(({ plan: _plan, memory: _memory, ...info }) => info);
}
