/** What each effort buys. Budgets count work rather than time, so that a seed gives the same result on any machine. */

export const EFFORTS = ['normal', 'quick', 'thorough'] as const;
export type Effort = (typeof EFFORTS)[number];

export interface Allowance {
  /** Multiplies the sizes and the work that Auto allows itself. */
  budget: number;
  patchPasses: number;
  tensorPasses: number;
}

export const ALLOWANCES: Record<Effort, Allowance> = {
  quick: { budget: 0.2, patchPasses: 3, tensorPasses: 5 },
  normal: { budget: 1, patchPasses: 9, tensorPasses: 12 },
  thorough: { budget: 4, patchPasses: 18, tensorPasses: 20 },
};
