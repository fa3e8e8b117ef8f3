import { writeResults } from '../formats/write';
import type { TaskHost } from './task-host';
import type { trustWork } from './trust-work';

type Work = ReturnType<typeof trustWork>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function trustTasks({ needEngine, report }: TaskHost) {
  let work: Promise<Work> | undefined;

  function task<Name extends keyof Work>(name: Name) {
    return async (...args: Parameters<Work[Name]>): Promise<ReturnType<Work[Name]>> => {
      needEngine();
      work ??= import('./trust-work').then((loaded) => loaded.trustWork(report));
      return ((await work)[name] as (...given: unknown[]) => ReturnType<Work[Name]>)(...args);
    };
  }

  return {
    writeResults(...args: Parameters<typeof writeResults>): Promise<number> {
      needEngine();
      return writeResults(...args);
    },
    findStructure: task('findStructure'),
    studyRank: task('studyRank'),
    studyUniqueness: task('studyUniqueness'),
    breakTies: task('breakTies'),
    predictVariants: task('predictVariants'),
    gapsTile: task('gapsTile'),
    uniquenessTile: task('uniquenessTile'),
    holdRun: task('holdRun'),
    errorTile: task('errorTile'),
    readErrors: task('readErrors'),
    suggest: task('suggest'),
  };
}
