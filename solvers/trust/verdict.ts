/** From figures to a level, with reasons in plain words. The gravest point decides. */
import type { StopReason } from '../methods/driver';
import type { Findings } from './findings';
import type { Plight } from './support';
import { lineName, number, percent } from './words';

export const LEVELS = ['reliable', 'doubtful', 'unreliable'] as const;
export type Level = (typeof LEVELS)[number];

export interface Verdict {
  level: Level;
  /** Sentences, the gravest first. The last says what no data can reveal. */
  reasons: string[];
  /** What to do next. */
  advice: string[];
}

interface Point {
  level: Level;
  reason: string;
  advice?: string;
}

/** A fill is reliable up to this share of the baseline's error, and worthless from the next. */
const GOOD = 0.5;
export const NO_BETTER = 0.95;
/** The share of a reliable fill that may be off by more than the baseline's error. */
const MOST_GROSS = 0.05;

const UNSEEN =
  'No data can reveal a feature that lies wholly inside the gaps, such as a lone spike or a small emblem.';
const MEASURE_MORE = 'Measure more entries; the suggested ones would help most.';
const USE_INTERVALS = 'Use the intervals or several imputations, not single values.';

export function levelOf(ratio: number): Level {
  return ratio <= GOOD ? 'reliable' : ratio < NO_BETTER ? 'doubtful' : 'unreliable';
}

export function judge(findings: Findings, stop: StopReason): Verdict {
  const points: Point[] =
    stop === 'diverged'
      ? [{ level: 'unreliable', reason: 'The fit diverged.', advice: 'Use Auto, or a smaller step.' }]
      : [...onEvidence(findings), ...onPlights(findings), ...onColumns(findings), ...onRun(findings, stop)];
  const gravest = Math.max(...points.map(({ level }) => LEVELS.indexOf(level)));
  for (const point of onGaps(findings))
    if (LEVELS.indexOf(point.level) > gravest || gravest === 0) points.push(point);
  points.sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
  return {
    level: points[0].level,
    reasons: [...points.map(({ reason }) => reason), UNSEEN],
    advice: [...new Set(points.flatMap(({ advice }) => advice ?? []))],
  };
}

function baselineOf({ kind }: Findings): string {
  return kind === 'picture' ? 'a flat colour' : 'column means';
}

function* onEvidence(findings: Findings): Generator<Point> {
  const { exact, held, ratio, doubt, isConstant, carriers } = findings;
  if (isConstant) {
    yield { level: 'doubtful', reason: 'The known values never vary, so they show no pattern to extend.' };
  } else if (exact) {
    const spare = exact.known - exact.degreesOfFreedom;
    const reason = `A matrix of rank ${exact.rank} fits all ${number(exact.known)} known entries exactly`;
    yield spare >= 5
      ? { level: 'reliable', reason: `${reason}, with ${number(spare)} to spare.` }
      : {
          level: 'doubtful',
          reason: `${reason}, but with too few to spare to rule out chance.`,
          advice: MEASURE_MORE,
        };
  } else if (!findings.isTested) {
    const reason = 'Too few entries are known to hold some out and test the fill on them.';
    yield { level: 'doubtful', reason, advice: MEASURE_MORE };
  } else {
    const tested = `On ${number(held)} held-out entries`;
    const gain = `${tested} the error is ${percent(1 - ratio)} below that of ${baselineOf(findings)}`;
    if (ratio >= NO_BETTER) {
      yield {
        level: 'unreliable',
        reason: `${tested} the fill is ${ratio > 1.1 ? 'worse' : 'no better'} than ${baselineOf(findings)}.`,
        advice:
          'Do not use the filled values: the known entries are too few, or say too little about each other.',
      };
    } else if (ratio > GOOD) {
      yield {
        level: 'doubtful',
        reason: `${gain}: a real gain, but single values stay uncertain.`,
        advice: USE_INTERVALS,
      };
    } else if (ratio * (1 + doubt) > GOOD) {
      yield {
        level: 'doubtful',
        reason: `${gain}, but that rests on too few of them to be sure.`,
        advice: USE_INTERVALS,
      };
    } else yield { level: 'reliable', reason: `${gain}.` };

    if (carriers.count < 30 && carriers.share < 0.02) {
      yield {
        level: 'doubtful',
        reason: `About ${number(carriers.count)} extreme entries carry most of the variation, and the gaps may hide more like them.`,
        advice: 'Check the extreme entries for mistakes, or complete the logarithms of the values.',
      };
    }
  }
}

/** What the gaps hold beyond what the held-out entries showed, where nothing else explains it. */
function* onGaps(findings: Findings): Generator<Point> {
  const { missing, expectedRatio, grossShare, kind, isTested } = findings;
  if (missing === 0) {
    yield { level: 'reliable', reason: 'Nothing is missing, so this is how a few random gaps would fare.' };
  } else if (expectedRatio >= NO_BETTER && isTested && kind !== 'ratings') {
    // Most gaps in ratings are pairs of rare rows and columns, which nobody asks about.
    const reason = `The real gaps are harder than the held-out ones: expect no gain over ${baselineOf(findings)}.`;
    yield { level: 'unreliable', reason, advice: MEASURE_MORE };
  } else if (expectedRatio > GOOD) {
    const reason = `The real gaps are harder than the held-out ones: expect ${percent(expectedRatio)} of the error of ${baselineOf(findings)}.`;
    yield { level: 'doubtful', reason, advice: USE_INTERVALS };
  } else if (grossShare > MOST_GROSS) {
    const reason = `About ${percent(grossShare)} of the gaps are likely to be far off.`;
    yield { level: 'doubtful', reason, advice: USE_INTERVALS };
  }
}

function* onPlights(findings: Findings): Generator<Point> {
  const { plights, ratio, exact, blocks, depth, kind } = findings;
  const point = (plight: Plight, cause: string, advice: string): Point[] => {
    const { share, harm } = plights[plight];
    if (share === 0 || harm < 1e-5) return [];
    // A few hopeless entries matter when they would outweigh the error of all the others.
    const level = harm > 0.25 ? 'unreliable' : harm > Math.min(0.05, ratio ** 2) ? 'doubtful' : 'reliable';
    return [{ level, reason: `${cause} (${percent(share)} of the gaps).`, advice }];
  };
  const rank = exact && `rank ${exact.rank}`;
  const blanking = kind === 'picture' ? '' : ', or leave those cells blank';
  yield* point(
    'empty',
    `${linesThat(findings, 'empty')} no known entry`,
    `Measure some entries there${blanking}.`,
  );
  yield* point(
    'thin',
    `${linesThat(findings, 'thin')} too few entries ${rank ? `for ${rank}` : 'to be tested like the rest'}`,
    `Measure some entries there${blanking}.`,
  );
  yield* point(
    'unlinked',
    blocks > 1
      ? `The known entries fall into ${number(blocks)} separate blocks, and nothing ties one to another`
      : 'The known entries fall into blocks that barely overlap, and nothing tests the entries between them',
    'Measure some entries between the blocks, or complete each block by itself.',
  );
  yield* point(
    'free',
    `Other matrices of ${rank} fit just as well and fill some gaps differently`,
    MEASURE_MORE,
  );
  yield* point(
    'deep',
    `Some holes are over ${number(2 * depth)} ${kind === 'picture' ? 'pixels' : 'entries'} across, wider than any that could be tested`,
    'Treat the middle of the large holes as invented.',
  );
  if (findings.hole > 0 && plights.deep.harm < 0.05) {
    const width = `${number(findings.hole)} ${kind === 'picture' ? 'pixels' : 'entries'}`;
    const reason = `A hole is ${width} across or more, so it could hide a whole feature.`;
    yield { level: 'doubtful', reason, advice: 'Treat the middle of the large holes as invented.' };
  }
  yield* point(
    'alone',
    'In some rows, the columns that would predict a gap are missing too',
    `Measure one of those columns${blanking}.`,
  );
}

/** "1 row has", "3 rows and 2 columns have". */
function linesThat({ lines, kind }: Findings, state: 'empty' | 'thin'): string {
  const parts = lines.flatMap(({ [state]: count }, axis) =>
    count > 0 ? `${number(count)} ${lineName(kind, lines.length, axis, count)}` : [],
  );
  const total = lines.reduce((count, line) => count + line[state], 0);
  return `${parts.join(' and ')} ${total === 1 ? 'has' : 'have'}`;
}

function* onColumns({ kept: { columns = [] }, missing, ratio }: Findings): Generator<Point> {
  const failed = columns.filter(
    (column) => column.level === 'unreliable' && column.missing > 0 && column.held > 0,
  );
  if (failed.length === 0 || ratio >= NO_BETTER) return;
  const share = failed.reduce((cells, column) => cells + column.missing, 0) / missing;
  const subject =
    failed.length === 1
      ? '1 column is filled no better than by its mean'
      : `${number(failed.length)} columns are filled no better than by their means`;
  yield {
    level: share > 0.75 ? 'unreliable' : share > 0.15 ? 'doubtful' : 'reliable',
    reason: `${subject} (${percent(share)} of the gaps).`,
    advice: 'Leave the unreliable cells blank when you export.',
  };
}

function* onRun(
  { ratio, finalRatio, rivalRatio, kept, exact }: Findings,
  stop: StopReason,
): Generator<Point> {
  if (stop === 'cancelled' || stop === 'time-limit') {
    const reason = 'The run was stopped early, so the result may be worse than the fit that was tested.';
    yield { level: 'doubtful', reason, advice: 'Let the run finish.' };
  } else if (finalRatio > 1.5 * ratio + 0.1) {
    const reason = 'The final fit misses known entries that its trial predicted well.';
    yield {
      level: finalRatio < NO_BETTER ? 'doubtful' : 'unreliable',
      reason,
      advice: 'Run it with another seed.',
    };
  }
  const rival = kept.heldOut?.rival;
  if (rival && !exact && ratio > 1.25 * rivalRatio && ratio < NO_BETTER) {
    const reason = `The simple ${rival.method} fill has ${percent(1 - rivalRatio / ratio)} less error.`;
    yield { level: 'doubtful', reason, advice: 'Use Auto.' };
  }
}
