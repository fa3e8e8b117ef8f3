/** The runs of a comparison, best first, for a terminal and as JSON. */
import { METHODS } from '../../solvers/methods/list';
import { defineScores } from '../../solvers/problem/scores';
import type { Outcome } from '../../solvers/run';
import type { Item } from '../project/project';
import type { Run } from '../project/run';
import { reportOf } from '../report';

type Ended = Run & { outcome: Outcome };

/** A result that leaves hidden entries blank has been scored on fewer, so it ranks after those that do not. */
function ranked({ runs }: Item): Ended[] {
  const errorOf = ({ outcome }: Ended): number => outcome.scores?.rmse ?? Infinity;
  const countOf = ({ outcome }: Ended): number => outcome.scores?.count ?? 0;
  return runs
    .filter((run): run is Ended => run.outcome !== undefined)
    .sort((a, b) => countOf(b) - countOf(a) || errorOf(a) - errorOf(b));
}

function labelOf({ imported, settings: { method }, outcome: { chosen } }: Ended): string {
  if (imported !== undefined) return imported;
  if (METHODS.some(({ id, family }) => id === method && family === 'Baselines'))
    return `${method} (baseline)`;
  return chosen && chosen.method !== method ? `${method} (${chosen.method})` : method;
}

export function rankingReport(item: Item): object {
  return {
    definitions: Object.fromEntries(
      defineScores(item.dataset.data.kind).map(({ key, definition }) => [key, definition]),
    ),
    runs: ranked(item).map(({ settings, outcome, imported }) =>
      imported === undefined ? reportOf(settings, outcome, 0) : { imported, scores: outcome.scores },
    ),
  };
}

export function rankingOf(item: Item): string {
  const runs = ranked(item);
  const definitions = defineScores(item.dataset.data.kind);
  const own = (text: (outcome: Outcome) => string | undefined) => (run: Ended) =>
    run.imported === undefined ? text(run.outcome) : undefined;
  const columns: { label: string; isText?: boolean; cell: (run: Ended) => string | undefined }[] = [
    { label: '#', cell: (run) => String(runs.indexOf(run) + 1) },
    { label: 'Method', isText: true, cell: labelOf },
    ...definitions.map(({ key, label }) => ({
      label,
      cell: ({ outcome }: Ended) => outcome.scores?.[key]?.toPrecision(4),
    })),
    { label: 'Rank', cell: ({ outcome }) => outcome.rank?.toString() },
    { label: 'Seconds', cell: own(({ seconds, trustSeconds = 0 }) => (seconds - trustSeconds).toFixed(2)) },
    { label: 'Stop', isText: true, cell: own(({ stop }) => stop) },
    { label: 'Verdict', isText: true, cell: own(({ trust }) => trust?.verdict.level) },
  ];
  const padded = columns.map(({ label, isText, cell }) => {
    const texts = [label, ...runs.map((run) => cell(run) ?? '-')];
    const width = Math.max(...texts.map(({ length }) => length));
    return texts.map((text) => (isText ? text.padEnd(width) : text.padStart(width)));
  });
  const lines = padded[0].map((_, row) =>
    padded
      .map((texts) => texts[row])
      .join('  ')
      .trimEnd(),
  );
  const most = runs[0].outcome.scores?.count ?? 0;
  const partial = runs.flatMap((run) => {
    const count = run.outcome.scores?.count ?? 0;
    return count < most ? `${labelOf(run)} fills only ${count.toLocaleString('en')} of them.` : [];
  });
  return [
    ...lines,
    '',
    `Ranked by RMSE on ${most.toLocaleString('en')} entries.`,
    ...partial,
    ...definitions.map(({ label, definition }) => `${label}: ${definition}`),
  ].join('\n');
}
