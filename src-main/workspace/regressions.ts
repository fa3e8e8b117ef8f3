import { InputError } from '../../solvers/errors';
import { type Job, withJob } from '../jobs/job';
import type { Item, RegressionSetup } from '../project/project';
import type { Workspace } from './workspace';

/** Fits regressions, one at a time for each dataset. */
export class Regressions {
  private readonly jobs = new WeakMap<Item, Job>();

  constructor(private readonly workspace: Workspace) {}

  isFitting(item: Item): boolean {
    return this.jobs.has(item);
  }

  async fit(item: Item, setup: RegressionSetup): Promise<void> {
    const { workspace, jobs } = this;
    if (jobs.has(item)) throw new InputError('A fit is already under way.');
    const table = setup.zItem === undefined ? undefined : workspace.item(setup.zItem).dataset.data;
    await withJob(async (job) => {
      jobs.set(item, job);
      workspace.changed(false);
      try {
        const measurements = await job.call('measurementsIn', item.dataset.data, setup.roles, table);
        const fit = await job.call('regress', measurements, setup.params, setup.seed);
        item.regression = { setup, fit };
        workspace.changed();
      } finally {
        jobs.delete(item);
        workspace.changed(false);
      }
    });
  }

  stop(item: Item): void {
    this.jobs.get(item)?.stop();
  }
}
