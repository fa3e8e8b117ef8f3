/** The ways in which a run comes to be. Call them inside `workspace.edit`. */
import { randomUUID } from 'node:crypto';
import { COMPARISON_SHARE, COMPARISON_TIME_LIMIT, suitableMethods } from '../../solvers/compare/suitable';
import { InputError } from '../../solvers/errors';
import { entryCount } from '../../solvers/problem/data';
import { checkSettings, type Outcome, type RunInput, type RunSettings } from '../../solvers/run';
import type { Item, Mask } from '../project/project';
import { inputOf, type Run } from '../project/run';
import { VERSION } from '../version';
import { freshName } from './lists';
import { showIfAmongBest, showNewRun } from './shown-runs';
import type { Workspace } from './workspace';

type Draft = Omit<Run, 'id' | 'colour' | 'shown' | 'version'>;
/** What a run is given besides its settings. */
export type Conditions = Pick<Run, 'mask' | 'weights' | 'truth'>;

/** Adds a run to the list, under a name and a colour of its own. */
export function addRun(item: Item, draft: Draft): Run {
  let colour = 0;
  while (item.runs.some((other) => other.colour === colour)) colour++;
  const name = freshName(draft.name, item.runs);
  const run = { ...draft, id: randomUUID(), name, colour, shown: false, version: VERSION };
  item.runs.push(run);
  return run;
}

/** A direct method or a blend, which has no tolerance, has nothing left to do, and a diverged one nothing to gain. */
export function canContinue({ outcome, imported }: Run): boolean {
  if (!outcome || imported !== undefined || outcome.stop === 'diverged') return false;
  if (outcome.stop !== 'converged') return true;
  return outcome.chosen?.params.tol !== undefined && (outcome.history.residual.at(-1) ?? 0) > 0;
}

/** Without its test mask, the run must still have something to fill. */
export function canRefit({ outcome, imported, mask }: Run, absent: number): boolean {
  const isTested = outcome !== undefined && imported === undefined && mask?.role === 'test';
  return isTested && (absent > 0 || mask.scored !== undefined);
}

/** The same steps, with no time limit, and past whichever other limit ended them. */
function furtherSettings({ timeLimit: _timeLimit, ...settings }: RunSettings, outcome: Outcome): RunSettings {
  const { stop, iterations, chosen, history } = outcome;
  if (stop !== 'converged' && stop !== 'iteration-limit') return settings;
  const maxIterations = Math.max(2 * iterations, Number(chosen?.params.maxIterations ?? 0));
  const tol = stop === 'converged' ? { tol: history.residual[iterations - 1] / 10 } : {};
  return { ...settings, until: { ...settings.until, ...tol, maxIterations } };
}

/** How many iterations of two runs are the same, from the first on. */
export function repeatedIterations({ history: a }: Outcome, { history: b }: Outcome): number {
  const differs = a.residual.findIndex(
    (residual, k) => !Object.is(residual, b.residual[k]) || !Object.is(a.objective[k], b.objective[k]),
  );
  return differs < 0 ? a.residual.length : differs;
}

export class RunMaker {
  constructor(private readonly workspace: Workspace) {}

  async conditionsOf(item: Item, chosen: Mask): Promise<Conditions> {
    const { mask } = await this.workspace.masks.forRun(item, chosen);
    return { mask: mask && { ...mask }, weights: item.weights, truth: item.truth?.name };
  }

  /** Matching a truth file takes a pass over it, which is a worker's job. */
  inputOf(item: Item, { mask, weights, truth, settings }: Omit<Draft, 'name'>): Promise<RunInput> {
    const given = { dataset: { data: item.dataset.data }, truth: item.truth };
    const run = { mask, weights, truth, settings };
    return truth ? this.workspace.viewer.call('inputOf', given, run) : Promise.resolve(inputOf(given, run));
  }

  start(item: Item, conditions: Conditions, settings: RunSettings): Promise<Run> {
    const { name } = checkSettings(settings, item.dataset.data.kind).method;
    return this.launch(item, { ...conditions, name, settings });
  }

  /** The chosen mask or, if that gives nothing to score against, a test mask over some random entries. */
  async maskForComparing(item: Item, chosen: Mask, seed: number): Promise<Mask> {
    const { workspace } = this;
    const conditions = await this.conditionsOf(item, chosen);
    if (conditions.truth || conditions.mask?.role === 'test') return chosen;
    const isFree = chosen.role === 'test' && workspace.masks.stateOf(chosen).count === 0;
    const mask = isFree ? chosen : workspace.addMask(item);
    await workspace.masks.apply(item, mask, { type: 'random', share: COMPARISON_SHARE, seed });
    return mask;
  }

  async compareAll(item: Item, mask: Mask, common: Omit<RunSettings, 'method' | 'params'>): Promise<void> {
    const { workspace } = this;
    const conditions = await this.conditionsOf(item, mask);
    const timeLimit = common.timeLimit ?? COMPARISON_TIME_LIMIT;
    const base = { ...common, timeLimit, method: '', params: {} };
    const input = await this.inputOf(item, { ...conditions, settings: base });
    const { kind, shape } = item.dataset.data;
    const subject = { kind, shape, known: workspace.surveyOf(item).present };
    for (const { id, name } of suitableMethods(subject, item.weights !== undefined)) {
      const settings = { ...base, method: id };
      const run = addRun(item, { ...conditions, name, settings });
      workspace.runner.start(run, { ...input, settings }, () => showIfAmongBest(item, run));
    }
    workspace.project.view = { item: item.id, tab: 'compare' };
  }

  /** A worker's state is not kept, so the run is repeated from its seed, and checked against the first. */
  async continue(item: Item, earlier: Run): Promise<Run> {
    const { id, name, outcome: before } = earlier;
    if (!before || !canContinue(earlier)) throw new InputError(`${name} cannot go any further.`);
    const origin = { type: 'continued', id, name } as const;
    const settings = furtherSettings(earlier.settings, before);
    const draft = { ...this.conditionsLike(item, earlier), settings, origin };
    const run = await this.launch(item, { ...draft, name: `${stemOf(name)}, continued` }, (after) => {
      const of = Math.min(before.history.residual.length, after.iterations);
      run.origin = { ...origin, repeated: [repeatedIterations(before, after), of] };
    });
    return run;
  }

  /** The same settings on all the known entries. A refit that is under way or whole is not made twice. */
  async refit(item: Item, tested: Run): Promise<Run> {
    const { workspace } = this;
    const { id, name, mask, settings } = tested;
    const made = item.runs.find(
      (run) =>
        run.origin?.type === 'refit' &&
        run.origin.id === id &&
        run.outcome?.stop !== 'cancelled' &&
        !workspace.runner.failureOf(run),
    );
    if (made) {
      showNewRun(item, made);
      return made;
    }
    const absent = entryCount(item.dataset.data.shape) - workspace.surveyOf(item).present;
    if (!mask || !canRefit(tested, absent))
      throw new InputError(`${name} cannot be refitted: without a test mask it has nothing to fill.`);
    return this.launch(item, {
      ...this.conditionsLike(item, tested),
      mask: await this.repairsOf(item, mask),
      name: `${stemOf(name)}, refitted`,
      settings,
      origin: { type: 'refit', id, name },
    });
  }

  /** Those of another run, less a truth file that is no longer attached. */
  conditionsLike(item: Item, { mask, weights, truth }: Run): Conditions {
    return { mask, weights, truth: truth === item.truth?.name ? truth : undefined };
  }

  /** What a run's mask covers besides its test: the dataset's own repair masks, if they are still the same. */
  private async repairsOf(item: Item, joined: Mask): Promise<Mask | undefined> {
    const hidden = await this.workspace.viewer.call('repairedBy', joined);
    if (!hidden) return undefined;
    const first = item.masks.find(({ role, apart }) => role === 'repair' && !apart);
    const { mask } = first ? await this.workspace.masks.forRun(item, first) : {};
    const isSame = mask && Buffer.compare(mask.hidden, hidden) === 0;
    return isSame ? mask : { id: randomUUID(), name: 'Repairs', role: 'repair', hidden };
  }

  private async launch(item: Item, draft: Draft, onEnd?: (outcome: Outcome) => void): Promise<Run> {
    checkSettings(draft.settings, item.dataset.data.kind);
    const input = await this.inputOf(item, draft);
    const run = addRun(item, draft);
    showNewRun(item, run);
    this.workspace.runner.start(run, input, onEnd);
    this.workspace.project.view = { item: item.id, tab: 'compare' };
    return run;
  }
}

function stemOf(name: string): string {
  return name.replace(/, continued( \d+)?$/, '');
}
