import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countHidden, flip, flipsFor } from '../../solvers/problem/masks';
import { run } from '../../solvers/run';
import { parseSpans } from '../../src-renderer/data/spans';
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

test('dense and sparse data get the same mask, and never on an absent entry', async () => {
  const { data } = lowRank([12, 9], 1, 0.4);
  const coordinate = fc.double({ min: -3, max: 15, noNaN: true });
  const points = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 1, maxLength: 4 });
  const property = fc.property(points, fc.double({ min: 0, max: 4, noNaN: true }), (path, radius) => {
    const stroke = { type: 'stroke', points: path, radius, erase: false };
    const [whole, stored] = [edited(data, stroke), edited(sparse(data), stroke)];
    expect(whole.filter((_, place) => !Number.isNaN(data.values[place]))).toEqual(stored);
    expect(countHidden(whole)).toBe(countHidden(stored));
  });
  await fc.assert(property, { seed: 1 });
});

const picture = (...shape) => lowRank(shape, 1, 0, 1, 'picture').data;
const drawnOf = (shape, ...edits) => drawn(edited(lowRank(shape, 1, 0).data, ...edits), shape[1]);
const indexesOf = (place, shape) =>
  shape.map((length, axis) => Math.floor(place / shape.slice(axis + 1).reduce((a, b) => a * b, 1)) % length);

test('a stroke takes the cells within its radius', async () => {
  const coordinate = fc.integer({ min: -300, max: 1500 }).map((value) => value / 101);
  const points = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 1, maxLength: 4 });
  const property = fc.property(points, fc.constantFrom(0.8123, 1.7321, 3.1416), (path, radius) => {
    const distance = (x, y) =>
      Math.min(
        ...path.map((to, k) => {
          const from = path[Math.max(0, k - 1)];
          const [dx, dy] = [to.x - from.x, to.y - from.y];
          const along = Math.max(
            0,
            Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1)),
          );
          return Math.hypot(x - from.x - along * dx, y - from.y - along * dy);
        }),
      );
    const hidden = edited(picture(12, 9), { type: 'stroke', points: path, radius, erase: false });
    expect(hidden).toEqual(
      hidden.map((_, place) => distance((place % 9) + 0.5, Math.floor(place / 9) + 0.5) <= radius),
    );
  });
  await fc.assert(property, { seed: 2 });
});

test('an ellipse, a lasso and typed ranges take what they enclose', () => {
  expect(drawnOf([5, 5], { type: 'ellipse', from: at(0, 0), to: at(4.5, 4.5), erase: false })).toEqual([
    '01110',
    '11111',
    '11111',
    '11111',
    '01110',
  ]);
  const notched = [at(0, 0), at(1, 0), at(1, 2), at(3, 2), at(3, 0), at(4, 0), at(4, 3), at(0, 3)];
  expect(drawnOf([4, 5], { type: 'lasso', points: notched, erase: false })).toEqual([
    '10010',
    '10010',
    '11110',
    '00000',
  ]);
  expect(
    drawnOf([3, 4], {
      type: 'ranges',
      rows: [
        [0, 1],
        [2, 9],
      ],
      cols: [
        [1, 3],
        [2, 4],
      ],
      erase: false,
    }),
  ).toEqual(['0111', '0000', '0111']);
});

test('growing, shrinking and inverting', () => {
  const dot = { type: 'rectangle', from: at(2, 2), to: at(2, 2), erase: false };
  const grow = (by) => ({ type: 'grow', by });
  expect(drawnOf([5, 5], dot, grow(1))).toEqual(['00000', '01110', '01110', '01110', '00000']);
  expect(drawnOf([5, 5], dot, grow(1), grow(-1))).toEqual(drawnOf([5, 5], dot));
  expect(drawnOf([3, 3], dot, { type: 'invert' })).toEqual(['111', '111', '110']);
});

test('select by colour takes the patch clicked, or every like it', () => {
  const data = dense(
    [
      [10, 12, 90, 11],
      [90, 9, 90, 10],
      [10, 90, 90, 14],
    ],
    'picture',
  );
  const select = (joined) =>
    drawn(
      edited(data, { type: 'colour', at: at(0.5, 0.5), slice: 0, tolerance: 2, joined, erase: false }),
      4,
    );
  expect(select(true)).toEqual(['1100', '0100', '0000']);
  expect(select(false)).toEqual(['1101', '0101', '1000']);
});

test('a shape on other axes, in one slice, changes just those entries', () => {
  const shape = [3, 4, 5, 2];
  const { data } = lowRank(shape, 1, 0);
  const none = new Uint8Array(data.values.length);
  const box = { type: 'rectangle', from: at(1, 2), to: at(2, 3), erase: false };
  const hidden = flip(none.slice(), flipsFor(data, none, box, { colour: false, axes: [2, 0], slice: 5 }));
  const inside = ([i, j, k, l]) => i >= 1 && (k === 2 || k === 3) && j === 2 && l === 1;
  expect(hidden).toEqual(none.map((_, place) => inside(indexesOf(place, shape))));
});

test.each([0, 1, 2])('slices of axis %i and fibres along it are taken whole', (axis) => {
  const shape = [10, 20, 5];
  const { data } = lowRank(shape, 1, 0);
  for (const type of ['slices', 'fibres']) {
    const hidden = edited(data, { type, axis, share: 0.2, seed: 3 });
    const groupOf = (place) =>
      indexesOf(place, shape)
        .filter((_, other) => (other === axis) === (type === 'slices'))
        .join();
    const touched = new Set([...hidden.keys()].filter((place) => hidden[place]).map(groupOf));
    expect(countHidden(hidden)).toBe(200);
    expect(hidden).toEqual(hidden.map((_, place) => touched.has(groupOf(place))));
  }
});

test('whole rows of sparse data are the rows that dense data loses', () => {
  const { data } = lowRank([12, 9], 1, 0.4);
  const rows = { type: 'slices', axis: 0, share: 0.25, seed: 1 };
  expect(edited(data, rows).filter((_, place) => !Number.isNaN(data.values[place]))).toEqual(
    edited(sparse(data), rows),
  );
});

test.each([
  [{ type: 'blocks', size: 8, share: 0.2 }, 0.2, 0.21],
  [{ type: 'scratches', size: 2, share: 0.1 }, 0.1, 0.12],
  [{ type: 'text', size: 12 }, 0.08, 0.3],
])('%o covers its share of whole pixels, by its seed', (edit, least, most) => {
  const data = picture(96, 128, 3);
  const mask = (seed) => edited(data, { ...edit, seed }).join('');
  const share = mask(1).replaceAll('0', '').length / data.values.length;
  expect(share).toBeGreaterThanOrEqual(least);
  expect(share).toBeLessThan(most);
  expect(mask(1)).toMatch(/^(000|111)+$/);
  expect(mask(1)).toBe(mask(1));
  expect(mask(1)).not.toBe(mask(2));
});

test('typed ranges count from 1, take names, and name what is wrong', () => {
  expect(parseSpans('2-3; 7, 9:8', 'row', 9)).toEqual([
    [1, 3],
    [6, 7],
    [7, 9],
  ]);
  expect(parseSpans(' ', 'row', 9)).toEqual([[0, 9]]);
  expect(parseSpans('Wind-speed, a-2007', 'column', 4, ['a', 'b', '2007', 'wind-speed'])).toEqual([
    [3, 4],
    [0, 3],
  ]);
  for (const text of ['0', '10', 'x', '1-2-3', ','])
    expect(() => parseSpans(text, 'row', 9)).toThrow('from 1 to 9');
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
