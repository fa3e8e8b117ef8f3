import { type Data, eachPresent } from '../../solvers/problem/data';
import { Plane } from '../../solvers/problem/plane';
import { type Legend, legendOf } from './colours';
import type { Look } from './look';
import type { Region } from './region';

/** What drawing and describing a dataset needs, worked out once. */
export interface Survey {
  present: number;
  /** The ends of the colour scale: for each column of a table, otherwise one for everything. */
  lows: Float64Array;
  highs: Float64Array;
}

export function survey(data: Data): Survey {
  const perColumn = data.kind === 'table';
  const lows = new Float64Array(perColumn ? data.shape[1] : 1).fill(Infinity);
  const highs = new Float64Array(lows.length).fill(-Infinity);
  let present = 0;
  eachPresent(data, (value, _row, col) => {
    const group = perColumn ? col : 0;
    if (value < lows[group]) lows[group] = value;
    if (value > highs[group]) highs[group] = value;
    present++;
  });
  // Deeper samples are stretched, because a camera's 12 bits in a 16-bit file would look black.
  if (data.values instanceof Uint8Array && !perColumn) [lows[0], highs[0]] = [0, 255];
  return { present, lows, highs };
}

/** Of one slice of a dense array. */
export function surveySlice({ shape, values }: Data, { paint }: Look, { axes, slice }: Region): Survey {
  const plane = new Plane(shape, paint === 'colour', axes);
  let [present, low, high] = [0, Infinity, -Infinity];
  for (const offset of plane.offsets(slice)) {
    for (let row = 0; row < plane.rows; row++) {
      for (let col = 0; col < plane.cols; col++) {
        const value = values[row * plane.rowStride + col * plane.colStride + offset];
        if (value < low) low = value;
        if (value > high) high = value;
        if (!Number.isNaN(value)) present++;
      }
    }
  }
  return { present, lows: Float64Array.of(present ? low : 0), highs: Float64Array.of(present ? high : 1) };
}

/** A table's is that of its first column. */
export function dataLegend({ paint }: Look, { lows: [low], highs: [high] }: Survey): Legend {
  const ramp = { type: 'heat', title: '', low, high } as const;
  return paint === 'heat' ? legendOf(ramp) : { ...ramp, stops: ['black', 'white'] };
}
