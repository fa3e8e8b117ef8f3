import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { factoredSvd } from '../../solvers/linalg/partial-svd';
import { fromValues, tabulate } from '../../solvers/linalg/matrix';
import { knownMatrix } from '../../solvers/problem/problem';
import { evaluate, predictAll, range } from '../../solvers/problem/result';
import { Random } from '../../solvers/random';
import { degreesOfFreedom, findFreedom, freeAt, randomFactors } from '../../solvers/trust/freedom';
import { positionsOf } from '../../solvers/trust/gaps';
import { studyRank } from '../../solvers/trust/low-rank';
import { asResult, matrixView } from '../../solvers/trust/matrix-view';
import { nuclearTies } from '../../solvers/trust/nuclear-ties';
import { findStructure } from '../../solvers/trust/structure';
import { breakTies } from '../../solvers/trust/tie-break';
import { STANDINGS, standingsAt, studyUniqueness } from '../../solvers/trust/uniqueness';
import { dense, expectClose, gaussianLowRank, normals, reference, solve, sparse, uniforms } from './support';

const quiet = () => {};
const everywhere = ({ shape }) => positionsOf(shape, range(shape[0] * shape[1]));
const pinned = (freedom, data) => Array.from(freeAt(freedom, everywhere(data)), (free) => 1 - free);
const patternOf = (mask) => dense(mask.map((row) => row.map((known) => (known ? 1 : null))));

function genericFreedom(data, rank) {
  const random = new Random(1, 'start');
  return findFreedom(knownMatrix(data), randomFactors(...data.shape, rank, random), random);
}

function study(data, rank) {
  const view = matrixView(data);
  const lowRank = studyRank(view, quiet);
  const found = studyUniqueness(view, rank ?? lowRank.rank, lowRank.fit, quiet);
  const codes = standingsAt(found, everywhere(data));
  return {
    lowRank,
    found,
    standing: (row, col) => STANDINGS[codes[row * data.shape[1] + col]],
    fits: found.fits.map((fit) => predictAll(asResult(view, fit), data, 'estimate')),
    tieBreak: () => breakTies(view, found, data.shape, quiet),
  };
}

describe('the per-entry test', () => {
  test.each(reference('completability').cases)('$name', (expected) => {
    const data = patternOf(expected.mask);
    const freedom = genericFreedom(data, expected.rank);
    expect(pinned(freedom, data)).toEqual(expected.completable.flat());
    expect(freedom.directions).toBe(expected.freeDirections);
    expect(degreesOfFreedom(...data.shape, expected.rank)).toBe(expected.degreesOfFreedom);
    expect(findStructure(data)).toMatchObject({ known: expected.known, components: expected.components });
    if (!expected.atData) return;
    const [rows, cols] = data.shape;
    const whole = fromValues(expected.atData.completion.flat(), rows, cols);
    const at = { left: whole, right: tabulate(cols, cols, (i, j) => Number(i === j)) };
    const atData = findFreedom(knownMatrix(data), at, new Random(1, 'start'));
    expect(pinned(atData, data)).toEqual(expected.atData.completable.flat());
    expect(atData.directions).toBe(expected.degreesOfFreedom - expected.atData.jacobianRank);
  });

  test('at rank 1 an entry is determined exactly when its row and column are connected, at any size', async () => {
    await fc.assert(
      fc.property(fc.nat(1000), fc.constantFrom(8, 170), (seed, size) => {
        const next = uniforms(seed);
        const mask = Array.from({ length: size }, () =>
          Array.from({ length: size }, () => next() < 1.8 / size),
        );
        mask[0][0] = true;
        const connected = mask.flatMap((_, start) => {
          const [rows, cols] = [new Set([start]), new Set()];
          for (const row of rows) {
            mask[row].forEach((known, col) => {
              if (!known || cols.has(col)) return;
              cols.add(col);
              mask.forEach((other, k) => other[col] && rows.add(k));
            });
          }
          return mask.map((__, col) => Number(cols.has(col)));
        });
        const data = patternOf(mask);
        // Factors of like size, since a long chain of ratios is otherwise beyond any tolerance.
        const [left, right] = [0, 1].map(() => tabulate(size, 1, () => 1 + next()));
        const found = pinned(
          findFreedom(knownMatrix(data), { left, right }, new Random(seed, 'start')),
          data,
        );
        expect(found.join('')).toBe(connected.join(''));
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  test('large blocks need as many shared rows as the rank', () => {
    const blocks = (shared) =>
      patternOf(
        Array.from({ length: 80 }, (_, i) =>
          Array.from({ length: 80 }, (__, j) => i < shared || i < 40 === j < 40),
        ),
      );
    const free = (data) => pinned(genericFreedom(data, 3), data).filter((isPinned) => !isPinned).length;
    expect(free(blocks(2))).toBe(78 * 40);
    expect(free(blocks(3))).toBe(0);
  });
});

describe('the worked examples', () => {
  test.each(['tensor', 'table'])('Eq. 4 as a %s passes on its pattern and fails on its data', (kind) => {
    const { observed, majorityValue } = reference('shi-yu-eq4');
    const { lowRank, found, standing, fits, tieBreak } = study(dense(observed, kind));
    expect(lowRank).toMatchObject({ rank: 2, isExact: true });
    expect(standing(4, 1)).toBe('data');
    expect([found.generic.directions, found.atFit.directions]).toEqual([0, 1]);
    expect(fits.length).toBeGreaterThan(10);
    expect(found.ties.isTied).toBe(false);
    expect(Array.from(tieBreak().chosen.values)).toEqual([majorityValue]);
  });

  test('Eq. 6 forces row 4, and leaves row 3 on a line whose majority point is s = 1', () => {
    const data = dense(reference('shi-yu-eq6').observed);
    const { lowRank, found, standing, fits, tieBreak } = study(data);
    expect(lowRank.rank).toBe(2);
    expect(Array.from(lowRank.thin.rows)).toEqual([2]);
    expect([standing(2, 0), standing(3, 1), standing(3, 2)]).toEqual(['pattern', 'determined', 'determined']);
    expect(found.ties.isTied).toBe(false);
    for (const fit of fits) {
      const s = fit[8] - 1;
      expectClose(fit.subarray(8, 16), [1 + s, 1 + s, 2 - s, 1, 1, 1, 2, 1], 1e-6);
    }
    expect(Array.from(tieBreak().result.model.values.subarray(8, 16))).toEqual([2, 2, 1, 1, 1, 1, 2, 1]);
  });

  test('with Eq. 6 corrected, the tie-break returns Eq. 5', () => {
    const { observed, truth } = reference('shi-yu-eq6-corrected');
    expect(Array.from(study(dense(observed)).tieBreak().result.model.values)).toEqual(truth.flat());
  });

  test('a missing diagonal passes the test and has two completions', () => {
    const { truth } = gaussianLowRank(4, 4, 2, 0, 3);
    const data = {
      ...dense(Array(4).fill([0, 0, 0, 0])),
      values: truth.map((value, at) => (at % 5 ? value : NaN)),
    };
    const { standing, fits } = study(data, 2);
    expect(fits.length).toBe(2);
    expect(standing(0, 0)).toBe('ambiguous');
    expect(fits.some((fit) => fit.every((value, at) => Math.abs(value - truth[at]) < 1e-6))).toBe(true);
  });

  test('nuclear-norm ties are told from lone minimisers', () => {
    const tiesOf = (name) => nuclearTies(dense(reference(name).observed), new Random(1, 'start'));
    expect(tiesOf('exact-not-unique').isTied).toBe(true);
    expect(tiesOf('exact-not-unique').ranges[1]).toBeCloseTo(2, 1);
    for (const name of ['shi-yu-eq4', 'shi-yu-eq6', 'exact-recovers'])
      expect(tiesOf(name).isTied).toBe(false);
  });

  test('a missing column may be any multiple of the others', () => {
    const data = dense(reference('unrecoverable-column').observed);
    const { lowRank, standing, fits, tieBreak } = study(data);
    expect(lowRank.rank).toBe(1);
    expect(standing(1, 0)).toBe('pattern');
    for (const fit of fits) expectClose([fit[4], fit[8]], [2 * fit[0], 3 * fit[0]], 1e-6);
    expect(tieBreak().chosen.values.length).toBe(0);
    const { verdict } = solve(data, 'nuclear-exact', {}, { trust: true }).trust;
    expect(verdict.level).toBe('unreliable');
    expect(verdict.reasons.join()).toContain('1 column has no known entry');
  });

  test.each(reference('unrecoverable-spike').cases)(
    'a spike is never called reliable: $note',
    ({ observed }) => {
      const { verdict } = solve(dense(observed), 'auto', {}, { scale: 'auto' }).trust;
      expect(verdict.level).not.toBe('reliable');
      expect(verdict.reasons.at(-1)).toMatch(/wholly inside the gaps/);
    },
  );
});

describe('the study of rank', () => {
  test('finds an exact rank between the usual ones, with one answer', () => {
    const { data } = gaussianLowRank(70, 60, 9, 0.3);
    const { lowRank, found } = study(sparse(data));
    expect(lowRank).toMatchObject({ rank: 9, isExact: true });
    expect(found.shares.determined).toBe(1);
    expect(found.fits.length).toBe(1);
  });

  test('puts the true singular values above the floor, and the noise below it', () => {
    const { data, truth } = gaussianLowRank(120, 90, 4, 0.5);
    const noise = normals(9);
    const noisy = { ...data, values: data.values.map((value) => value + 0.3 * noise()) };
    const { rank, spectrum, noiseFloor, bound, fit } = studyRank(matrixView(noisy), quiet);
    const { values } = factoredSvd(
      fromValues(truth, 120, 90),
      tabulate(90, 90, (i, j) => Number(i === j)),
    );
    expect(rank).toBe(4);
    expect(spectrum.filter((value) => value > noiseFloor).length).toBe(4);
    expectClose(spectrum.slice(0, 4), values.subarray(0, 4), 0.05 * values[3]);
    expect(bound.limits.uniform.value).toBeGreaterThan(Math.abs(bound.heldOut - bound.train));
    expect(evaluate(fit.model, everywhere(data)).every(Number.isFinite)).toBe(true);
  });
});

describe('the pattern of the gaps', () => {
  const withGaps = (kind, isGap) => {
    const { truth } = gaussianLowRank(300, 12, 3, 0);
    const next = uniforms(4);
    const values = truth.map((value, at) =>
      isGap(Math.floor(at / 12), at % 12, next(), truth) ? NaN : value,
    );
    return findStructure({ layout: 'dense', kind, shape: [300, 12], values }).signs.join();
  };

  test.each(['table', 'tensor', 'picture'])('random gaps in a %s show no sign', (kind) => {
    expect(withGaps(kind, (_i, _j, draw) => draw < 0.3)).toBe('');
  });

  test('runs, uneven columns and dependence on values each show', () => {
    expect(withGaps('table', (i, j) => Math.floor(i / 20) % 12 === j)).toMatch(/runs along columns/);
    expect(withGaps('table', (_i, j, draw) => draw < j / 20)).toMatch(/Some columns have far more gaps/);
    expect(withGaps('table', (i, j, _draw, truth) => j === 3 && truth[12 * i] > 0.5)).toMatch(
      /depends on the values/,
    );
  });
});
