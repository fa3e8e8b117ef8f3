/** Which of a dataset's runs Compare shows. */
import type { Item } from '../project/project';
import type { Run } from '../project/run';

const MOST_PANES = 6;
/** A new run leaves room for the original and the masked data. */
const MOST_UNASKED = MOST_PANES - 2;

function makeRoom(item: Item, run: Run, most: number): void {
  const others = item.runs.filter((other) => other.shown && other !== run);
  if (others.length >= most) others[0].shown = false;
  run.shown = true;
}

/** Showing one run too many hides the oldest. */
export function showRun(item: Item, run: Run, shown: boolean): void {
  if (shown) makeRoom(item, run, MOST_PANES);
  else run.shown = false;
}

export function showNewRun(item: Item, run: Run): void {
  makeRoom(item, run, MOST_UNASKED);
}

/** For the runs of a whole comparison: one that has ended takes the place of a worse one. */
export function showIfAmongBest(item: Item, run: Run): void {
  const errorOf = ({ outcome }: Run): number => (outcome ? (outcome.scores?.rmse ?? Infinity) : 0);
  const rivals = [...item.runs.filter((other) => other.shown && other !== run), run];
  run.shown = true;
  if (rivals.length <= MOST_UNASKED) return;
  rivals.reduce((worst, other) => (errorOf(other) >= errorOf(worst) ? other : worst)).shown = false;
}
