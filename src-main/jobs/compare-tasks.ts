import type { Pairs, Spectrum } from '../../solvers/compare/diagnosis';
import { startThreads } from '../../solvers/engine/engine';
import type { Data, Hidden } from '../../solvers/problem/data';
import type { Result } from '../../solvers/problem/result';
import { type Test, withoutRepairs } from '../../solvers/problem/scores';
import { moments } from '../../solvers/problem/statistics';
import { measure, type RunInput } from '../../solvers/run';
import type { Dataset } from '../formats/dataset';
import type { ReadOptions } from '../formats/read-options';
import { inputOf, repairedBy } from '../project/run';
import { onDemand, type TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function compareTasks({ needEngine }: TaskHost) {
  const diagnosis = (): Promise<typeof import('../../solvers/compare/diagnosis')> =>
    import('../../solvers/compare/diagnosis');
  return {
    warmUp(): void {
      needEngine();
      startThreads();
    },

    inputOf,
    repairedBy,
    columnDeviations: (test: Test): Float64Array => moments(withoutRepairs(test).data, 'column').deviations,
    errorEntries: onDemand(diagnosis, 'errorEntries'),
    typicalDifference: onDemand(diagnosis, 'typicalDifference'),

    measure(result: Result, input: RunInput) {
      needEngine();
      return measure(result, input);
    },

    async importResult(path: string, dataset: Dataset, input: RunInput, options: ReadOptions) {
      needEngine();
      return (await import('../project/imported-result')).importResult(path, dataset, input, options);
    },

    async samplePairs(result: Result, test: Test): Promise<Pairs> {
      needEngine();
      return (await diagnosis()).samplePairs(result, test);
    },

    /** Of a result, or else of the data itself. */
    async spectrum(data: Data, result?: Result, repairs?: Hidden): Promise<Spectrum | undefined> {
      needEngine();
      const { spectrumOf, trueSpectrum } = await diagnosis();
      return result ? spectrumOf(result, data, repairs) : trueSpectrum(data);
    },
  };
}
