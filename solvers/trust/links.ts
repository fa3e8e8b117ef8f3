/** How the known entries join the indexes of two axes, seen as a graph with an edge for each entry. */
import { around } from '../linalg/tensor';
import { type Data, eachPresent, matrixShape, placesWhere, type Positions } from '../problem/data';
import type { Random } from '../random';
import { release } from '../release';
import { indexesAlong } from './gaps';

export interface Links {
  axes: [number, number];
  /** A label for each index of the first axis and then of the second; equal where entries join them. */
  components: Int32Array;
  /** How many components have entries. */
  blocks: number;
  /**
   * Set if the graph is nearly in pieces: a place on a line for each index, such that known entries join
   * nearby places, and the distance that hardly any of them exceeds.
   */
  chain?: { places: Float64Array; reach: number };
}

/** A second singular value of the normalised pattern above this means a bottleneck. */
const BOTTLENECK = 0.9;
const SWEEPS = 40;

export function linksOf(data: Data, axes: [number, number], random: Random): Links {
  const [height, width] = axes.map((axis) => data.shape[axis]);
  const edges = edgesOf(data, axes);
  const { rows, cols } = edges;
  const components = new Int32Array(height + width).map((_, node) => node);
  const degrees = new Int32Array(height + width);
  const root = (node: number): number => {
    while (components[node] !== node) node = components[node] = components[components[node]];
    return node;
  };
  for (let e = 0; e < rows.length; e++) {
    components[root(rows[e])] = root(height + cols[e]);
    degrees[rows[e]]++;
    degrees[height + cols[e]]++;
  }
  components.forEach((_, node) => (components[node] = root(node)));
  const blocks = placesWhere(degrees.length, (node) => components[node] === node && degrees[node] > 0).length;
  const chain = findChain(edges, height, degrees, components, random);
  if (edges !== data) [rows, cols].forEach(release);
  return { axes, components, blocks, chain };
}

/** 1 for each position whose two indexes no entries join, or join only by a long way round. */
export function unlinkedAt(links: Links, shape: readonly number[], positions: Positions): Uint8Array {
  const { axes, components, chain } = links;
  const [firsts, seconds] = axes.map((axis) => indexesAlong(shape, axis, positions));
  const unlinked = new Uint8Array(firsts.length);
  for (let e = 0; e < firsts.length; e++) {
    const [a, b] = [firsts[e], shape[axes[0]] + seconds[e]];
    const isFar = chain !== undefined && Math.abs(chain.places[a] - chain.places[b]) > chain.reach;
    if (isFar || components[a] !== components[b]) unlinked[e] = 1;
  }
  return unlinked;
}

/** The pairs of indexes at which anything is known. */
function edgesOf(data: Data, [first, second]: [number, number]): Positions {
  if (data.layout === 'sparse') return data;
  const { shape } = data;
  const [height, width] = [shape[first], shape[second]];
  const offsets = new Int32Array(matrixShape(shape)[1]);
  for (const axis of first === 0 ? [second] : [first, second]) {
    const { length, inner } = around(shape, axis);
    const step = axis === second ? 1 : width;
    offsets.forEach((_, col) => (offsets[col] += step * (Math.floor(col / inner) % length)));
  }
  const seen = new Uint8Array(height * width);
  const rowStep = first === 0 ? width : 0;
  eachPresent(data, (_value, row, col) => (seen[row * rowStep + offsets[col]] = 1));
  let count = 0;
  for (let place = 0; place < seen.length; place++) count += seen[place];
  const [rows, cols] = [new Int32Array(count), new Int32Array(count)];
  for (let row = 0, e = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      if (!seen[row * width + col]) continue;
      rows[e] = row;
      cols[e++] = col;
    }
  }
  return { rows, cols };
}

/** Averages random places over neighbours again and again. Only across a bottleneck do differences last. */
function findChain(
  { rows, cols }: Positions,
  height: number,
  degrees: Int32Array,
  components: Int32Array,
  random: Random,
): Links['chain'] {
  const places = Float64Array.from(degrees, () => random.uniform());
  const [sums, weights] = [new Float64Array(places.length), new Float64Array(places.length)];
  degrees.forEach((degree, node) => (weights[components[node]] += degree));
  const normalise = (): number => {
    sums.fill(0);
    places.forEach((place, node) => (sums[components[node]] += degrees[node] * place));
    let squares = 0;
    for (let node = 0; node < places.length; node++) {
      places[node] -= sums[components[node]] / (weights[components[node]] || 1);
      squares += degrees[node] * places[node] ** 2;
    }
    const length = Math.sqrt(squares);
    places.forEach((place, node) => (places[node] = place / length));
    return length;
  };

  normalise();
  let [kept, shrinkage] = [1, 0];
  for (let sweep = 1; sweep <= SWEEPS; sweep++) {
    sums.fill(0);
    for (let e = 0; e < rows.length; e++) sums[rows[e]] += places[height + cols[e]];
    for (let node = 0; node < height; node++) places[node] = sums[node] / (degrees[node] || 1);
    for (let e = 0; e < rows.length; e++) sums[height + cols[e]] += places[rows[e]];
    for (let node = height; node < places.length; node++) places[node] = sums[node] / (degrees[node] || 1);
    kept *= shrinkage = normalise();
    // A slow direction would have outlasted this, unless the random start all but missed it.
    if (!(kept > (1e-3 * BOTTLENECK ** (2 * sweep)) / Math.sqrt(places.length))) return undefined;
  }
  if (shrinkage < BOTTLENECK ** 2) return undefined;
  const step = Math.ceil(rows.length / 20_000);
  const spans = Float64Array.from({ length: Math.floor(rows.length / step) }, (_, k) =>
    Math.abs(places[rows[k * step]] - places[height + cols[k * step]]),
  ).sort();
  return { places, reach: 1.3 * spans[Math.floor(0.995 * spans.length)] };
}
