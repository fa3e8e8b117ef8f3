import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countHidden, flip, flipsFor } from '../../solvers/problem/masks';
import { run } from '../../solvers/run';
import { dense, lowRank, sparse } from './support';

const edited = (data, ...edits) =>
  edits.reduce(
    (hidden, edit) => flip(hidden, flipsFor(data, hidden, edit)),
    new Uint8Array(data.values.length),
  );
const drawn = (hidden, width) => hidden.join('').match(new RegExp(`.{${width}}`, 'g'));
const at = (x, y) => ({ x, y });

test('a rectangle takes the cells that it touches, and an eraser gives them back', () => {
  const { data } = lowRank([4, 5], 1, 0);
  const rectangle = { type: 'rectangle', from: at(3.2, 2.9), to: at(-7, 1.1), erase: false };
  const eraser = { type: 'stroke', points: [at(1.9, 1.9)], radius: 0.5, erase: true };
  expect(drawn(edited(data, rectangle, eraser), 5)).toEqual(['00000', '10110', '11110', '00000']);
});

test('a stroke is unbroken between its points', () => {
  const stroke = { type: 'stroke', points: [at(0.5, 0.5), at(3.5, 3.5)], radius: 0.5, erase: false };
  expect(drawn(edited(lowRank([4, 4], 1, 0).data, stroke), 4)).toEqual(['1000', '0100', '0010', '0001']);
});

test('a random mask takes exactly its share of whole pixels, by its seed', () => {
  const { data } = lowRank([20, 10, 3], 1, 0, 1, 'picture');
  const mask = (seed) => edited(data, { type: 'random', share: 0.3, seed });
  expect(countHidden(mask(1))).toBe(180);
  expect(new Set(drawn(mask(1), 3))).toEqual(new Set(['000', '111']));
  expect(mask(1)).toEqual(mask(1));
  expect(mask(1)).not.toEqual(mask(2));
});

test('dense and sparse data get the same mask, and never on an absent entry', () => {
  const { data } = lowRank([12, 9], 1, 0.4);
  const coordinate = fc.double({ min: -3, max: 15, noNaN: true });
  const points = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 1, maxLength: 4 });
  const property = fc.property(points, fc.double({ min: 0, max: 4, noNaN: true }), (path, radius) => {
    const stroke = { type: 'stroke', points: path, radius, erase: false };
    const [whole, stored] = [edited(data, stroke), edited(sparse(data), stroke)];
    expect(whole.filter((_, place) => !Number.isNaN(data.values[place]))).toEqual(stored);
    expect(countHidden(whole)).toBe(countHidden(stored));
  });
  fc.assert(property, { seed: 1 });
});

test('scores follow their definitions', () => {
  const hidden = Uint8Array.of(0, 0, 0, 0, 1, 1);
  const scoresAs = (kind) => {
    const data = dense(
      [
        [10, 20],
        [30, 40],
        [23, 26],
      ],
      kind,
    );
    const settings = { method: 'column-mean', params: {}, scale: 'none', seed: 0 };
    return run({ data, hidden, truth: { data, scored: hidden }, settings }).scores;
  };
  // The column means are 20 and 30, so the errors are 3 and 4.
  const { rmse, mae, relativeError, psnr } = scoresAs('picture');
  expect(rmse).toBeCloseTo(Math.sqrt(25 / 2));
  expect(mae).toBeCloseTo(3.5);
  expect(relativeError).toBeCloseTo(5 / Math.hypot(23, 26));
  expect(psnr).toBeCloseTo(10 * Math.log10(255 ** 2 / (25 / 6)));
  expect(scoresAs('table').mae).toBeCloseTo((3 / 8.28654 + 4 / 8.37987) / 2, 4);
});
