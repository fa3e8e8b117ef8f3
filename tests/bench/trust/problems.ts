/** Small seeded problems of all four kinds, with their truth. Half the families are meant to be recoverable. */
import { fileURLToPath } from 'node:url';
import { Random } from '../../../solvers/random';
import { readDataset } from '../../../src-main/formats/read';

const example = (name) => fileURLToPath(new URL(`../../../assets/examples/${name}`, import.meta.url));
const photograph = (await readDataset(example('cat.png'))).data;

class Maker {
  constructor(kind, seed) {
    this.kind = kind;
    this.random = new Random(seed, 'mask');
    const side = (low, high) => this.whole(low, high);
    this.shape = {
      table: () => [side(100, 400), side(8, 24)],
      ratings: () => [side(80, 160), side(60, 120)],
      picture: () => [side(64, 96), side(64, 96), 3],
      tensor: () => [side(14, 26), side(14, 26), side(10, 20)],
    }[kind]();
  }

  between = (low, high) => low + (high - low) * this.random.uniform();
  whole = (low, high) => Math.floor(this.between(low, high + 1));
  normal = () => this.random.normal();

  /** One value for each entry, from its indexes. */
  each(valueAt) {
    const [height, width, depth = 1] = this.shape;
    return Float64Array.from({ length: height * width * depth }, (_, place) =>
      valueAt(Math.floor(place / depth / width), Math.floor(place / depth) % width, place % depth),
    );
  }

  /** A sum of outer products of unit variance, plus noise. `vector` makes one factor. */
  lowRank(weights, noise, vector = (length) => Array.from({ length }, this.normal)) {
    const terms = weights.map((weight) => ({ weight, factors: this.shape.map(vector) }));
    const signal = this.each((i, j, k) =>
      terms.reduce((sum, { weight, factors: [a, b, c] }) => sum + weight * a[i] * b[j] * (c?.[k] ?? 1), 0),
    );
    const size = Math.sqrt(signal.reduce((sum, value) => sum + value * value, 0) / signal.length);
    return signal.map((value) => value / size + noise * this.normal());
  }

  easy(noise = this.between(0.02, 0.2)) {
    return this.lowRank(Array(this.whole(2, this.kind === 'table' ? 3 : 4)).fill(1), noise);
  }

  waves = (length) => {
    const [cycles, phase] = [this.between(0.3, 1.5), this.between(0, 7)];
    return Array.from({ length }, (_, k) => Math.sin((2 * Math.PI * cycles * k) / length + phase));
  };

  crop() {
    const [tall, wide] = photograph.shape;
    const step = this.whole(1, Math.floor(tall / this.shape[0]));
    const [top, left] = [tall, wide].map((side, axis) => this.whole(0, side - step * this.shape[axis]));
    return this.each((i, j, k) => photograph.values[((top + step * i) * wide + left + step * j) * 3 + k]);
  }

  /** Blurred noise, with grains about this many pixels wide. */
  texture(grain) {
    const waves = Array.from({ length: 300 }, () => [
      this.normal() / grain,
      this.normal() / grain,
      this.between(0, 7),
    ]);
    let level;
    return this.each((i, j, k) => {
      if (k === 0) level = waves.reduce((sum, [a, b, phase]) => sum + Math.cos(a * i + b * j + phase), 0);
      return 128 + 3 * level + 10 * k;
    });
  }

  /** Whether each entry is a gap. A picture loses whole pixels. */
  gaps(isGap) {
    let last;
    return this.each((i, j, k) => (last = this.kind === 'picture' && k > 0 ? last : Number(isGap(i, j, k))));
  }

  scattered(low, high, also = () => false) {
    const share = this.between(low, high);
    return this.gaps((i, j, k) => this.random.uniform() < share || also(i, j, k));
  }

  usual(also) {
    return this.scattered(
      ...{ table: [0.05, 0.25], ratings: [0.5, 0.75], tensor: [0.3, 0.7] }[this.kind],
      also,
    );
  }

  holes(count, size) {
    const corners = Array.from({ length: count }, () =>
      [0, 1].map((axis) => this.whole(2, this.shape[axis] - size - 2)),
    );
    return this.gaps((i, j) =>
      corners.some(([top, left]) => i >= top && i < top + size && j >= left && j < left + size),
    );
  }

  /** Two blocks on the diagonal, with `shared` rows in common. */
  blocks(shared) {
    const [rows, cols] = this.shape.map((length) => length * this.between(0.35, 0.65));
    return this.scattered(0.05, 0.3, (i, j) => i >= shared && i < rows !== j < cols);
  }

  /** Rows that keep each entry with this chance. */
  starved(kept) {
    const share = this.between(0.15, 0.4);
    const isStarved = Array.from(
      { length: this.shape[0] },
      (_, i) => i === 1 || this.random.uniform() < share,
    );
    return this.usual((i) => isStarved[i] && this.random.uniform() >= kept);
  }

  /** Each component lives on a few rows and columns. */
  spiky() {
    const few = (length) => {
      const heavy = [0, 1].map(() => this.whole(0, length - 1));
      return Array.from({ length }, (_, k) => this.normal() * (heavy.includes(k) ? 1 : 0.02));
    };
    return this.lowRank(Array(this.whole(3, 6)).fill(1), 0.01, few);
  }
}

const SHARED_GOOD = {
  exact: (m) => [m.easy(0), m.usual()],
  'low noise': (m) => [m.easy(), m.usual()],
  'fading spectrum': (m) => [m.lowRank([1, 0.5, 0.25, 0.12, 0.06, 0.03], 0.03), m.usual()],
};
const SHARED_BAD = {
  noise: (m) => [m.easy(m.between(1, 4)), m.usual()],
  'full rank': (m) => [
    m.lowRank(
      Array.from({ length: 80 }, (_, k) => (k + 1) ** -0.3),
      0,
    ),
    m.usual(),
  ],
  'too few entries': (m) => [
    m.easy(),
    m.scattered(...{ table: [0.8, 0.9], ratings: [0.96, 0.98], tensor: [0.98, 0.99] }[m.kind]),
  ],
  'disconnected blocks': (m) => [m.easy(m.whole(0, 1) * 0.1), m.blocks(m.whole(0, 1))],
  'high coherence': (m) => [m.spiky(), m.usual()],
  'missing rows': (m) => [m.easy(m.whole(0, 1) * 0.1), m.starved(m.whole(0, 1) * 0.02)],
};

/** For each kind, the families that are meant to be recoverable and those that are not. */
const FAMILIES = {
  table: [
    {
      ...SHARED_GOOD,
      clusters(m) {
        const centres = Array.from({ length: m.whole(3, 5) }, () =>
          Array.from({ length: m.shape[1] }, m.normal),
        );
        return [m.each((i, j) => centres[i % centres.length][j] + 0.15 * m.normal()), m.usual()];
      },
    },
    SHARED_BAD,
  ],
  ratings: [
    {
      ...SHARED_GOOD,
      'uneven rows'(m) {
        const shares = Array.from({ length: m.shape[0] }, () => m.between(0.2, 0.8));
        return [m.easy(), m.gaps((i) => m.random.uniform() < shares[i])];
      },
    },
    SHARED_BAD,
  ],
  picture: [
    {
      'lost pixels': (m) => [m.crop(), m.scattered(0.2, 0.7)],
      'small holes': (m) => [m.crop(), m.holes(40, m.whole(2, 4))],
      scratches(m) {
        const [period, slope] = [m.whole(9, 17), m.between(-1, 1)];
        return [m.crop(), m.gaps((i, j) => (1000 + i + slope * j) % period < 1.5)];
      },
      'coarse texture': (m) => [m.texture(m.between(4, 8)), m.scattered(0.3, 0.8)],
    },
    {
      noise: (m) => [m.crop().map((value) => value / 2 + 60 + 30 * m.normal()), m.scattered(0.2, 0.7)],
      'too few entries': (m) => [m.texture(m.between(1, 2)), m.scattered(0.95, 0.98)],
      'big holes in texture': (m) => [m.texture(m.between(1, 3)), m.holes(m.whole(1, 2), m.whole(20, 30))],
      'big hole in a photograph': (m) => [m.crop(), m.holes(1, m.whole(40, 56))],
      'missing rows'(m) {
        const top = m.whole(5, 30);
        return [m.texture(m.between(1, 3)), m.scattered(0, 0.2, (i) => i >= top && i < top + 24)];
      },
    },
  ],
  tensor: [
    {
      ...SHARED_GOOD,
      smooth: (m) => [m.lowRank([1, 1, 1, 1, 1], 0.05, m.waves), m.scattered(0.5, 0.85)],
      'lost fibres'(m) {
        const isLost = Array.from({ length: m.shape[0] * m.shape[1] }, () => m.random.uniform() < 0.25);
        return [m.easy(), m.gaps((i, j) => isLost[i * m.shape[1] + j])];
      },
    },
    SHARED_BAD,
  ],
};

/** Problem number `index` of a seed: the kinds take turns, and so do recoverable families and the others. */
export function problemOf(seed, index, recoverable = Math.floor(index / 4) % 2 === 0) {
  const kind = Object.keys(FAMILIES)[index % 4];
  const families = Object.entries(FAMILIES[kind][recoverable ? 0 : 1]);
  const [family, make] = families[Math.floor(index / 8) % families.length];
  const maker = new Maker(kind, 10_000 * seed + index);
  const [values, gaps] = make(maker);
  const { shape } = maker;
  const columns = Array.from({ length: shape[1] }, () => [10 ** maker.between(-1, 3), 3 * maker.normal()]);
  const truth = values.map((value, place) => {
    if (kind === 'picture') return Math.round(Math.min(255, Math.max(0, value)));
    const [scale, offset] = columns[place % shape[1]];
    return kind === 'table' ? scale * (value + offset) : value;
  });
  return {
    kind,
    family,
    recoverable,
    shape,
    truth,
    shown: truth.map((value, place) => (gaps[place] ? NaN : value)),
  };
}
