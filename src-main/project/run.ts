import type { Outcome, RunSettings } from '../../solvers/run';
import type { Mask, Weights } from './project';

export interface Run {
  id: string;
  name: string;
  /** Which of the interface's run colours it has. */
  colour: number;
  /** Whether Compare shows it. */
  shown: boolean;
  settings: RunSettings;
  /** Of the app that ran it. */
  version: string;
  /** As it was when the run began. Absent if it hid nothing. */
  mask?: Mask;
  weights?: Weights;
  /** The name of the truth file that it was scored against. */
  truth?: string;
  notes?: string;
  /** Absent until the run has ended well. Only runs that have one are saved. */
  outcome?: Outcome;
}
