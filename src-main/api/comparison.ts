/** What Compare asks about runs: their curves, frames, baselines and errors. */
import { z } from 'zod';
import type { Pairs, Spectrum } from '../../solvers/compare/diagnosis';
import { InputError } from '../../solvers/errors';
import { type History, makeHistory } from '../../solvers/history';
import type { Trial } from '../../solvers/methods/method';
import type { Data } from '../../solvers/problem/data';
import { OUTPUTS, type Result } from '../../solvers/problem/result';
import { defineScores, type ScoreDefinition } from '../../solvers/problem/scores';
import { region } from '../display/region';
import { withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { type Baseline, maskedTest, type Run, testedBy } from '../project/run';
import { Baselines, testKeyOf } from '../workspace/baselines';
import { find } from '../workspace/lists';
import { repeatedIterations, type RunMaker } from '../workspace/run-maker';
import { type HandlersOf, id, onItem, onRun } from './calls';
import { runTile } from './run-tiles';
import type { Session } from './session';
import type { LabelledTile } from './tiles';

const iteration = z.int().min(1).optional();

export const COMPARISON_CALLS = {
  scoreDefinitions: onItem,
  baselines: onItem,
  history: onRun,
  /** The iterations at which a run can be shown. */
  frames: onRun,
  /** Repeats a run to get its frames back, or else the one at this iteration. */
  replayRun: onRun.extend({ iteration }),
  trials: onRun,
  pairs: onRun,
  /** Of a run's estimate, or else of the true values. */
  spectrum: onItem.extend({ run: id.optional() }),
  typicalDifference: onRun.extend({ other: id }),
  runTile: onRun.extend({
    output: z.enum(OUTPUTS),
    iteration,
    /** Instead of the result, its error or else its difference from another run, on a scale up to `limit`. */
    minus: z.object({ run: id.optional(), iteration, limit: z.number().positive() }).optional(),
    region,
  }),
};

export interface BaselineView extends Baseline {
  test: string;
  /** A run on the same test. */
  like: string;
}

export interface ComparisonAnswers {
  scoreDefinitions: ScoreDefinition[];
  baselines: BaselineView[];
  history: History | undefined;
  frames: number[];
  trials: Trial[];
  pairs: Pairs | undefined;
  spectrum: Spectrum | undefined;
  typicalDifference: number | undefined;
  runTile: LabelledTile | undefined;
}

export class Comparison {
  private readonly baselines: Baselines;
  private readonly spectra = new WeakMap<Result | Data, Promise<Spectrum | undefined>>();

  constructor(
    private readonly session: Session,
    private readonly maker: RunMaker,
  ) {
    this.baselines = new Baselines(session.workspace, maker);
  }

  handlers(): HandlersOf<typeof COMPARISON_CALLS, ComparisonAnswers> {
    const { maker } = this;
    const { workspace } = this.session;
    const { runner } = workspace;
    return {
      scoreDefinitions: ({ item }) => defineScores(workspace.item(item).dataset.data.kind),
      baselines: ({ item }) => this.baselinesOf(workspace.item(item)),
      history(call) {
        const history = runner.latest(workspace.runOf(call)[1])?.history;
        // An opened project's arrays are shared memory, which cannot cross to the window.
        return history && makeHistory((measure) => history[measure].slice());
      },
      frames: (call) => runner.framesOf(workspace.runOf(call)[1]).map((frame) => frame.iteration),
      replayRun: (call) => this.replay(...workspace.runOf(call), call.iteration),
      trials: (call) => runner.latest(workspace.runOf(call)[1])?.trials ?? [],
      async pairs(call) {
        const [item, run] = workspace.runOf(call);
        const result = run.outcome?.result;
        return result && workspace.viewer.call('samplePairs', result, await maker.inputOf(item, run));
      },
      spectrum: (call) => this.spectrumOf(workspace.item(call.item), call.run),
      runTile: (call) => runTile(this.session, call),
      typicalDifference(call) {
        const [item, run] = workspace.runOf(call);
        const [first, second] = [run, find(item.runs, call.other)].map((either) => runner.resultAt(either));
        const test = maskedTest(item.dataset.data, run);
        return first && second && workspace.viewer.call('typicalDifference', first, second, test);
      },
    };
  }

  async baselinesOf(item: Item): Promise<BaselineView[]> {
    const views: BaselineView[] = [];
    const firsts = new Map(item.runs.toReversed().map((run) => [testKeyOf(run), run]));
    for (const [test, run] of firsts) {
      if (test === undefined) continue;
      for (const baseline of await this.baselines.of(item, run))
        views.push({ ...baseline, test, like: run.id });
    }
    return views;
  }

  private async spectrumOf(item: Item, run: string | undefined): Promise<Spectrum | undefined> {
    const { outcome, mask } = run === undefined ? ({} as Partial<Run>) : find(item.runs, run);
    const result = outcome?.result;
    // Data that needs repair is not the truth.
    const isSound = item.truth ?? item.runs.every((made) => testedBy(made.mask) === made.mask?.hidden);
    if (run === undefined ? !isSound : !result) return undefined;
    const { data } = result ? item.dataset : (item.truth ?? item.dataset);
    const spectrum =
      this.spectra.get(result ?? data) ??
      withJob(async (job) => job.call('spectrum', data, result, await job.call('repairedBy', mask)));
    this.spectra.set(result ?? data, spectrum);
    return spectrum;
  }

  private async replay(item: Item, run: Run, iteration: number | undefined): Promise<void> {
    const { workspace } = this.session;
    const { outcome, name } = run;
    if (!outcome?.iterations) throw new InputError(`${name} has no iterations to replay.`);
    const until = {
      ...run.settings.until,
      maxIterations: Math.min(iteration ?? Infinity, outcome.iterations),
    };
    const settings = { ...run.settings, until, trust: false };
    const input = await this.maker.inputOf(item, { ...run, settings });
    const watch = iteration === undefined ? () => undefined : undefined;
    const ticket = workspace.runner.errand(run, { ...input, truth: undefined }, watch);
    const again = await ticket.outcome;
    if (!item.runs.includes(run) || again.stop === 'cancelled') return;
    if (repeatedIterations(again, outcome) < until.maxIterations)
      throw new InputError(
        `${name} takes other steps here than it did when it ran, so it cannot be replayed.`,
      );
    const last = { iteration: again.iterations, model: again.result.model };
    workspace.runner.keepFrames(run, ticket.progress?.frames ?? [last]);
  }
}
