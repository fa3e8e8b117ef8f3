/** Time and memory of whole processes, and tables of them. */
import { spawnSync } from 'node:child_process';
import { pbkdf2Sync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FOLDER } from './inputs';

const PEAK_ON_EXIT = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log('peak', process.resourceUsage().maxRSS));`;

export const scratchFile = (name) => join(FOLDER, name);

/** Runs Node with these arguments. A gigabyte is 1,000 megabytes of 10⁶ bytes. */
export function measureNode(...args) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PEAK_ON_EXIT, ...args], {
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(stderr.trim());
  return { seconds, megabytes: (1024 * Number(/^peak (\d+)/m.exec(stdout)[1])) / 1e6, stdout };
}

export const lacuna = (...args) => measureNode('dist/cli.js', ...args.map(String));

/** `lacuna complete`, with its report. */
export function complete(input, output, ...flags) {
  const path = scratchFile('report.json');
  const measured = lacuna('complete', input, '-o', scratchFile(output), '--report', path, ...flags);
  return { ...measured, report: JSON.parse(readFileSync(path, 'utf8')) };
}

export async function secondsFor(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** A fixed workload that owes nothing to Lacuna, to tell a slow program from a slow or busy machine. */
export async function referenceSeconds() {
  return secondsFor(() => pbkdf2Sync('', '', 2_000_000, 32, 'sha256'));
}

export const asSeconds = (seconds) => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;

/** Prints Markdown, a row at a time, and ends each with the reference workload's time just then. */
export function startTable(...headings) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  line([...headings, 'Reference']);
  line([...headings, ''].map(() => '---'));
  return async (...cells) => line([...cells, asSeconds(await referenceSeconds())]);
}
