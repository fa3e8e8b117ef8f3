import type { History } from '../../solvers/history';
import type { RunView } from '../../src-main/api/runs';
import { call } from '../api';
import { type Axis, iterationAt } from './chart-config';
import { PerRun } from './per-run.svelte';

export interface Course {
  history: History;
  /** The iterations at which the run can be shown. */
  frames: number[];
}

/** Where a run stood at the moment being looked at. */
export interface Position {
  iteration: number;
  /** The nearest iteration that can be shown. Absent if only the end can. */
  frame?: number;
}

/** The course of the runs in view, and the moment of it that the panes show. */
export class Timeline {
  axis = $state<Axis>('iteration');
  /** On that axis. Absent while the panes show the latest results. */
  moment = $state<number>();
  readonly courses: PerRun<Course>;

  constructor(item: string, runs: () => RunView[]) {
    this.courses = new PerRun(runs, async (run) => {
      const [history, frames] = await Promise.all([
        call('history', { item, run }),
        call('frames', { item, run }),
      ]);
      return history && { history, frames };
    });
  }

  /** Where the longest curve ends. */
  get end(): number {
    const ends = this.courses.all.map(({ value: { history } }) =>
      this.axis === 'seconds' ? (history.seconds.at(-1) ?? 0) : history.seconds.length,
    );
    return Math.max(0, ...ends);
  }

  /** Absent if the run had reached its end by then. */
  positionOf(run: string): Position | undefined {
    const course = this.courses.of(run);
    if (!course || this.moment === undefined) return undefined;
    const iteration = Math.max(1, iterationAt(course.history, this.axis, this.moment));
    if (iteration >= course.history.seconds.length) return undefined;
    const distance = (frame: number): number => Math.abs(frame - iteration);
    return { iteration, frame: course.frames.toSorted((a, b) => distance(a) - distance(b)).at(0) };
  }
}
