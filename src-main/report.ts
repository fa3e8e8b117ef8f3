/** The account of a run that the command line and the library give. */
import { sum } from '../solvers/linalg/vectors';
import type { StopReason } from '../solvers/methods/driver';
import type { Trial } from '../solvers/methods/method';
import type { Params } from '../solvers/methods/parameters';
import type { Data, Hidden, Positions } from '../solvers/problem/data';
import type { ScaleMode } from '../solvers/problem/scaling';
import type { Scores } from '../solvers/problem/scores';
import type { Outcome, RunSettings } from '../solvers/run';
import type { ColumnTrust, HeldOut, Trust } from '../solvers/trust/trust';
import type { Verdict } from '../solvers/trust/verdict';
import { counted } from './counted';
import { VERSION } from './version';

export interface Report {
  /** As asked for. */
  method: string;
  /** The method that made the result: Auto's winner. Null if the run was stopped while tuning. */
  chosen: string | null;
  /** Why Auto chose it. */
  reason?: string;
  /** Those of the chosen method, with every default and tuned value filled in. */
  params: Params;
  scale: ScaleMode;
  seed: number;
  stop: StopReason;
  iterations: number;
  /** On the scaled values, unless `scale` is none. */
  objective: number | null;
  rank: number | null;
  /** Figures of the method's own, such as `dualityGap`. */
  facts: Record<string, number>;
  /** Everything from the parsed input to the finished values, `tuningSeconds` included. */
  solveSeconds: number;
  tuningSeconds: number;
  /** The fits that were compared on held-out entries. */
  trials: Trial[];
  /** RMSE of the estimate on the known entries; a table's is in column deviations. */
  knownError: number | null;
  scores?: Scores;
  /** These four come with Auto, or where a verdict was asked for. */
  verdict?: Verdict;
  heldOut?: HeldOut;
  expectedError?: number;
  columns?: (ColumnTrust & { name?: string })[];
  unseen?: Unseen;
  version: string;
}

/** Of sparse data: how many rows and columns have no known entry, and how many of the pairs asked for touch one. */
export interface Unseen {
  rows: number;
  columns: number;
  pairs: number;
}

export function unseenOf(data: Data, pairs?: Positions, hidden?: Hidden): Unseen | undefined {
  if (data.layout !== 'sparse') return undefined;
  const [rows, cols] = data.shape.map((length) => new Uint8Array(length).fill(1));
  for (let e = 0; e < data.values.length; e++) if (!hidden?.[e]) rows[data.rows[e]] = cols[data.cols[e]] = 0;
  const touching = pairs?.rows.filter((row, e) => rows[row] || cols[pairs.cols[e]]).length ?? 0;
  return { rows: sum(rows), columns: sum(cols), pairs: touching };
}

export function unseenWarnings(unseen?: Unseen): string[] {
  if (!unseen?.pairs) return [];
  const [subject, verb] =
    unseen.pairs === 1 ? ['1 pair names', 'gets'] : [`${unseen.pairs} pairs name`, 'get'];
  return [`${subject} an id never seen, and ${verb} the biases, or 0 where there are none.`];
}

export function reportOf(
  { method, params, scale, seed }: RunSettings,
  outcome: Outcome,
  finishingSeconds: number,
  columnNames?: string[],
): Report {
  const { chosen, stop, iterations, objective, rank, seconds, tuningSeconds, trials, scores } = outcome;
  return {
    method: method.toLowerCase(),
    chosen: chosen?.method ?? null,
    reason: chosen?.reason,
    params: chosen?.params ?? params,
    scale,
    seed,
    stop,
    iterations,
    objective: objective ?? null,
    rank: rank ?? null,
    facts: Object.fromEntries((outcome.facts ?? []).map(({ name, value }) => [name, value])),
    solveSeconds: seconds + finishingSeconds,
    tuningSeconds,
    trials,
    knownError: outcome.knownError ?? null,
    scores,
    ...trustReport(outcome.trust, columnNames),
    version: VERSION,
  };
}

function trustReport(
  trust: Trust | undefined,
  columnNames?: string[],
): Pick<Report, 'verdict' | 'heldOut' | 'expectedError' | 'columns'> {
  if (!trust) return {};
  const { verdict, heldOut, expectedError } = trust;
  const columns = trust.columns?.map((column, col) => ({ name: columnNames?.[col], ...column }));
  return { verdict, heldOut, expectedError, columns };
}

export function describeVerdict({ level, reasons, advice }: Verdict): string {
  return [
    `Verdict: ${level}`,
    ...reasons.map((reason) => `  - ${reason}`),
    ...advice.map((step) => `  > ${step}`),
  ].join('\n');
}

const STOP_WARNINGS: Record<StopReason, string | undefined> = {
  converged: undefined,
  'iteration-limit': 'Not converged: the run reached its iteration limit.',
  'time-limit': 'Not converged: the run reached its time limit.',
  cancelled: 'Not converged: the run was stopped.',
  diverged: 'The run diverged, so its result is not a solution.',
};

/** What the user should know before using a result. */
export function warningsOf({
  stop,
  result,
  warnings = [],
}: Pick<Outcome, 'stop' | 'result' | 'warnings'>): string[] {
  const { blankRows = [], blankCols = [] } = result.finishing;
  const blank = (count: number, line: string): string | undefined =>
    count > 0
      ? `${count} ${line}${count === 1 ? ' has' : 's have'} no known value and ${count === 1 ? 'stays' : 'stay'} blank.`
      : undefined;
  return [
    STOP_WARNINGS[stop],
    ...warnings,
    blank(sum(blankRows), 'row'),
    blank(sum(blankCols), 'column'),
  ].filter((warning) => warning !== undefined);
}

export function describeRun({
  method,
  chosen,
  stop,
  iterations,
  rank,
  solveSeconds,
  scores,
}: Report): string {
  const facts = [
    `${stop} after ${counted(iterations, 'iteration')}`,
    rank !== null && `rank ${rank}`,
    `${solveSeconds.toFixed(2)} s`,
    scores && `RMSE ${scores.rmse.toPrecision(4)} on ${scores.count} entries`,
    scores?.psnr !== undefined && `PSNR ${scores.psnr.toFixed(2)} dB`,
  ];
  const name = chosen && chosen !== method ? `${method} (chose ${chosen})` : method;
  return `${name}: ${facts.filter((fact) => typeof fact === 'string').join(', ')}`;
}
