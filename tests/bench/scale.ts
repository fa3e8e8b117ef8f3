/** Large jobs from file to file, against their targets of time and peak memory. */
import { statSync } from 'node:fs';
import * as inputs from './inputs';
import { asSeconds, complete, measureNode, scratchFile, startTable } from './measure';

const set = (params) => Object.entries(params).flatMap(([name, value]) => ['--set', `${name}=${value}`]);

async function als(count) {
  const flags = ['--method', 'als', ...set({ rank: 20, lambda: 15 }), '--predict', await inputs.pairs()];
  return complete(await inputs.ratings(count), 'out.csv', ...flags);
}

async function svt() {
  const [size, share] = [10_000, 0.012];
  const [known, truth] = await inputs.exactMatrix(size, share);
  const params = set({ tau: (5 * size) / Math.sqrt(10), step: 1.2 / share, tol: 1e-4 });
  const files = ['--truth', truth, '--predict', await inputs.pairs()];
  const measured = complete(known, 'out.csv', '--method', 'svt', '--scale', 'none', ...params, ...files);
  if (!(measured.report.scores.relativeError <= 2e-4)) throw new Error('SVT did not come within 2e-4.');
  return measured;
}

/** In a process of its own, whose memory is all the project's. */
function project(action) {
  const path = scratchFile('large.lacuna');
  const { stdout, megabytes } = measureNode('--import', 'tsx', 'tests/bench/large-project.ts', action, path);
  return { seconds: parseFloat(stdout), megabytes, most: (2 * statSync(path).size) / 1e6 };
}

let tenMillion;

/** A name to ask for it by, a description, seconds, megabytes, and the job. */
const JOBS = [
  [
    'small',
    'A 100 × 20 CSV, Auto with its verdict',
    0.5,
    150,
    async () => {
      const path = await inputs.table(100, 20);
      return Array.from({ length: 5 }, () => complete(path, 'out.csv')).sort(
        (a, b) => a.seconds - b.seconds,
      )[2];
    },
  ],
  ['10m', '10 million ratings, `als` at rank 20', 20, 1000, async () => (tenMillion = await als(1e7))],
  [
    '100m',
    '100 million ratings, the same',
    0,
    4000,
    async () => ({ longest: 12 * (tenMillion ?? (await als(1e7))).seconds, ...(await als(1e8)) }),
  ],
  ['svt', '10,000 × 10,000, rank 10, 1.2% known, `svt` to 2e-4', 15, 500, svt],
  [
    'table',
    'A 350,000 × 250 table, 20% missing, Auto',
    120,
    4000,
    async () => complete(await inputs.table(350_000, 250), 'out.csv'),
  ],
  [
    'photo',
    'A 20-megapixel photo with 2% scratched, Auto',
    30,
    1500,
    async () =>
      complete(await inputs.photo(5472, 3648), 'out.png', '--mask', await inputs.scratches(5472, 3648)),
  ],
  [
    'tensor',
    'A 256 × 256 × 200 tensor, 80% missing, Auto',
    120,
    2000,
    async () => complete(await inputs.tensor(256, 256, 200), 'out.npy'),
  ],
  ['project', 'Save a 500 MB project', 5, 0, () => project('save')],
  ['project', 'Open it', 5, 0, () => project('open')],
];

export async function scale(only) {
  const addRow = startTable('Job', 'Time', 'Target', 'Peak memory', 'Target', 'Met');
  for (const [name, description, targetSeconds, targetMegabytes, job] of JOBS) {
    if (!only.test(name)) continue;
    const { seconds, megabytes, longest = targetSeconds, most = targetMegabytes } = await job();
    const missed = [seconds > longest && 'time', megabytes > most && 'memory'].filter(Boolean);
    const [used, allowed] = [megabytes, most].map((size) => `${Math.round(size).toLocaleString('en')} MB`);
    const met = missed.length > 0 ? `Not ${missed.join(' or ')}` : 'Yes';
    await addRow(description, asSeconds(seconds), asSeconds(longest), used, allowed, met);
  }
}
