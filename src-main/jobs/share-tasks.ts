import { onDemand, type TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function shareTasks({ needEngine }: TaskHost) {
  /** Drawing a result multiplies its factors. */
  const withEngine = <Module>(loading: Promise<Module>): Promise<Module> => {
    needEngine();
    return loading;
  };
  return {
    figureSvg: onDemand(() => import('../share/figure-svg'), 'figureSvg'),
    saveFigure: onDemand(() => import('../share/figure-file'), 'saveFigure'),
    saveTable: onDemand(() => import('../share/figure-file'), 'saveTable'),
    previewGrid: onDemand(() => withEngine(import('../share/grid')), 'previewGrid'),
    saveGrid: onDemand(() => withEngine(import('../share/grid')), 'saveGrid'),
    reportPage: onDemand(() => withEngine(import('../share/report-page')), 'reportPage'),
    describeCopy: onDemand(() => import('../share/copy'), 'describeCopy'),
    saveCopy: onDemand(() => import('../share/copy'), 'saveCopy'),
    distanceBetween: onDemand(() => import('../share/repeat'), 'distanceBetween'),
  };
}
