/** PSNR and SSIM (Wang, Bovik, Sheikh and Simoncelli 2004), taken a row at a time so that no whole copy is needed. */
import { entryCount } from './data';

const WINDOW = 7;
const AREA = WINDOW * WINDOW;
/** Of the peak. They keep the ratios steady where a window is dark or flat. */
const [MEAN_FLOOR, SPREAD_FLOOR] = [0.01, 0.03];

/** Absent where there is no error at all. */
export function decibels(peak: number, meanSquare: number): number | undefined {
  return meanSquare > 0 ? 10 * Math.log10(peak ** 2 / meanSquare) : undefined;
}

/** Compares two pictures, each channel and frame on its own, over every 7 × 7 window that lies within them. */
export class PictureComparison {
  private readonly depth: number;
  /** For each column, over the last rows: the sums of x, y, x² + y² and xy. */
  private readonly sums: Float64Array;
  private readonly recent: [Float64Array, Float64Array][] = [];
  private readonly total = { squares: 0, values: 0, similarity: 0, windows: 0 };

  constructor(
    shape: number[],
    private readonly peak: number,
  ) {
    this.depth = entryCount(shape.slice(2));
    this.sums = new Float64Array(4 * shape[1] * this.depth);
  }

  get psnr(): number | undefined {
    return decibels(this.peak, this.total.squares / this.total.values);
  }

  /** Absent for a picture smaller than one window. */
  get ssim(): number | undefined {
    return this.total.windows > 0 ? this.total.similarity / this.total.windows : undefined;
  }

  /** The rows are kept for a while, so they must not be written again. */
  addRows(x: Float64Array, y: Float64Array): void {
    let squares = 0;
    for (let k = 0; k < x.length; k++) squares += (x[k] - y[k]) * (x[k] - y[k]);
    this.total.squares += squares;
    this.total.values += x.length;
    this.count(x, y, 1);
    if (this.recent.push([x, y]) < WINDOW) return;
    for (let plane = 0; plane < this.depth; plane++) this.slide(plane);
    for (const oldest of this.recent.splice(0, 1)) this.count(...oldest, -1);
  }

  private count(xs: Float64Array, ys: Float64Array, sign: number): void {
    const { sums } = this;
    for (let k = 0, at = 0; k < xs.length; k++, at += 4) {
      const x = xs[k];
      const y = ys[k];
      sums[at] += sign * x;
      sums[at + 1] += sign * y;
      sums[at + 2] += sign * (x * x + y * y);
      sums[at + 3] += sign * x * y;
    }
  }

  private slide(plane: number): void {
    const { sums, total } = this;
    const step = 4 * this.depth;
    // The ratios are of sums rather than of means and sample variances, so the floors are scaled to match.
    const meanFloor = (MEAN_FLOOR * this.peak * AREA) ** 2;
    const spreadFloor = (SPREAD_FLOOR * this.peak) ** 2 * AREA * (AREA - 1);
    let x = 0;
    let y = 0;
    let squares = 0;
    let products = 0;
    let similarity = 0;
    for (let at = 4 * plane, first = at - (WINDOW - 1) * step; at < sums.length; at += step, first += step) {
      x += sums[at];
      y += sums[at + 1];
      squares += sums[at + 2];
      products += sums[at + 3];
      if (first < 0) continue;
      const together = 2 * x * y;
      const apart = x * x + y * y;
      similarity +=
        ((together + meanFloor) * (2 * AREA * products - together + spreadFloor)) /
        ((apart + meanFloor) * (AREA * squares - apart + spreadFloor));
      x -= sums[first];
      y -= sums[first + 1];
      squares -= sums[first + 2];
      products -= sums[first + 3];
    }
    total.similarity += similarity;
    total.windows += Math.max(0, sums.length / step - WINDOW + 1);
  }
}
