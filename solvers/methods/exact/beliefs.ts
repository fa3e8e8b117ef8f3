/**
 * Gaussian belief propagation for X = ABᵀ. With barely enough entries, least squares has false minima in which a few
 * rows go far astray. Here each entry counts only as far as its row and column are already sure, which avoids them.
 */
import type { Matrix } from '../../linalg/matrix';
import type { Pattern, SparseMatrix } from '../../linalg/sparse';

/** How much of each old message is kept. */
const DAMPING = 0.3;

/** The beliefs of the rows, or of the columns. */
class Nodes {
  readonly means: Float64Array;
  readonly covariances: Float64Array;
  /** For each entry, the equation that it contributes: coefficients and then a target, over its deviation. */
  readonly messages: Float64Array;
  /** The prior variance of each component. */
  readonly priors: Float64Array;

  constructor(
    readonly pattern: Pattern,
    readonly rank: number,
  ) {
    this.means = new Float64Array(pattern.rows * rank);
    this.covariances = new Float64Array(pattern.rows * rank * rank);
    this.messages = new Float64Array(pattern.indexes.length * (rank + 1));
    this.priors = new Float64Array(rank);
  }

  /**
   * The belief without one entry's message: writes its mean, and a vector whose outer product is what its
   * covariance gains.
   */
  without(node: number, entry: number, mean: Float64Array, gain: Float64Array): void {
    const { rank, means, covariances, messages } = this;
    const message = entry * (rank + 1);
    let leverage = 0;
    let miss = messages[message + rank];
    for (let a = 0, at = node * rank * rank; a < rank; a++) {
      let total = 0;
      for (let b = 0; b < rank; b++) total += covariances[at++] * messages[message + b];
      gain[a] = total;
      leverage += total * messages[message + a];
      miss -= messages[message + a] * means[node * rank + a];
    }
    const stretch = 1 / Math.max(1e-9, 1 - leverage);
    const root = Math.sqrt(stretch);
    for (let a = 0; a < rank; a++) {
      mean[a] = means[node * rank + a] - gain[a] * miss * stretch;
      gain[a] *= root;
    }
  }

  /** Sets a node's belief from its messages and the prior. */
  believe(node: number, pull: Float64Array): void {
    const { rank, means, covariances: c, messages, priors } = this;
    const { starts, order } = this.pattern;
    const first = node * rank * rank;
    c.fill(0, first, first + rank * rank);
    pull.fill(0);
    for (let e = starts[node]; e < starts[node + 1]; e++) {
      const message = (order ? order[e] : e) * (rank + 1);
      for (let a = 0, at = first; a < rank; a++) {
        const coefficient = messages[message + a];
        pull[a] += coefficient * messages[message + rank];
        for (let b = 0; b < rank; b++) c[at++] += coefficient * messages[message + b];
      }
    }
    for (let a = 0; a < rank; a++) c[first + a * rank + a] += 1 / priors[a];
    // Gauss-Jordan in place: a call of the kernel would cost more than so small an inverse.
    for (let k = 0; k < rank; k++) {
      const row = first + k * rank;
      const pivot = 1 / Math.max(c[row + k], 1 / priors[k]);
      c[row + k] = 1;
      for (let b = 0; b < rank; b++) c[row + b] *= pivot;
      for (let other = first; other < first + rank * rank; other += rank) {
        if (other === row) continue;
        const factor = c[other + k];
        c[other + k] = 0;
        for (let b = 0; b < rank; b++) c[other + b] -= factor * c[row + b];
      }
    }
    for (let a = 0, at = first; a < rank; a++) {
      let total = 0;
      for (let b = 0; b < rank; b++) total += c[at++] * pull[b];
      means[node * rank + a] = total;
    }
  }
}

export class Beliefs {
  private readonly sides: [Nodes, Nodes];

  /**
   * Starts from factors whose columns have equal lengths on both sides. `noise` is the variance of what they leave.
   * The components of `before` keep their messages.
   */
  constructor(
    private readonly known: SparseMatrix,
    factors: Matrix[],
    private noise: number,
    before?: Beliefs,
  ) {
    const rank = factors[0].cols;
    this.sides = [new Nodes(known.byRow, rank), new Nodes(known.byColumn, rank)];
    const kept = before?.sides[0].rank ?? 0;
    this.sides.forEach((side, k) => {
      const { starts, indexes, order, rows } = side.pattern;
      const [own, other, old] = [factors[k], factors[1 - k], before?.sides[k]];
      for (let a = 0; a < rank; a++) {
        for (let i = 0; i < rows; i++) side.priors[a] += own.data[i * rank + a] ** 2 / rows;
      }
      if (old) side.priors.set(old.priors);
      for (let e = 0; e < starts[rows]; e++) {
        const entry = order ? order[e] : e;
        const message = entry * (rank + 1);
        for (let a = 0; a < rank; a++)
          side.messages[message + a] =
            old && a < kept
              ? old.messages[entry * (kept + 1) + a]
              : other.data[indexes[e] * rank + a] / Math.sqrt(2 * noise);
        side.messages[message + rank] = old
          ? old.messages[entry * (kept + 1) + kept]
          : known.values[entry] / Math.sqrt(2 * noise);
      }
      const pull = new Float64Array(rank);
      for (let node = 0; node < rows; node++) side.believe(node, pull);
    });
  }

  get means(): Float64Array[] {
    return this.sides.map(({ means }) => means);
  }

  /** Returns the variance left unexplained, and a typical squared error of an entry as the others predict it. */
  sweep(leastNoise: number): { noise: number; error: number } {
    this.update(this.sides[0], this.sides[1]);
    const error = this.update(this.sides[1], this.sides[0]);
    this.noise = Math.max(leastNoise, this.noise);
    return { noise: this.noise, error };
  }

  private update(own: Nodes, other: Nodes): number {
    const { rank, messages, covariances: ownSpread, priors } = own;
    const { covariances: otherSpread } = other;
    const { starts, indexes, order, rows } = own.pattern;
    const { values } = this.known;
    const { noise } = this;
    const [a, b, p, q] = [0, 1, 2, 3].map(() => new Float64Array(rank));
    const moments = new Float64Array(rank);
    let [seen, foreseen, misses, used] = [0, 0, 0, 0];
    for (let i = 0; i < rows; i++) {
      for (let e = starts[i]; e < starts[i + 1]; e++) {
        const entry = order ? order[e] : e;
        const j = indexes[e];
        own.without(i, entry, a, p);
        other.without(j, entry, b, q);
        // What is unsure about the other side is noise to this one.
        let variance = noise;
        let doubt = 0;
        let miss = values[entry];
        for (let k = 0, mine = i * rank * rank, theirs = j * rank * rank; k < rank; k++) {
          miss -= a[k] * b[k];
          for (let l = 0; l < rank; l++) {
            const spread = ownSpread[mine++] + p[k] * p[l];
            variance += (otherSpread[theirs++] + q[k] * q[l]) * (spread + a[k] * a[l]);
            doubt += spread * b[k] * b[l];
          }
        }
        variance = Math.max(noise, variance);
        const total = variance + Math.max(0, doubt);
        seen += (miss / total) ** 2;
        foreseen += 1 / total;
        misses += Math.abs(miss);
        const weight = (1 - DAMPING) / Math.sqrt(variance);
        const message = entry * (rank + 1);
        for (let k = 0; k < rank; k++)
          messages[message + k] = DAMPING * messages[message + k] + weight * b[k];
        messages[message + rank] = DAMPING * messages[message + rank] + weight * values[entry];
      }
      own.believe(i, a);
      if (starts[i] === starts[i + 1]) continue;
      used++;
      for (let k = 0; k < rank; k++)
        moments[k] += own.means[i * rank + k] ** 2 + ownSpread[(i * rank + k) * rank + k];
    }
    moments.forEach((moment, k) => (priors[k] = moment / used));
    this.noise *= Math.max(0.5, Math.min(2, seen / foreseen));
    return (misses / values.length) ** 2;
  }
}
