/** The scores of the baseline methods, for every test that a dataset's runs were put to. */
import { setTimeout as delay } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { baselinesFor, COMPARISON_TIME_LIMIT } from '../../solvers/compare/suitable';
import type { RunSettings } from '../../solvers/run';
import type { Item, Mask } from '../project/project';
import { type Baseline, type Run, testedBy } from '../project/run';
import type { RunMaker } from './run-maker';
import type { Workspace } from './workspace';

/** Baselines let quick runs finish first, so as not to lengthen their times. */
const PATIENCE_MS = 2000;

const fingerprints = new WeakMap<Mask, string>();

/** The same for runs whose scores can be compared, and absent for a run that is not scored. */
export function testKeyOf({ mask, truth }: Run): string | undefined {
  if (truth === undefined && !testedBy(mask)) return undefined;
  if (mask && !fingerprints.has(mask))
    fingerprints.set(mask, [mask.hidden, mask.scored].map((marks) => marks && crc32(marks)).join());
  return `${mask ? fingerprints.get(mask) : ''} ${truth ?? ''}`;
}

export function baselineSettings(method: string): RunSettings {
  return { method, params: {}, scale: 'auto', seed: 0, timeLimit: COMPARISON_TIME_LIMIT };
}

export class Baselines {
  private readonly underWay = new WeakMap<Run, Promise<unknown>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly maker: RunMaker,
  ) {}

  /** For the test of this run, leaving out those that the user has run on it. */
  async of(item: Item, run: Run): Promise<Baseline[]> {
    const work = (): Promise<Baseline[]> => this.gather(item, run);
    const answer = (this.underWay.get(run) ?? Promise.resolve()).then(work, work);
    this.underWay.set(run, answer);
    return answer;
  }

  private async gather(item: Item, run: Run): Promise<Baseline[]> {
    const { kind, shape } = item.dataset.data;
    const key = testKeyOf(run);
    if (key === undefined) return [];
    const alike = item.runs.filter((other) => testKeyOf(other) === key);
    const stored = alike.flatMap(({ baselines = [] }) => baselines);
    const found: Baseline[] = [];
    for (const { id } of baselinesFor({ kind, shape, known: this.workspace.surveyOf(item).present })) {
      if (alike.some((other) => this.standsFor(other, id))) continue;
      const baseline = stored.find(({ method }) => method === id) ?? (await this.score(item, run, id));
      if (baseline) found.push(baseline);
    }
    return found;
  }

  private standsFor(run: Run, method: string): boolean {
    const { settings, outcome } = run;
    const isPlain = settings.method === method && Object.keys(settings.params).length === 0;
    return isPlain && outcome?.stop !== 'cancelled' && !this.workspace.runner.failureOf(run);
  }

  private async score(item: Item, run: Run, method: string): Promise<Baseline | undefined> {
    const { runner } = this.workspace;
    await Promise.race([runner.queue.drained(), delay(PATIENCE_MS)]);
    const isWanted = (): boolean => item.runs.includes(run);
    // The truth file that it was scored against may have gone.
    if (!isWanted() || this.maker.conditionsLike(item, run).truth !== run.truth) return undefined;
    const input = await this.maker.inputOf(item, {
      ...run,
      weights: undefined,
      settings: baselineSettings(method),
    });
    const ticket = runner.errand(run, input);
    const outcome = await ticket.outcome.catch(() => undefined);
    if (!outcome?.scores) return undefined;
    const baseline = {
      method,
      scores: outcome.scores,
      seconds: outcome.seconds,
      sharedCores: ticket.sharedCores,
    };
    run.baselines = [...(run.baselines ?? []), baseline];
    return baseline;
  }
}
