import type { Pairs, Spectrum } from '../../solvers/compare/diagnosis';
import type { Data, Hidden } from '../../solvers/problem/data';
import type { Result } from '../../solvers/problem/result';
import type { Test } from '../../solvers/problem/scores';
import { measure, type RunInput } from '../../solvers/run';
import { sharedCopy } from '../../solvers/shared-array';
import type { Dataset } from '../formats/dataset';
import type { ReadOptions } from '../formats/read-options';
import { inputOf } from '../project/run';
import { onDemand, type TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function compareTasks({ needEngine }: TaskHost) {
  const diagnosis = (): Promise<typeof import('../../solvers/compare/diagnosis')> =>
    import('../../solvers/compare/diagnosis');
  return {
    warmUp: needEngine,
    inputOf,
    typicalDifference: onDemand(diagnosis, 'typicalDifference'),

    /** The part of a joined mask that covers bad values. */
    repairPart(hidden: Hidden, scored: Hidden): Hidden {
      return sharedCopy(hidden.map((mark, place) => mark & ~scored[place]));
    },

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
    async spectrum(data: Data, result?: Result): Promise<Spectrum | undefined> {
      needEngine();
      const { spectrumOf, trueSpectrum } = await diagnosis();
      return result ? spectrumOf(result, data) : trueSpectrum(data);
    },
  };
}
