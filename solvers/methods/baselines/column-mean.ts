import { sum } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import type { Model } from '../../problem/result';
import { moments } from '../../problem/statistics';
import { defineMethod } from '../method';

export const columnMean = defineMethod({
  id: 'column-mean',
  name: 'Column mean',
  family: 'Baselines',
  summary: 'Fills each gap with the mean of its column. The baseline that any method should beat.',
  accepts: KINDS,
  parameters: {},
  memory: () => 0,
  tune: () => ({}),

  *solve(problem) {
    const [rows, cols] = matrixShape(problem.shape);
    const { counts, means, deviations } = moments(problem, 'column');
    const [overall] = moments(problem, 'all').means;
    const model: Model & { type: 'factors' } = {
      type: 'factors',
      left: { shape: [rows, 1], values: new Float64Array(rows).fill(1) },
      right: { shape: [cols, 1], values: means.map((mean, col) => (counts[col] > 0 ? mean : overall)) },
    };
    const objective = sum(counts.map((count, col) => count * deviations[col] ** 2)) / 2;
    yield {
      residual: 0,
      objective,
      rank: Number(model.right.values.some((mean) => mean !== 0)),
      model: () => model,
    };
  },
});
