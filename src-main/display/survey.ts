import { type Data, eachPresent } from '../../solvers/problem/data';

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
