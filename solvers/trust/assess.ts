/** The verdict that comes with a run. */
import type { Context, Plan } from '../methods/method';
import type { Problem } from '../problem/problem';
import type { Result } from '../problem/result';

export interface Trust {
  verdict: { level: 'reliable' | 'doubtful' | 'unreliable'; reasons: string[] };
}

export interface Finished {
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
