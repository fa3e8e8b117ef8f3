/** Picks runs out of a project by the names given on the command line. */
import { InputError } from '../../solvers/errors';
import type { Item, Project } from '../project/project';
import type { Run } from '../project/run';

/** Names in a project come from anyone, and a terminal obeys control characters. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** All of them, unless some are asked for by name or id. */
export function chooseRuns({ items }: Project, names?: string[]): [Item, Run][] {
  const all = items.flatMap((item) => item.runs.map((run): [Item, Run] => [item, run]));
  if (all.length === 0) throw new InputError('This project holds no runs.');
  const isCalled = (run: Run, name: string): boolean => run.id === name || run.name === name;
  const unknown = names?.find((name) => !all.some(([, run]) => isCalled(run, name)));
  if (unknown !== undefined)
    throw new InputError(
      printable(`No run is called "${unknown}"; there are ${all.map(([, run]) => run.name).join(', ')}.`),
    );
  return all.filter(([, run]) => names?.some((name) => isCalled(run, name)) ?? true);
}

export function onlyRun(runs: [Item, Run][]): [Item, Run] {
  if (runs.length === 1) return runs[0];
  const isShared = (name: string): boolean => runs.filter(([, run]) => run.name === name).length > 1;
  const offer = runs.map(([{ dataset }, { name, id }]) =>
    isShared(name) ? `${id} (${name} on ${dataset.name})` : name,
  );
  throw new InputError(printable(`Choose one run with --run: ${offer.join(', ')}.`));
}
