/**
 * Proximal gradient steps on F(X) = ½‖P(X − M)‖² + λ‖X‖_*, for the methods that differ only in how they
 * schedule them. Each step shrinks "sparse residual plus low-rank iterate", which is only ever
 * multiplied by, never formed.
 */
import { allocate, allocateZeros, type Reals, scoped } from '../../engine/engine';
import { LowRank, plusLowRank } from '../../linalg/low-rank';
import { columns, copyOf } from '../../linalg/matrix';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import { SKETCH_COLUMNS, Sketcher } from '../../linalg/sketch';
import { sampleProduct, type SparseMatrix, sparseOperator } from '../../linalg/sparse';
import { spectralNormBound, thinSpectralNorm } from '../../linalg/spectral-norm';
import { combine, numericalRank, squaredLength, sum } from '../../linalg/vectors';
import { knownMatrix, type Problem } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import type { Fact, Step } from '../method';

const STEPS_BETWEEN_CERTIFICATES = 5;

export function dualityGap(value: number): Fact {
  return { name: 'dualityGap', label: 'Duality gap', value: Math.max(0, value) };
}

/** An X with the linear images of it that a step needs. */
class Iterate extends LowRank {
  /** X at the known entries. */
  readonly fitted: Reals;
  readonly sketch: Reals;
  /** ‖R‖² and ⟨R, D⟩, for the residual R = P(M − X). */
  squaredError: number;
  overlap: number;

  constructor({ byRow, values }: SparseMatrix) {
    super(byRow.rows, byRow.cols);
    this.fitted = allocateZeros(Float64Array, values.length);
    this.sketch = allocateZeros(Float64Array, byRow.rows * SKETCH_COLUMNS);
    this.squaredError = this.overlap = squaredLength(values);
  }

  objective(lambda: number): number {
    return this.squaredError / 2 + lambda * sum(this.values);
  }

  /** The dual objective at R scaled into the feasible set, given ‖R‖₂. */
  dual(lambda: number, residualNorm: number): number {
    const scale = Math.min(1, lambda / residualNorm);
    return scale * this.overlap - (scale * scale * this.squaredError) / 2;
  }
}

export class ProximalSteps {
  /** About ‖D‖₂, the penalty from which the solution is 0. */
  readonly largestPenalty: number;
  readonly known: SparseMatrix;
  /** Of the last step proposed. It shares the pattern of `known`. */
  readonly residual: SparseMatrix;
  previous: Iterate;
  current: Iterate;
  next: Iterate;
  private readonly sketcher: Sketcher;
  private readonly random: Random;
  private hint = { lambda: NaN, dual: 0, age: 0 };
  private certified = { lambda: NaN, dual: 0, wait: 0 };

  constructor(problem: Problem, seed: number) {
    const known = (this.known = knownMatrix(problem));
    this.residual = { ...known, values: allocate(Float64Array, known.values.length) };
    this.random = new Random(seed, 'start');
    this.sketcher = new Sketcher(known.byRow.cols, this.random);
    this.previous = new Iterate(known);
    this.current = new Iterate(known);
    this.next = new Iterate(known);
    const start = startingGuess(known.byRow.cols, 6, this.random);
    const top = partialSvd(sparseOperator(known), start, { tol: 1e-2, wanted: 1 });
    this.current.basis = top.v;
    this.largestPenalty = top.values[0];
  }

  /** next = shrink(Z + length·P(M − Z), length·penalty), where Z = current + momentum·(current − previous). */
  propose(penalty: number, momentum = 0, length = 1, widen = false): Iterate {
    const { known, residual, previous, current, next } = this;
    combine(
      residual.values,
      [length, known.values],
      [-length * (1 + momentum), current.fitted],
      [length * momentum, previous.fitted],
    );
    const operator = plusLowRank(sparseOperator(residual), [
      [1 + momentum, current],
      [-momentum, previous],
    ]);
    next.shrink(operator, length * penalty, current, this.random, widen);
    this.sketcher.into(next.sketch, next.left, next.right);
    sampleProduct(next.fitted, known.byRow, next.left, next.right);
    ({ squares: next.squaredError, overlap: next.overlap } = combine(
      residual.values,
      [1, known.values],
      [-1, next.fitted],
    ));
    return next;
  }

  /** ‖next − Z‖², over the known entries or, by the sketch, over all of them. */
  squaredMove(over: 'fitted' | 'sketch', momentum: number): number {
    const { previous, current, next } = this;
    return combine(undefined, [1, next[over]], [-1 - momentum, current[over]], [momentum, previous[over]])
      .squares;
  }

  accept(): void {
    [this.previous, this.current, this.next] = [this.current, this.next, this.previous];
  }

  /** The step just accepted, with the duality gap as its residual. Only a gap within `tol` is certified. */
  stepByGap(lambda: number, tol: number): Step {
    const x = this.current;
    const objective = x.objective(lambda);
    if (this.certified.lambda !== lambda) this.certified = { lambda, dual: 0, wait: 0 };
    // Within the subspace ‖R‖₂ comes out too small, so this gap is only a hint. Far from the end an old one serves.
    const { hint } = this;
    if (hint.lambda !== lambda || ++hint.age >= 3 || objective - hint.dual <= 2 * tol * objective) {
      const norm = scoped(() => thinSpectralNorm(sparseOperator(this.residual).apply(x.basis)));
      this.hint = { lambda, dual: x.dual(lambda, norm), age: 0 };
    }
    let gap = objective - this.hint.dual;
    this.certified.wait--;
    if (gap <= tol * objective)
      gap = objective - (this.certified.wait <= 0 ? this.certify(lambda, tol) : this.certified.dual);
    gap = Math.max(0, gap);
    return { ...this.step(lambda, gap / (objective || 1), tol), gap };
  }

  step(lambda: number, residual: number, tol: number): Step {
    const x = this.current;
    const objective = x.objective(lambda);
    const isCertified = (): boolean =>
      this.certified.lambda === lambda && objective - this.certified.dual <= tol * objective;
    return {
      residual,
      objective,
      rank: numericalRank(x.values),
      model: () => factorModel(x.left, copyOf(x.right)),
      summary: () => ({
        facts: [dualityGap(objective - (isCertified() ? this.certified.dual : this.certify(lambda, tol)))],
      }),
    };
  }

  /** The best lower bound on the optimum so far, after trying the current residual. */
  private certify(lambda: number, tol: number): number {
    const { current, certified } = this;
    // If the certificate fails, it is for directions that the subspace lacks, so they are handed over.
    const spare = columns(current.basis, current.left.cols, current.basis.cols);
    const norm = spectralNormBound(sparseOperator(this.residual), current.right, tol / 4, this.random, spare);
    const dual = Math.max(certified.lambda === lambda ? certified.dual : 0, current.dual(lambda, norm));
    this.certified = { lambda, dual, wait: STEPS_BETWEEN_CERTIFICATES };
    return dual;
  }
}
