import { scoped } from '../../engine/engine';
import { copyOf, type Matrix } from '../../linalg/matrix';
import { range } from '../../problem/result';
import type { Random } from '../../random';
import { type Landscape, rowLength } from './landscape';

const EPOCHS = 100;

/** Stochastic gradient descent on X, in place. It yields after each pass over the known entries. */
export function* sgd(landscape: Landscape, x: Matrix, random: Random): Generator<void> {
  const { known, rank, symmetric, density, regularisers } = landscape;
  const { byRow, byColumn, values } = known;
  const { data } = x;
  const rowOf = new Int32Array(values.length);
  for (let i = 0; i < byRow.rows; i++) rowOf.fill(i, byRow.starts[i], byRow.starts[i + 1]);
  const order = range(values.length);
  const alpha = Math.max(...regularisers.map((side) => side.alpha));

  /** The multiple of a row that is one known entry's share of the regulariser's gradient. */
  function pull(row: number, degree: number): number {
    const length = rowLength(data, row * rank, rank);
    const side = landscape.regulariserOf(row);
    return length > side.alpha
      ? (4 * side.lambda * (length - side.alpha) ** 3) / (length * degree * (symmetric ? 2 : 1))
      : 0;
  }

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const step = 0.25 / (alpha ** 2 * (1 + epoch / EPOCHS));
    random.shuffle(order);
    for (const e of order) {
      const [i, col] = [rowOf[e], byRow.indexes[e]];
      const j = symmetric ? col : byRow.rows + col;
      let error = -values[e];
      for (let k = 0; k < rank; k++) error += data[i * rank + k] * data[j * rank + k];
      const pullI = pull(i, byRow.starts[i + 1] - byRow.starts[i]);
      const pullJ = pull(j, byColumn.starts[col + 1] - byColumn.starts[col]);
      for (let k = 0; k < rank; k++) {
        const [a, b] = [data[i * rank + k], data[j * rank + k]];
        data[i * rank + k] -= step * (error * b + pullI * a);
        data[j * rank + k] -= step * (error * a + pullJ * b);
      }
    }
    const balancingStep = step / (density * Math.max(byRow.rows, byRow.cols));
    scoped(() => landscape.addBalancing(x, copyOf(x), landscape.imbalance(x, x), -balancingStep));
    yield;
  }
}
