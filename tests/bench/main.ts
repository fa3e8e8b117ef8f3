/** `npm run bench [-- PART [PATTERN]]`: every part, or one, or those of its rows that match. Use an idle machine. */
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { hasDisplay } from '../../scripts/system-packages.js';

if (!hasDisplay) {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const screen = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24'];
  process.exit(spawnSync('xvfb-run', [...screen, ...again], { stdio: 'inherit' }).status ?? 1);
}

const from = (file, name) => async (only) => (await import(file))[name](only);

const PARTS = {
  engine: () => import('./kernels'),
  scale: from('./scale', 'scale'),
  window: from('./window', 'responses'),
  overhead: from('./surfaces', 'overhead'),
  methods: from('./surfaces', 'methods'),
  formats: from('./surfaces', 'formats'),
  reports: from('./surfaces', 'reports'),
  views: from('./surfaces', 'views'),
  exports: () => import('./share'),
  studies: from('./studies', 'studies'),
};

const [part, pattern = ''] = process.argv.slice(2);
if (part && !(part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of part ? [part] : Object.keys(PARTS)) await PARTS[name](new RegExp(pattern));
