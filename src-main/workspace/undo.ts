/** Undo and redo. A step holds the differences that one edit made, so work done since, such as a run, is left alone. */
import type { Project } from '../project/project';

export interface Change {
  undo: () => unknown;
  redo: () => unknown;
  /** Of memory that it alone keeps. */
  bytes?: number;
}

interface Step {
  label: string;
  changes: Change[];
}

export type Direction = 'undo' | 'redo';

/** The oldest steps are forgotten past either limit. */
const MOST_STEPS = 200;
const MOST_BYTES = 256 << 20;
/** Fields that change by other means than an edit. A mask's entries are recorded as flips. */
const UNTRACKED = new Set([
  'view',
  'regression',
  'outcome',
  'sharedCores',
  'baselines',
  'origin',
  'shown',
  'hidden',
]);
const LISTS = new Set(['items', 'masks', 'runs', 'studies']);

type Fields = Record<string, unknown>;

export class UndoList {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  private noted?: Change[];

  /** The label of the step that would be taken. */
  next(direction: Direction): string | undefined {
    return this.steps[direction].at(-1)?.label;
  }

  clear(): void {
    this.steps.undo = [];
    this.steps.redo = [];
  }

  /** Adds a change that comparing the project's fields would not find. Outside `record`, it is a step by itself. */
  note(label: string, change: Change): void {
    if (this.noted) this.noted.push(change);
    else this.push(label, [change]);
  }

  async record(project: Project, label: string, work: () => unknown): Promise<void> {
    const before = partsOf(project).map((part) => [part, copyOf(part)] as const);
    const noted: Change[] = (this.noted = []);
    try {
      await work();
    } finally {
      this.noted = undefined;
    }
    const changes = [...before.flatMap(([part, old]) => differences(part, old)), ...noted];
    if (changes.length > 0) this.push(label, changes);
  }

  private push(label: string, changes: Change[]): void {
    const { undo } = this.steps;
    this.steps.redo = [];
    undo.push({ label, changes });
    const bytes = (): number =>
      undo.flatMap((step) => step.changes).reduce((sum, change) => sum + (change.bytes ?? 0), 0);
    while (undo.length > MOST_STEPS || (undo.length > 1 && bytes() > MOST_BYTES)) undo.shift();
  }

  /** Returns the label of the step taken. */
  async take(direction: Direction): Promise<string | undefined> {
    const step = this.steps[direction].pop();
    if (!step) return undefined;
    for (const change of direction === 'undo' ? [...step.changes].reverse() : step.changes)
      await change[direction]();
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push(step);
    return step.label;
  }
}

function partsOf(project: Project): Fields[] {
  const parts: object[] = [project, ...project.items.flatMap((item) => [item, ...item.masks, ...item.runs])];
  return parts as Fields[];
}

function copyOf(part: Fields): Fields {
  return Object.fromEntries(
    Object.entries(part).map(([key, value]) => [key, LISTS.has(key) ? [...(value as unknown[])] : value]),
  );
}

function differences(part: Fields, old: Fields): Change[] {
  const now = copyOf(part);
  return Object.keys({ ...old, ...now }).flatMap((key): Change[] => {
    const [before, after] = [old[key], now[key]];
    if (UNTRACKED.has(key) || before === after) return [];
    if (!LISTS.has(key)) return [{ undo: () => (part[key] = before), redo: () => (part[key] = after) }];
    const [was, is] = [before, after] as unknown[][];
    if (was.length === is.length && was.every((member, k) => member === is[k])) return [];
    const move = (from: unknown[], to: unknown[]) => () =>
      (part[key] = moved(part[key] as unknown[], from, to));
    return [{ undo: move(is, was), redo: move(was, is) }];
  });
}

/** Takes out of the list what went between `from` and `to`, and puts in what came. */
function moved(list: unknown[], from: unknown[], to: unknown[]): unknown[] {
  const result = list.filter((member) => to.includes(member) || !from.includes(member));
  to.forEach((member, index) => {
    if (!from.includes(member) && !result.includes(member)) result.splice(index, 0, member);
  });
  return result;
}
