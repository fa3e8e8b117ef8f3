import { eachBlock } from './data';
import type { Problem } from './problem';
import { moments } from './statistics';

export const SCALE_MODES = ['auto', 'none'] as const;
export type ScaleMode = (typeof SCALE_MODES)[number];

/** value = offset + scale · what the method sees: one pair for each column, or one for everything. */
export interface Scaling {
  offsets: Float64Array;
  scales: Float64Array;
}

export function noScaling(): Scaling {
  return { offsets: Float64Array.of(0), scales: Float64Array.of(1) };
}

/** Centres and scales the problem in place, a table column by column. */
export function standardise(problem: Problem): Scaling {
  const { means, deviations } = moments(problem, problem.kind === 'table' ? 'column' : 'all');
  // A constant column keeps its scale of 0, which fills its gaps with that constant.
  const { values } = problem;
  const cols = problem.layout === 'sparse' && means.length > 1 ? problem.cols : undefined;
  eachBlock(values, (block, first) => {
    for (let k = 0, next = first % means.length; k < block.length; k++) {
      const group = cols ? cols[first + k] : next;
      block[k] = (block[k] - means[group]) / (deviations[group] || 1);
      if (++next === means.length) next = 0;
    }
    values.set(block, first);
  });
  return (problem.scaling = { offsets: means, scales: deviations });
}

/** Converts between a scaled value in some column and the data's own. */
export function converter({ offsets, scales } = noScaling()): {
  toData: (value: number, col: number) => number;
  toScaled: (value: number, col: number) => number;
} {
  const stride = offsets.length > 1 ? 1 : 0;
  return {
    toData: (value, col) => offsets[col * stride] + scales[col * stride] * value,
    toScaled: (value, col) => (value - offsets[col * stride]) / (scales[col * stride] || 1),
  };
}
