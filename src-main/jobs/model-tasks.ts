import { applyModel, fitModel, type FittedModel } from '../../solvers/fitted-model';
import type { Data, Positions } from '../../solvers/problem/data';
import { predictAll, predictSome } from '../../solvers/problem/result';
import type { RunInput, Watcher } from '../../solvers/run';
import type { ReadOptions } from '../formats/read-options';
import { onDemand, type TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function modelTasks({ needEngine, cancelled }: TaskHost, onProgress: Watcher['onProgress']) {
  return {
    saveModel: onDemand(() => import('../models/model-file'), 'saveModel'),

    fitModel(input: RunInput): ReturnType<typeof fitModel> {
      needEngine();
      return fitModel(input, { cancelled, onProgress });
    },

    fillRows(model: FittedModel, data: Data, pairs?: Positions): Float64Array {
      needEngine();
      const result = applyModel(model, data);
      return pairs ? predictSome(result, data, pairs, 'filled') : predictAll(result, data, 'filled');
    },

    async fillFile(model: string, input: string, output: string, options: ReadOptions): Promise<string[]> {
      const { fillFile } = await import('../models/fill-file');
      needEngine();
      return fillFile(model, input, output, options);
    },
  };
}
