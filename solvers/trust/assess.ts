/** The verdict that comes with a run. */
import type { Context, Plan } from '../methods/method';
import type { Data, Hidden } from '../problem/data';
import type { Problem } from '../problem/problem';
import type { Result } from '../problem/result';
import type { Verdict } from './verdict';

export interface Trust {
  verdict: Verdict;
}

export interface Finished {
  data?: Data;
  hidden?: Hidden;
  /** Scaled, as the method saw it. */
  problem: Problem;
  context: Context;
  plan?: Plan;
  result: Result;
  stop: string;
  /** Whether to judge a method that brings no evidence of its own, at the cost of another fit. */
  asked: boolean;
  cancelled?: () => boolean;
}

export function assess(_finished: Finished): Trust | undefined {
  return undefined;
}
