/** What can be said of the gaps before solving. */
import { around } from '../linalg/tensor';
import { sum } from '../linalg/vectors';
import { type Data, entryCount, type Hidden, matrixShape } from '../problem/data';
import { type DenseProblem, makeProblem, type Problem } from '../problem/problem';
import { Random } from '../random';
import { degreesOfFreedom } from './freedom';
import { countsByAxis } from './gaps';
import { linksOf } from './links';
import { normalReach } from './normal';
import { lineName, number, percent } from './words';

export interface Structure {
  known: number;
  missing: number;
  axes: AxisCounts[];
  /** Groups of rows and columns that known entries join; an empty row or column is one by itself. */
  components: number;
  /** Those among them that have entries. */
  blocks: number;
  /** The highest rank of the matrix view that has no more degrees of freedom than there are known entries. */
  highestRank: number;
  /** Sentences on how the gaps differ from random ones; none if they look random. */
  signs: string[];
}

export interface AxisCounts {
  /** Known entries at each index. */
  counts: Int32Array;
  least: number;
  median: number;
  most: number;
  empty: number;
}

/** A sign must be this many standard errors from chance, besides being large enough to matter. */
const SURE = 4;
const MOST_COMPARED = 60;
const MOST_SAMPLED = 200_000;

export function findStructure(data: Data, hidden?: Hidden): Structure {
  const problem = makeProblem(data, hidden);
  const { shape, kind } = problem;
  const axes = countsByAxis(problem).map((counts) => {
    const sorted = counts.slice().sort();
    const empty = counts.filter((count) => count === 0).length;
    return {
      counts,
      empty,
      least: sorted[0],
      median: sorted[sorted.length >> 1],
      most: sorted[sorted.length - 1],
    };
  });
  const known = sum(axes[0].counts);
  const missing = entryCount(shape) - known;
  const { blocks, chain } = linksOf(problem, [0, 1], new Random(0, 'sample'));
  const [rows, cols] = matrixShape(shape);
  let highestRank = 0;
  while (highestRank < Math.min(rows, cols) && degreesOfFreedom(rows, cols, highestRank + 1) <= known)
    highestRank++;

  const signs: string[] = [];
  if (blocks > 1) signs.push(`The known entries fall into ${number(blocks)} separate blocks.`);
  else if (chain && known > 5 * (shape[0] + shape[1]))
    signs.push('The known entries fall into blocks that barely overlap.');
  if (known > 0 && missing > 0) {
    const runs = problem.layout === 'dense' ? [...runsOfGaps(problem, axes)] : [];
    // Runs along one axis make the counts along it uneven too, which is then no news.
    signs.push(...runs, ...(kind === 'picture' && runs.length > 0 ? [] : unevenCounts(problem, axes)));
    if (problem.layout === 'dense' && kind === 'table') signs.push(...dependenceOnValues(problem));
  }
  return {
    known,
    missing,
    axes,
    components: blocks + axes[0].empty + axes[1].empty,
    blocks,
    highestRank,
    signs,
  };
}

function* unevenCounts(problem: Problem, axes: AxisCounts[]): Generator<string> {
  const entries = entryCount(problem.shape);
  for (const [axis, { counts, least, most }] of axes.entries()) {
    const [length, mean] = [entries / counts.length, sum(counts) / counts.length];
    // A pixel's channels are usually lost as one.
    const together = problem.kind === 'picture' && axis < 2 ? (problem.shape[2] ?? 1) : 1;
    const chance = together * mean * (1 - mean / length);
    const excess =
      counts.reduce((squares, count) => squares + (count - mean) ** 2, 0) / (counts.length - 1) / chance;
    const strays = excess > 1 + (SURE + 1 / Math.sqrt(chance)) * Math.sqrt(2 / (counts.length - 1));
    if (!strays || excess < 1.5) continue;
    const lines = lineName(problem.kind, problem.shape.length, axis, 2);
    yield `Some ${lines} have far more gaps than others: from ${percent(1 - most / length)} to ${percent(1 - least / length)}.`;
  }
}

/** Whether gaps touch more often than the counts of their lines would have them. */
function* runsOfGaps({ shape, values, kind }: DenseProblem, axes: AxisCounts[]): Generator<string> {
  const step = Math.max(1, values.length / MOST_SAMPLED + Math.SQRT1_2 - 1);
  const along: string[] = [];
  for (const axis of kind === 'picture' ? [0, 1] : shape.keys()) {
    const { length, inner } = around(shape, axis);
    const shares = Float64Array.from(axes[axis].counts, (count) => 1 - (count * length) / values.length);
    const overall = sum(shares) / length;
    let [pairs, near, far] = [0, 0, 0];
    for (let at = 0; at < values.length && length > 3; at += step) {
      const place = Math.floor(at);
      const index = Math.floor(place / inner) % length;
      if (index + 1 >= length) continue;
      const isGap = Number.isNaN(values[place]);
      // Against a distant entry of the same line, so that lines which simply have more gaps show nothing.
      const distant = (index + (length >> 1)) % length;
      const differs = (other: number): number =>
        Number(isGap !== Number.isNaN(values[place + (other - index) * inner]));
      pairs++;
      near += differs(index + 1);
      far += kind === 'table' ? differs(distant) : 2 * overall * (1 - overall);
    }
    if (near < 0.7 * far && far - near > SURE * Math.sqrt(2 * far) && pairs > 0) {
      along.push(shape.length > 2 && kind !== 'picture' ? `axis ${axis + 1}` : axis ? 'rows' : 'columns');
    }
  }
  if (kind === 'picture' && along.length === 2) yield 'The gaps form holes or strokes.';
  else if (along.length > 0) yield `The gaps come in runs along ${along.join(' and ')}.`;
}

/** Whether the rows that lack one column have unusual values in another. */
function* dependenceOnValues({ shape: [height, width], values }: DenseProblem): Generator<string> {
  const compared = Math.min(width, MOST_COMPARED);
  const rowStep = Math.ceil(height / 5000);
  const needed = Math.max(SURE, normalReach(1 - 0.01 / compared ** 2));
  let dependent = 0;
  for (let lacking = 0; lacking < compared; lacking++) {
    for (let other = 0; other < compared; other++) {
      const [gapped, rest]: number[][] = [[], []];
      for (let row = 0; row < height; row += rowStep) {
        const value = values[row * width + other];
        if (!Number.isNaN(value)) (Number.isNaN(values[row * width + lacking]) ? gapped : rest).push(value);
      }
      if (gapped.length < 10 || rest.length < 10) continue;
      // By shares above the median, which no outlier can sway.
      const median = Float64Array.from([...gapped, ...rest]).sort()[(gapped.length + rest.length) >> 1];
      const above = (list: number[]): number =>
        sum(list.map((value) => Math.sign(value - median))) / list.length;
      const difference = Math.abs(above(gapped) - above(rest));
      if (difference < Math.max(0.3, needed * Math.sqrt(1 / gapped.length + 1 / rest.length))) continue;
      dependent++;
      break;
    }
  }
  if (dependent > 0) {
    yield `In ${number(dependent)} column${dependent === 1 ? '' : 's'}, whether a value is missing depends on the values in other columns.`;
  }
}
