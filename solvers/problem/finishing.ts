import { type Data, eachPresent, matrixShape, peakOf } from './data';
import type { Problem } from './problem';
import { extent } from './statistics';

/** What is done to a prediction once it is back in the data's units. */
export interface Finishing {
  round: boolean;
  low?: number;
  high?: number;
  /** 1 for each row and column that is left blank, because nothing in it was known. */
  blankRows?: Uint8Array;
  blankCols?: Uint8Array;
}

export const NO_FINISHING: Finishing = { round: false };

/** `problem` is not yet scaled. Of `data`, only the sample type is looked at. */
export function chooseFinishing(problem: Problem, data: Data): Finishing {
  switch (problem.kind) {
    case 'picture':
      return { round: true, low: 0, high: peakOf(data) };
    case 'ratings':
      return { round: false, ...ratingScale(problem) };
    case 'table':
      return { round: false, ...emptyLines(problem) };
    case 'tensor':
      return NO_FINISHING;
  }
}

/** Values pile up at the end of a scale, whereas the largest of some measurements is no limit. */
function ratingScale(problem: Problem): Pick<Finishing, 'low' | 'high'> {
  const { low, high } = extent(problem);
  const isEnd = (end: number): boolean =>
    problem.values.reduce((count, value) => count + Number(value === end), 0) >= 5;
  return { low: isEnd(low) ? low : undefined, high: isEnd(high) ? high : undefined };
}

function emptyLines(problem: Problem): Pick<Finishing, 'blankRows' | 'blankCols'> {
  const [blankRows, blankCols] = matrixShape(problem.shape).map((n) => new Uint8Array(n).fill(1));
  eachPresent(problem, (_value, row, col) => {
    blankRows[row] = blankCols[col] = 0;
  });
  return { blankRows, blankCols };
}
