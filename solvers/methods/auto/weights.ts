/** How to share the result between methods, from their errors on the same held-out entries. */
import { sum } from '../../linalg/vectors';

/** A smaller share is not worth another fit. */
const LEAST_WEIGHT = 0.07;
/** A blend must beat the best method by this share, on entries that its weights were not fitted to. */
const LEAST_GAIN = 0.001;
const PARTS = 5;
const STEPS = 200;

/** The mean products of the methods' errors, over one of `PARTS` stretches of the entries. */
function productsOver(errors: Float64Array[], part: number): number[][] {
  const { length } = errors[0];
  const [first, end] = [part, part + 1].map((bound) => Math.floor((bound * length) / PARTS));
  return errors.map((a) =>
    errors.map((b) => {
      let total = 0;
      for (let e = first; e < end; e++) total += a[e] * b[e];
      return total / length;
    }),
  );
}

function added(all: number[][][]): number[][] {
  return all[0].map((row, a) => row.map((_, b) => sum(all.map((products) => products[a][b]))));
}

function squaredError(products: number[][], weights: number[]): number {
  return sum(products.map((row, a) => weights[a] * sum(row.map((product, b) => product * weights[b]))));
}

function alone(count: number, chosen: number): number[] {
  return Array.from({ length: count }, (_, k) => Number(k === chosen));
}

/** The earliest wins a tie. */
function bestAlone(products: number[][]): number[] {
  const own = products.map((row, k) => row[k]);
  return alone(own.length, own.indexOf(Math.min(...own)));
}

/** Least squares over weights that are not negative and sum to 1, by moving weight between the two that most want it. */
function bestMixture(products: number[][], allowed = [...products.keys()]): number[] {
  const weights = bestAlone(products.map((row, k) => (allowed.includes(k) ? row : row.map(() => Infinity))));
  for (let step = 0; step < STEPS; step++) {
    const slopes = products.map((row) => sum(row.map((product, b) => product * weights[b])));
    const bySlope = allowed.toSorted((a, b) => slopes[a] - slopes[b]);
    const [to, from] = [bySlope[0], bySlope.findLast((k) => weights[k] > 0) ?? bySlope[0]];
    const moved = Math.min(
      weights[from],
      (slopes[from] - slopes[to]) / (products[to][to] - 2 * products[to][from] + products[from][from]),
    );
    if (!(moved > 1e-6)) break;
    weights[from] -= moved;
    weights[to] += moved;
  }
  const used = allowed.filter((k) => weights[k] > 0).sort((a, b) => weights[a] - weights[b]);
  return weights[used[0]] < LEAST_WEIGHT ? bestMixture(products, used.slice(1)) : weights;
}

/** The method at `favourite` keeps the whole result unless something beats it by the share `handicap`. */
export function blendWeights(errors: Float64Array[], favourite: number, handicap: number): number[] {
  const parts = Array.from({ length: PARTS }, (_, part) => productsOver(errors, part));
  const all = added(parts);
  const crossValidated = (choose: (products: number[][]) => number[]): number =>
    Math.sqrt(
      sum(parts.map((own) => squaredError(own, choose(added(parts.filter((other) => other !== own)))))),
    );
  const blended = crossValidated(bestMixture);
  const single = Math.sqrt(squaredError(all, bestAlone(all)));
  if (handicap > 0 && favourite >= 0 && all[favourite][favourite] <= all[0][0]) {
    if (Math.min(blended, single) >= (1 - handicap) * Math.sqrt(all[favourite][favourite]))
      return alone(errors.length, favourite);
  }
  const helps = blended < (1 - LEAST_GAIN) * Math.max(single, crossValidated(bestAlone));
  return helps ? bestMixture(all) : bestAlone(all);
}
