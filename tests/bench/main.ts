/** `npm run bench [-- PART [PATTERN]]`: every part, or one, or those of its rows that match. Use an idle machine. */
import { availableParallelism, cpus } from 'node:os';

const PARTS = {
  engine: () => import('./kernels'),
  scale: async (only) => (await import('./scale')).scale(only),
};

const [part, pattern = ''] = process.argv.slice(2);
if (part && !(part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of part ? [part] : Object.keys(PARTS)) await PARTS[name](new RegExp(pattern));
