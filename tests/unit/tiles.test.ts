import { expect, test } from 'vitest';
import { rankRow } from '../../src-main/display/probe';
import { survey } from '../../src-main/display/survey';
import { renderTile } from '../../src-main/display/tile';
import { dense, sparse } from './support';

const HEAT = { paint: 'heat', slices: [], isVideo: false };
const sceneOf = (data, layers) => ({ data, survey: survey(data), look: HEAT, ...layers });
const regionOf = (height, width, rest) => ({
  top: 0,
  left: 0,
  height,
  width,
  rowStep: 1,
  colStep: 1,
  slice: 0,
  ...rest,
});
const resultOf = (shape, values, finishing = { round: false }) => ({
  model: { type: 'dense', shape, values: Float64Array.from(values) },
  scaling: { offsets: Float64Array.of(0), scales: Float64Array.of(1) },
  finishing,
});

test('any two axes of data and of a result can be shown', () => {
  // The entry at [i, j, k] is the number ijk.
  const values = Float64Array.from(
    { length: 24 },
    (_, place) => 100 * Math.floor(place / 12) + 10 * (Math.floor(place / 4) % 3) + (place % 4),
  );
  const data = { layout: 'dense', kind: 'tensor', shape: [2, 3, 4], values };
  for (const layers of [{}, { run: { result: resultOf(data.shape, values), output: 'estimate' } }]) {
    const shown = (axes, slice) => [
      ...renderTile(sceneOf(data, layers), regionOf(2, 2, { axes, slice })).values,
    ];
    expect(shown([0, 1], 3)).toEqual([3, 13, 103, 113]);
    expect(shown([0, 2], 2)).toEqual([20, 21, 120, 121]);
    expect(shown([2, 1], 1)).toEqual([100, 110, 101, 111]);
    expect(shown([1, 0], 2)).toEqual([2, 102, 12, 112]);
  }
  expect(() => renderTile(sceneOf(data), regionOf(3, 2))).toThrow('within the data');
});

test.each([(data) => data, sparse])('an overlay shows errors where they can be known', (laidOut) => {
  const data = laidOut(
    dense(
      [
        [1, 2],
        [3, null],
      ],
      'tensor',
    ),
  );
  const hidden = new Uint8Array(data.values.length).fill(1, 1, 3);
  const overlay = {
    values: resultOf([2, 2], [9, 4, 2, 7]),
    minus: data,
    where: 'hidden',
    scale: { type: 'size', title: 'Error', low: 0, high: 2 },
  };
  const { values, marks, rgba, legend } = renderTile(sceneOf(data, { hidden, overlay }), regionOf(2, 2));
  expect([...values]).toEqual([NaN, 2, 1, NaN]);
  expect([...marks]).toEqual([0, 2, 2, 1]);
  expect([...rgba].filter((_, at) => at % 4 === 3)).toEqual([0, 255, 255, 0]);
  expect(`#${Buffer.from(rgba.subarray(4, 7)).toString('hex')}`).toBe(legend.stops.at(-1));
});

test('from afar, a sparse matrix shows how many entries each block holds', () => {
  const data = sparse(
    dense(
      [
        [1, 2, null, null],
        [3, null, null, 5],
        [null, null, 1, 1],
        [null, null, 1, 1],
      ],
      'ratings',
    ),
  );
  const { legend, marks } = renderTile(sceneOf(data), regionOf(2, 2, { rowStep: 2, colStep: 2 }));
  expect(legend).toMatchObject({ low: 1, high: 4 });
  expect([...marks]).toEqual([0, 0, 1, 0]);
});

test('top predictions leave out what the run knew, and are not tied by clipping', () => {
  const data = sparse(
    dense(
      [
        [1, 1, 1, 1, 1],
        [4, null, 5, null, null],
      ],
      'ratings',
    ),
  );
  const result = resultOf([2, 5], [0, 0, 0, 0, 0, 9, 6, 3, 7, 2], { round: false, high: 5 });
  const { known, predicted } = rankRow(data, 1, 3, result, Uint8Array.of(0, 0, 0, 0, 0, 0, 1));
  expect(known).toEqual([{ col: 0, value: 4 }]);
  expect(predicted).toEqual([
    { col: 3, value: 5 },
    { col: 1, value: 5 },
    { col: 2, value: 3 },
  ]);
});

test.each([undefined, 'test'])(
  'the short cut for photographs paints as the general way does, with tint %s',
  (tint) => {
    const pattern = (period) => new Uint8Array(30_000).map((_, place) => (place * place) % period);
    const data = { layout: 'dense', kind: 'picture', shape: [100, 100, 3], values: pattern(251) };
    const [hidden, further] = [11, 13].map((period) => pattern(period).map((value) => value < 5));
    const scene = sceneOf(data, { look: { ...HEAT, paint: 'colour' }, hidden, covered: [further], tint });
    const whole = renderTile(scene, regionOf(100, 100));
    const top = renderTile(scene, regionOf(10, 100));
    expect([whole.values, top.values.length]).toEqual([undefined, 3000]);
    expect(whole.rgba.subarray(0, 4000)).toEqual(top.rgba);
    expect(whole.marks.subarray(0, 1000)).toEqual(top.marks);
  },
);
