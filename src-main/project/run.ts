import type { Data, Hidden } from '../../solvers/problem/data';
import type { Scores, Test } from '../../solvers/problem/scores';
import type { Outcome, RunInput, RunSettings } from '../../solvers/run';
import { sharedCopy } from '../../solvers/shared-array';
import { unseenIn } from '../formats/companions';
import type { Mask, Truth, Weights } from './project';

/** The settings of a run that holds another tool's result. */
export const IMPORTED: RunSettings = { method: 'imported', params: {}, scale: 'none', seed: 0 };

/** How a baseline method scored on the same test. Its result is not kept. */
export interface Baseline {
  method: string;
  scores: Scores;
  seconds: number;
  sharedCores?: boolean;
}

/** The run that another was made from. */
export interface Origin {
  type: 'continued' | 'refit';
  id: string;
  name: string;
  /** Of a continued run that has ended: how many of the earlier run's iterations it repeated bit for bit, and of how many. */
  repeated?: [same: number, of: number];
}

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
  /** The name of the file that its result came from, if another tool made it. */
  imported?: string;
  origin?: Origin;
  /** Other runs took part of the cores, so its time is longer than it would be alone. */
  sharedCores?: boolean;
  baselines?: Baseline[];
  /** Absent until the run has ended well. Only runs that have one are saved. */
  outcome?: Outcome;
}

/** The entries that a run's mask hid in order to score it. */
export function testedBy(mask: Mask | undefined): Hidden | undefined {
  return mask?.role === 'test' ? (mask.scored ?? mask.hidden) : undefined;
}

/** The entries that a run's mask covered because their values are bad. */
export function repairedBy(mask: Mask | undefined): Hidden | undefined {
  if (mask?.role !== 'test') return mask?.hidden;
  const { hidden, scored } = mask;
  return scored && sharedCopy(hidden.map((mark, place) => mark & ~scored[place]));
}

/** The data under a run's mask, with the test part of that as the truth. */
export function maskedTest(data: Data, { mask }: Pick<Run, 'mask'>): Test {
  const scored = testedBy(mask);
  return { data, hidden: mask?.hidden, truth: scored && { data, scored } };
}

/** A run is scored against its truth file while that is attached, and otherwise against what a test mask hides. */
export function inputOf(
  { dataset: { data }, truth }: { dataset: { data: Data }; truth?: Truth },
  run: Pick<Run, 'mask' | 'weights' | 'truth' | 'settings'>,
): RunInput {
  const input = { ...maskedTest(data, run), weights: run.weights?.values, settings: run.settings };
  if (!truth || truth.name !== run.truth) return input;
  // A truth that is the dataset's very object stands for a test mask, so a file's never is.
  return { ...input, truth: { data: { ...truth.data }, scored: unseenIn(truth.data, data, input.hidden) } };
}
