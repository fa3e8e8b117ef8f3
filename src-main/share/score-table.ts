/** The table of runs that a paper prints. */
import type { Cell, Table } from '../../solvers/figure';
import { findMethod } from '../../solvers/methods/list';
import { defineScores, type Scores } from '../../solvers/problem/scores';
import type { Item } from '../project/project';
import type { Baseline } from '../project/run';
import { cellText } from './table-text';

export interface ScoreTable {
  table: Table;
  /** The meaning of each score, by its name. */
  definitions: [string, string][];
  /** The columns that have values, those left out included. */
  offered: string[];
}

/** A run or a baseline. Scores can be compared only within one `test`. */
interface Line {
  name: string;
  test?: string;
  testName?: string;
  scores?: Scores;
  rank?: number;
  seconds?: number;
  sharedCores?: boolean;
  stop?: string;
  verdict?: string;
}

const TIME = 'Time (s)';

export function scoreTable(
  { dataset, runs }: Item,
  tests: Map<string, string | undefined>,
  baselines: (Baseline & { test: string })[],
  leftOut: string[] = [],
): ScoreTable {
  const ended = runs.flatMap(({ id, name, outcome, imported, sharedCores, mask, truth }): Line[] => {
    if (!outcome) return [];
    const { scores, rank, stop, seconds, trustSeconds = 0, trust } = outcome;
    const own = imported === undefined && {
      rank,
      stop: stop.replace('-', ' '),
      seconds: seconds - trustSeconds,
    };
    const testName = scores && (truth ?? mask?.name);
    return [
      { name, test: tests.get(id), testName, scores, sharedCores, verdict: trust?.verdict.level, ...own },
    ];
  });
  const lines = [...new Set(ended.map(({ test }) => test))].flatMap((test): Line[] => {
    const own = ended.filter((line) => line.test === test);
    const references = baselines
      .filter((baseline) => baseline.test === test)
      .map((baseline) => ({
        ...baseline,
        name: `${findMethod(baseline.method).name} (baseline)`,
        testName: own[0].testName,
      }));
    return [...own, ...references];
  });

  const scores = defineScores(dataset.data.kind).filter(({ key }) =>
    lines.some((line) => line.scores?.[key] !== undefined),
  );
  const scoreCell = (line: Line, { key, better }: (typeof scores)[number]): Cell => {
    const value = line.scores?.[key] ?? NaN;
    const rivals = lines.flatMap((other) => (other.test === line.test ? (other.scores?.[key] ?? []) : []));
    const isBeaten = rivals.some((rival) => (better === 'lower' ? rival < value : rival > value));
    return { value, bold: rivals.length > 1 && !isBeaten && !Number.isNaN(value) };
  };
  const hasSeveralTests = new Set(lines.flatMap(({ test }) => test ?? [])).size > 1;
  const all: [name: string, cell: (line: Line) => Cell][] = [
    ['Run', ({ name }) => name],
    ['Test', ({ testName }) => (hasSeveralTests ? (testName ?? '') : '')],
    ...scores.map((score): (typeof all)[number] => [score.label, (line) => scoreCell(line, score)]),
    ['Rank', ({ rank }) => rank ?? NaN],
    [
      TIME,
      ({ seconds = NaN, sharedCores }) => ({
        value: seconds,
        text: Number.isNaN(seconds) ? cellText(NaN) : `${seconds.toFixed(2)}${sharedCores ? '*' : ''}`,
      }),
    ],
    ['Stop', ({ stop }) => stop ?? ''],
    ['Verdict', ({ verdict }) => verdict ?? ''],
  ];
  const filled = all.filter(([, cell]) => lines.map(cell).some((made) => made !== '' && !Number.isNaN(made)));
  const columns = filled.filter(([name], k) => k === 0 || !leftOut.includes(name));
  const shared =
    !leftOut.includes(TIME) && lines.some(({ sharedCores }) => sharedCores)
      ? ' A time marked * was taken on shared cores.'
      : '';
  return {
    table: {
      title: `Runs on ${dataset.name}.${scores.length > 0 && lines.length > 1 ? ' The best scores are in bold.' : ''}${shared}`,
      columns: columns.map(([name]) => name),
      rows: lines.map((line) => columns.map(([, cell]) => cell(line))),
    },
    offered: filled.slice(1).map(([name]) => name),
    definitions: scores.map(({ label, definition }) => [label, definition]),
  };
}
