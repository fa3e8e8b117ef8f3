/** The analyses that the Trust view has asked for. They are made one at a time, kept for a while, and never saved. */
import { InputError } from '../../solvers/errors';
import type { Result } from '../../solvers/problem/result';
import type { LowRank } from '../../solvers/trust/low-rank';
import type { Structure } from '../../solvers/trust/structure';
import type { TieBreak } from '../../solvers/trust/tie-break';
import { Job } from '../jobs/job';
import type { Alternatives, Known } from '../jobs/trust-work';
import type { Item } from '../project/project';
import type { Run } from '../project/run';

/** One set of known entries, and what has been found out about it. */
export interface Case {
  key: string;
  known: Known;
  /** A run's result that reproduces them all. */
  exact?: Result;
  structure?: Structure;
  lowRank?: LowRank;
  /** Both at the rank that was last asked about. */
  alternatives?: Alternatives;
  tieBreak?: TieBreak;
}

interface Working {
  name: string;
  job: Job;
  share: number;
  done: Promise<unknown>;
}

const MOST_KEPT = 4;

export class Analyses {
  private cases: Case[] = [];
  private working?: Working;
  private held?: { outcome: Run['outcome']; job: Job; ready: Promise<void> };

  constructor(private readonly onProgress: () => void) {}

  get progress(): number | undefined {
    return this.working?.share;
  }

  find(key: string): Case | undefined {
    return this.cases.find((kept) => kept.key === key);
  }

  caseOf(key: string, known: Known, exact?: Result): Case {
    const found = this.find(key) ?? { key, known, exact };
    this.cases = [found, ...this.cases.filter((kept) => kept !== found)].slice(0, MOST_KEPT);
    return found;
  }

  async structure(studied: Case): Promise<Structure | undefined> {
    return (studied.structure ??= await this.work(`${studied.key} gaps`, (job) =>
      job.call('findStructure', studied.known),
    ));
  }

  async lowRank(studied: Case): Promise<LowRank | undefined> {
    const { key, known, exact } = studied;
    return (studied.lowRank ??= await this.work(`${key} rank`, (job) => job.call('studyRank', known, exact)));
  }

  async alternatives(studied: Case, rank: number): Promise<Alternatives | undefined> {
    if (studied.alternatives?.found.rank === rank) return studied.alternatives;
    const { key, known } = studied;
    const lowRank = await this.lowRank(studied);
    const alternatives =
      lowRank &&
      (await this.work(`${key} uniqueness ${rank}`, (job) =>
        job.call('studyUniqueness', known, rank, lowRank.fit),
      ));
    if (alternatives) Object.assign(studied, { alternatives, tieBreak: undefined });
    return alternatives;
  }

  async tieBreak(studied: Case, rank: number): Promise<TieBreak | undefined> {
    const { found } = (await this.alternatives(studied, rank)) ?? {};
    const { key, known, lowRank } = studied;
    if (!found || !lowRank) return undefined;
    return (studied.tieBreak ??= await this.work(`${key} ties ${rank}`, (job) =>
      job.call('breakTies', known, found, lowRank.fit),
    ));
  }

  /** A worker that has learnt this run's errors. */
  async holding({ dataset: { data } }: Item, { outcome, mask }: Run): Promise<Job> {
    if (!outcome?.trust) throw new InputError('This run has no verdict, so its errors are not known.');
    if (this.held?.outcome !== outcome || !this.held.job.alive) {
      this.held?.job.retire();
      const job = new Job({ threads: 1 });
      const ready = job.call(
        'holdRun',
        { data, hidden: mask?.hidden, result: outcome.result },
        outcome.trust,
      );
      this.held = { outcome, job, ready };
    }
    const { job, ready } = this.held;
    await ready;
    return job;
  }

  stop(): void {
    const job = this.working?.job;
    this.working = undefined;
    void job?.close();
    if (job) this.onProgress();
  }

  clear(): void {
    this.stop();
    void this.held?.job.close();
    [this.cases, this.held] = [[], undefined];
  }

  /** Joins the work under way if it has this name, and otherwise takes its place. Undefined once stopped. */
  private work<Value>(name: string, task: (job: Job) => Promise<Value>): Promise<Value | undefined> {
    if (this.working?.name === name) return this.working.done as Promise<Value | undefined>;
    this.stop();
    const job = new Job({
      onReport: (share: number) => {
        if (share - working.share < 0.01) return;
        working.share = share;
        this.onProgress();
      },
    });
    const done = task(job)
      .catch((error: unknown) => {
        if (this.working === working) throw error;
        return undefined;
      })
      .finally(() => {
        if (this.working === working) this.stop();
      });
    const working: Working = { name, job, share: 0, done };
    this.working = working;
    this.onProgress();
    return done;
  }
}
