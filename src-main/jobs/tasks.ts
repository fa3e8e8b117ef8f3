/** Everything slow: what a job's worker can be asked to do. Rarely used code is loaded on demand. */
import { crc32 } from 'node:zlib';
import type { Params } from '../../solvers/methods/parameters';
import type { Hidden } from '../../solvers/problem/data';
import { countHidden, flip, type Flips, flipsFor, joinMasks } from '../../solvers/problem/masks';
import { predictAll, predictSome } from '../../solvers/problem/result';
import type { Measurements } from '../../solvers/regression/design';
import type { Regression } from '../../solvers/regression/regress';
import { type Outcome, type Progress, run, type RunInput, type Watcher } from '../../solvers/run';
import { sharedCopy } from '../../solvers/shared-array';
import { rankRow } from '../display/probe';
import { survey } from '../display/survey';
import { renderTile } from '../display/tile';
import { applyMask, openMask, readMask } from '../formats/mask-file';
import { type Input, inspect, readDataset } from '../formats/read';
import type { ReadOptions } from '../formats/read-options';
import { writeResult } from '../formats/write';
import { compareTasks } from './compare-tasks';
import { modelTasks } from './model-tasks';
import { startNodeEngine } from './node-engine';
import type { JobData } from './protocol';
import { shareTasks } from './share-tasks';
import { studyTasks } from './study-tasks';
import { onDemand } from './task-host';
import { trustTasks } from './trust-tasks';

export type Tasks = ReturnType<typeof createTasks>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function createTasks(
  { threads, allowance, stopFlag, silence }: JobData,
  onProgress: (progress: Progress) => void,
  onRead: (share: number) => void,
  report: (news: unknown) => void,
) {
  let engineStarted = false;

  function pulse(): void {
    silence[0] = 0;
  }

  /** It is asked after every step, so it is a sign of life too. */
  function cancelled(): boolean {
    pulse();
    return Atomics.load(stopFlag, 0) === 1;
  }

  function needEngine(): void {
    if (!engineStarted) startNodeEngine(threads, allowance, pulse);
    engineStarted = true;
  }

  function onEngine<Args extends unknown[], Value>(task: (...args: Args) => Value) {
    return (...args: Args): Value => {
      needEngine();
      return task(...args);
    };
  }

  const host = { needEngine, cancelled, report };

  return {
    ...compareTasks(host),
    ...shareTasks(host),
    ...trustTasks(host),
    ...studyTasks(host),
    ...modelTasks(host, onProgress),
    inspect: (input: Input, options?: ReadOptions) => inspect(input, options, onRead),
    readDataset: (input: Input, options?: ReadOptions) => readDataset(input, options, onRead),
    readWeights: onDemand(() => import('../formats/companions'), 'readWeights'),
    writeExtra: onDemand(() => import('../formats/extras'), 'writeExtra'),
    writeRegression: onDemand(() => import('../formats/regression-file'), 'writeRegression'),
    readMask,
    openMask,
    applyMask,
    attachedTruth: onDemand(() => import('../project/truth'), 'attachedTruth'),
    unseenIn: onDemand(() => import('../formats/companions'), 'unseenIn'),
    measurementsIn: onDemand(() => import('../project/measurements'), 'measurementsIn'),
    readPairs: onDemand(() => import('../formats/pairs'), 'readPairs'),
    readTruth: onDemand(() => import('../formats/companions'), 'readTruth'),
    writeResult: onEngine(writeResult),
    predictAll: onEngine(predictAll),
    predictSome: onEngine(predictSome),
    openProject: onDemand(() => import('../project/project-file'), 'openProject'),
    saveProject: onDemand(() => import('../project/project-file'), 'saveProject'),
    recoverProject: onDemand(() => import('../project/recovery'), 'recoverProject'),
    writeArchive: onDemand(() => import('../project/archive'), 'writeArchive'),
    renderTile: onEngine(renderTile),
    rankRow: onEngine(rankRow),
    survey,
    flipsFor,
    countHidden,
    joinMasks,
    summariseMask: (hidden: Hidden) => ({ count: countHidden(hidden), checksum: crc32(hidden) }),
    ping: (): void => undefined,

    /** Flips in place, or else in a copy, which it returns. */
    flip(hidden: Hidden, flips: Flips, copy: boolean): Hidden {
      return flip(copy ? sharedCopy(hidden) : hidden, flips);
    },

    async regress(measurements: Measurements, params: Params, seed: number): Promise<Regression> {
      const { regress } = await import('../../solvers/regression/regress');
      needEngine();
      return regress(measurements, params, seed, cancelled);
    },

    /** `detailed` adds previews and error curves to the progress. */
    complete(input: RunInput, detailed: Watcher['detailed'] = false): Outcome {
      const started = performance.now();
      needEngine();
      return run(input, { detailed, onProgress, cancelled }, started);
    },
  };
}
