import type { Generated, Generation } from '../../solvers/studies/generator';
import type { Planned } from '../../solvers/studies/list';
import type { Example, Inputs, Measured, Setup } from '../../solvers/studies/study';
import { sharedCopy } from '../../solvers/shared-array';
import type { Dataset } from '../formats/dataset';
import { onDemand, type TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function studyTasks({ needEngine }: TaskHost) {
  let current: { units: Planned['units']; inputs: Inputs } | undefined;
  return {
    async beginStudy(setup: Setup, inputs: Inputs): Promise<void> {
      const { planStudy } = await import('../../solvers/studies/list');
      needEngine();
      current = { units: planStudy(setup).units, inputs };
    },

    studyUnit(key: string): Measured {
      const work = current?.units.get(key);
      if (!current || !work) throw new Error('A unit must belong to the study that was begun.');
      return work(current.inputs);
    },

    async exampleDatasets(example: Example): Promise<Dataset[]> {
      needEngine();
      return (await import('../studies/examples')).exampleDatasets(example);
    },

    /** Its arrays are in shared memory, as a dataset's must be. */
    async generate(settings: Generation, seed: number): Promise<Generated> {
      needEngine();
      const made = (await import('../../solvers/studies/generator')).generate(settings, seed);
      const [data, truth] = [made.data, made.truth].map((one) => ({
        ...one,
        values: sharedCopy(one.values),
      }));
      return { ...made, data, truth, hidden: sharedCopy(made.hidden) };
    },

    readText: onDemand(() => import('../studies/examples'), 'readText'),
    studyMask: onDemand(() => import('../../solvers/studies/recipe'), 'testOf'),
    viewReport: onDemand(() => import('../studies/report'), 'viewReport'),
    exhibitOf: onDemand(() => import('../studies/report'), 'exhibitOf'),
    saveExhibit: onDemand(() => import('../studies/report'), 'saveExhibit'),
    saveStudyReport: onDemand(() => import('../studies/report'), 'saveReport'),
  };
}
