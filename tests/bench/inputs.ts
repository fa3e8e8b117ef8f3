/** Seeded inputs of any size. They are written once, to a folder among the system's temporary files. */
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { flip, flipsFor } from '../../solvers/problem/masks';
import { Random } from '../../solvers/random';
import { encodeNpy } from '../../src-main/formats/arrays/npy';
import { readDataset } from '../../src-main/formats/read';

/** BENCH_SEED gives other inputs of the same kinds. */
const SEED = Number(process.env.BENCH_SEED ?? 0);
export const FOLDER = join(tmpdir(), `lacuna-bench-${SEED}`);
mkdirSync(FOLDER, { recursive: true });

async function cached(name, write) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  await write(`${path}.part`, new Random(SEED, 'sample'));
  renameSync(`${path}.part`, path);
  return path;
}

function writeLines(path, header, count, linesAt) {
  const file = openSync(path, 'w');
  let text = `${header}\n`;
  for (let k = 0; k < count; k++) {
    text += linesAt(k);
    if (text.length < 1 << 16 && k < count - 1) continue;
    writeSync(file, text);
    text = '';
  }
  closeSync(file);
}

function normals(length, random) {
  const values = new Float32Array(length);
  random.fillNormal(values);
  return values;
}

/** An entry of the product of two factors, with a mean square of 1. */
function lowRank(rows, cols, rank, random) {
  const [left, right] = [rows, cols].map((length) => normals(length * rank, random));
  return (i, j) => {
    let sum = 0;
    for (let k = 0; k < rank; k++) sum += left[i * rank + k] * right[j * rank + k];
    return sum / Math.sqrt(rank);
  };
}

/** Correlated columns of different scales, every fourth one skewed, with noise and a fifth of the cells blank. */
export function table(rows, cols) {
  return cached(`table-${rows}x${cols}.csv`, (path, random) => {
    const signal = lowRank(rows, cols, Math.ceil(Math.sqrt(cols)), random);
    const cell = (i, j) => {
      if (random.uniform() < 0.2) return '';
      const value = signal(i, j) + 0.3 * random.normal();
      return Math.round(100 * (1 + (j % 7)) * (j % 4 === 3 ? Math.exp(value / 2) : value)) / 100;
    };
    const header = Array.from({ length: cols }, (_, j) => `v${j + 1}`);
    writeLines(path, header, rows, (i) => `${header.map((_, j) => cell(i, j))}\n`);
  });
}

/** About `count` stars from 1 to 5. As in real sets, a few users and items have many times the usual number. */
export function ratings(count) {
  const [users, items] = [Math.ceil(count / 140), Math.max(300, Math.ceil(3 * Math.sqrt(count)))];
  return cached(`ratings-${count}.csv`, (path, random) => {
    const taste = lowRank(users, items, 8, random);
    const [mood, quality] = [users, items].map((length) => normals(length, random));
    const rater = new Int32Array(items).fill(-1);
    writeLines(path, 'user,item,rating', users, (user) => {
      let lines = '';
      for (let left = Math.min(items / 2, 140 * Math.exp(random.normal() - 0.5)); left > 0.5;) {
        const item = Math.floor(items * random.uniform() ** 3);
        if (rater[item] === user) continue;
        rater[item] = user;
        left--;
        const liking = 0.4 * (mood[user] + quality[item]) + 0.6 * taste(user, item) + 0.7 * random.normal();
        lines += `${user + 1},${item + 1},${Math.max(1, Math.min(5, Math.round(3.5 + liking)))}\n`;
      }
      return lines;
    });
  });
}

/** Triplets of a square matrix of rank 10, and others of its entries as the truth. */
export function exactMatrix(size, share) {
  const write = (isTruth) => (path, random) => {
    const entry = lowRank(size, size, 10, random);
    writeLines(path, 'row,col,value', size, (i) => {
      let lines = '';
      for (let j = 0; j < size; j++) {
        const draw = random.uniform();
        if (isTruth ? draw > 1 - 1e5 / size ** 2 : draw < share)
          lines += `${i + 1},${j + 1},${entry(i, j)}\n`;
      }
      return lines;
    });
  };
  return Promise.all(
    ['known', 'truth'].map((part, k) => cached(`exact-${size}-${share}-${part}.csv`, write(k === 1))),
  );
}

/** Pairs of ids that any of the triplets above can be asked for. */
export function pairs() {
  return cached('pairs.csv', (path) =>
    writeLines(path, 'row,col', 10_000, (k) => `${1 + (k % 50)},${1 + Math.floor(k / 50)}\n`),
  );
}

function writePng(path, width, height, data) {
  const channels = data.length / (width * height);
  writeFileSync(path, encode({ width, height, data, channels }, { zlib: { level: 1 } }));
}

/** The example of a cat, mirrored to fill the frame, with grain so that no two patches are the same. */
export function photo(width, height) {
  return cached(`photo-${width}x${height}.png`, async (path, random) => {
    const { shape, values } = (await readDataset('assets/examples/cat.png')).data;
    const mirrored = (index, length) => Math.abs(((index + length - 1) % (2 * length - 2)) - length + 1);
    const data = new Uint8ClampedArray(3 * width * height);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const from = 3 * (mirrored(y, shape[0]) * shape[1] + mirrored(x, shape[1]));
        const grain = 4 * (random.uniform() - 0.5);
        for (let c = 0; c < 3; c++) data[at++] = values[from + c] + grain;
      }
    }
    writePng(path, width, height, data);
  });
}

/** A mask of scratches over 2% of a picture, which are wider on a larger one. */
export function scratches(width, height) {
  return cached(`scratches-${width}x${height}.png`, (path) => {
    const hidden = new Uint8Array(width * height);
    const data = { layout: 'dense', kind: 'picture', shape: [height, width], values: hidden };
    const edit = { type: 'scratches', share: 0.02, size: Math.max(2, Math.round(width / 1000)), seed: SEED };
    const mask = flip(hidden, flipsFor(data, hidden, edit));
    writePng(
      path,
      width,
      height,
      mask.map((flag) => 255 * flag),
    );
  });
}

/** Like a hyperspectral scene: a few materials with smooth spectra, in patches with edges, and 80% missing. */
export function tensor(height, width, depth) {
  return cached(`tensor-${height}x${width}x${depth}.npy`, async (path, random) => {
    const { shape, values: cat } = (await readDataset('assets/examples/cat.png')).data;
    const waves = Array.from({ length: 6 }, () => [3 + 12 * random.uniform(), 7 * random.uniform()]);
    const spectra = waves.map(([pace, phase]) =>
      Float32Array.from({ length: depth }, (_, k) => 1 + Math.sin((pace * k) / depth + phase)),
    );
    const values = new Float32Array(height * width * depth);
    for (let pixel = 0; pixel < height * width; pixel++) {
      const [y, x] = [Math.floor(pixel / width), pixel % width];
      const shares = spectra.map(
        (_, m) => cat[3 * (((y + 7 * m) % shape[0]) * shape[1] + ((x + 35 * m) % shape[1])) + (m % 3)],
      );
      for (let k = 0; k < depth; k++) {
        values[pixel * depth + k] =
          random.uniform() < 0.8
            ? NaN
            : shares.reduce((sum, share, m) => sum + share * spectra[m][k], 5 * random.normal());
      }
    }
    writeFileSync(path, encodeNpy({ shape: [height, width, depth], values }));
  });
}
