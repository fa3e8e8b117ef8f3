import { countPresent, type Data, eachPresent, matrixShape, peakOf } from './data';
import type { Problem } from './problem';
import { extent } from './statistics';

/** What is done to a prediction once it is back in the data's units. */
export interface Finishing {
  round: boolean;
  low?: number;
  high?: number;
  /** 1 for each of a table's columns that has only whole numbers, or none below 0, and stays so. */
  wholeCols?: Uint8Array;
  nonNegativeCols?: Uint8Array;
  /** 1 for each row and column that is left blank, because nothing in it was known. */
  blankRows?: Uint8Array;
  blankCols?: Uint8Array;
}

export const NO_FINISHING: Finishing = { round: false };

/** Fewer entries could all be positive by chance. */
const FEWEST_FOR_SIGN = 100;

/** `problem` is not yet scaled. Of `data`, only the sample type is looked at. */
export function chooseFinishing(problem: Problem, data: Data, freeValues = false): Finishing {
  switch (problem.kind) {
    case 'picture':
      return { round: true, low: 0, high: peakOf(data) };
    case 'ratings':
      return { round: false, ...ratingScale(problem) };
    case 'table':
      return { round: false, ...emptyLines(problem), ...(!freeValues && columnKinds(problem)) };
    case 'tensor':
      return freeValues || countPresent(problem) < FEWEST_FOR_SIGN || extent(problem).low < 0
        ? NO_FINISHING
        : { round: false, low: 0 };
  }
}

function columnKinds(problem: Problem): Pick<Finishing, 'wholeCols' | 'nonNegativeCols'> {
  const [wholeCols, nonNegativeCols] = [0, 1].map(() =>
    new Uint8Array(matrixShape(problem.shape)[1]).fill(1),
  );
  eachPresent(problem, (value, _row, col) => {
    if (value < 0) nonNegativeCols[col] = 0;
    if (!Number.isInteger(value)) wholeCols[col] = 0;
  });
  return { wholeCols, nonNegativeCols };
}

/** Rounds and clips a value in the data's units. */
export function limiter(finishing: Finishing): (value: number, col: number) => number {
  const { round, low = -Infinity, high = Infinity, wholeCols, nonNegativeCols } = finishing;
  return (value, col) => {
    const least = nonNegativeCols?.[col] ? 0 : low;
    const clipped = value < least ? least : value > high ? high : value;
    // Adding 0 turns −0 into 0.
    return round || wholeCols?.[col] ? Math.round(clipped) + 0 : clipped;
  };
}

/** Values pile up at the end of a scale, whereas the largest of some measurements is no limit. */
function ratingScale(problem: Problem): Pick<Finishing, 'low' | 'high'> {
  const { low, high } = extent(problem);
  function isEnd(end: number): boolean {
    let place = -1;
    for (let seen = 0; seen < 5; seen++)
      if ((place = problem.values.indexOf(end, place + 1)) < 0) return false;
    return true;
  }
  return { low: isEnd(low) ? low : undefined, high: isEnd(high) ? high : undefined };
}

function emptyLines(problem: Problem): Pick<Finishing, 'blankRows' | 'blankCols'> {
  const [blankRows, blankCols] = matrixShape(problem.shape).map((n) => new Uint8Array(n).fill(1));
  eachPresent(problem, (_value, row, col) => {
    blankRows[row] = blankCols[col] = 0;
  });
  return { blankRows, blankCols };
}
