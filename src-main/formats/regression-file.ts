/** Writing a fitted regression: W, the path over λ, or the matrix Λ. */
import { InputError } from '../../solvers/errors';
import type { Grid } from '../../solvers/problem/result';
import type { Regression } from '../../solvers/regression/regress';
import type { Dataset } from './dataset';
import type { Writer } from './format';
import { plainTable } from './tables/source';
import { writeResult, writersFor } from './write';

export type RegressionPart = 'w' | 'path' | 'consistency';

/** The names of the columns of x and of y, which label W's rows and columns. */
export interface RegressionLabels {
  rows: string[];
  cols?: string[];
}

export function regressionFormats(): Pick<Writer, 'name' | 'extensions'>[] {
  return writersFor({ dataset: plainTable(['value'], [], Float64Array.of(0)) });
}

export async function writeRegression(
  path: string,
  fit: Regression,
  part: RegressionPart,
  labels?: RegressionLabels,
): Promise<void> {
  await writeResult(path, { dataset: tableOf(fit, part, labels), output: 'filled' });
}

function tableOf(fit: Regression, part: RegressionPart, labels?: RegressionLabels): Dataset {
  if (part === 'path') {
    const names = [
      'lambda',
      'rank',
      'heldOutError',
      ...fit.singularValues.map((_, k) => `singularValue${k + 1}`),
    ];
    const rows = fit.path.flatMap(({ lambda, rank, heldOutError = NaN, singularValues }) => [
      lambda,
      rank,
      heldOutError,
      ...singularValues,
    ]);
    return plainTable(names, [], Float64Array.from(rows));
  }
  if (part === 'consistency') {
    if (!fit.consistency)
      throw new InputError(
        'Λ is defined only where W’s rank is neither 0 nor full, and the measurements determine W.',
      );
    return labelled({ shape: fit.w.shape, values: fit.consistency.embedded }, labels);
  }
  if (!fit.coefficients) return labelled(fit.w, labels);
  const column = { shape: [fit.coefficients.length, 1], values: Float64Array.from(fit.coefficients) };
  return labelled(column, labels && { rows: labels.rows, cols: ['coefficient'] });
}

function labelled(grid: Grid, labels?: RegressionLabels): Dataset {
  if (labels?.cols) return plainTable(['x', ...labels.cols], [labels.rows], grid.values);
  return {
    name: 'W',
    data: { layout: 'dense', kind: 'tensor', ...grid },
    source: { type: 'array' },
    notes: [],
  };
}
