import { randomUUID } from 'node:crypto';
import type { Outcome, RunInput, RunSettings } from '../../solvers/run';
import { checkSettings } from '../../solvers/run';
import { RunQueue, type Ticket } from '../jobs/run-queue';
import type { Item, Mask } from '../project/project';
import type { Run } from '../project/run';
import { VERSION } from '../version';
import { freshName } from './lists';

/** With the original and the masked data, this many runs fill the panes of Compare. */
const MOST_SHOWN = 4;

/** Starts and stops a project's runs, and knows the state of those that have no outcome. */
export class Runner {
  private readonly queue = new RunQueue();
  private readonly tickets = new Map<Run, Ticket>();
  private readonly failures = new WeakMap<Run, string>();

  constructor(private readonly onChange: (finished: boolean) => void) {}

  get busy(): boolean {
    return this.tickets.size > 0;
  }

  ticketOf(run: Run): Ticket | undefined {
    return this.tickets.get(run);
  }

  failureOf(run: Run): string | undefined {
    return this.failures.get(run);
  }

  /** The final result and history, or else the latest preview. */
  latest(run: Run): Pick<Outcome, 'result' | 'history'> | undefined {
    return run.outcome ?? this.tickets.get(run)?.progress?.preview;
  }

  start(item: Item, mask: Mask | undefined, settings: RunSettings, truth: RunInput['truth']): void {
    const {
      weights,
      dataset: { data },
    } = item;
    const { method } = checkSettings(settings, data.kind);
    let colour = 0;
    while (item.runs.some((other) => other.colour === colour)) colour++;
    const name = freshName(method.name, item.runs);
    const run: Run = {
      id: randomUUID(),
      name,
      colour,
      shown: false,
      settings,
      version: VERSION,
      mask: mask && { ...mask },
      weights,
      truth: item.truth?.name,
    };
    item.runs.push(run);
    this.show(item, run, true);

    const ticket = this.queue.submit(
      { data, hidden: mask?.hidden, weights: weights?.values, truth, settings },
      () => {
        this.onChange(false);
      },
    );
    this.tickets.set(run, ticket);
    void ticket.outcome
      .then(
        (outcome) => (run.outcome = outcome),
        (error: unknown) => this.failures.set(run, error instanceof Error ? error.message : String(error)),
      )
      .then(() => {
        this.onChange(this.tickets.delete(run));
      });
  }

  /** Showing one run too many hides the oldest. */
  show(item: Item, run: Run, shown: boolean): void {
    run.shown = shown;
    const others = item.runs.filter((other) => other.shown && other !== run);
    if (shown && others.length >= MOST_SHOWN) others[0].shown = false;
  }

  remove(item: Item, run: Run): void {
    this.tickets.get(run)?.abandon();
    this.tickets.delete(run);
    item.runs = item.runs.filter((other) => other !== run);
  }
}
