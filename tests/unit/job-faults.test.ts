/** A stand-in worker fails in each way that a real one can. */
import { afterEach, expect, test, vi } from 'vitest';
import { RunQueue } from '../../src-main/jobs/run-queue';
import { dense, scratchFolder } from './support';

const file = scratchFolder();
const standIn = vi.hoisted(() => ({ path: undefined }));
vi.mock('../../src-main/built-file', async (original) => {
  const { builtFile } = await original();
  return { builtFile: (name) => standIn.path ?? builtFile(name) };
});
afterEach(() => vi.useRealTimers());

const settings = { method: 'column-mean', params: {}, scale: 'auto', seed: 0 };
const input = {
  data: dense([
    [1, 2],
    [3, null],
  ]),
  settings,
};

function submitTo(queue, script) {
  standIn.path = file(
    'worker.cjs',
    `require('node:worker_threads').parentPort.on('message', () => { ${script} });`,
  );
  const { outcome } = queue.submit(input);
  standIn.path = undefined;
  return outcome;
}

test.each([
  ['throws', 'throw new Error("A fault")', 'A fault'],
  ['exits', 'process.exit(1)', 'ended before it had finished'],
])('a worker that %s fails its own run and no other', async (_how, script, message) => {
  const queue = new RunQueue();
  const [failed, beside] = [submitTo(queue, script), queue.submit(input).outcome];
  await expect(failed).rejects.toThrow(message);
  expect((await beside).stop).toBe('converged');
});

test('a worker that hangs is ended, and the run behind it goes ahead', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const queue = new RunQueue();
  queue.oneAtATime = true;
  const [hung, behind] = [submitTo(queue, 'for (;;);'), queue.submit(input).outcome];
  vi.advanceTimersByTime(301_000);
  await expect(hung).rejects.toThrow('no sign of life for 5 minutes');
  expect((await behind).stop).toBe('converged');
});

test('a run that keeps stepping is never taken for hung', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const endless = { ...settings, method: 'halrtc', until: { tol: -1, maxIterations: Infinity } };
  let heard;
  const ticket = new RunQueue().submit({ ...input, settings: endless }, () => heard?.());
  for (let minutes = 0; minutes < 12; minutes += 4) {
    for (let reports = 0; reports < 2; reports++) await new Promise((resolve) => (heard = resolve));
    vi.advanceTimersByTime(240_000);
  }
  ticket.stop();
  expect((await ticket.outcome).stop).toBe('cancelled');
});

test('arrays that cannot be allocated fail the run with a plain sentence', async () => {
  const vast = {
    layout: 'sparse',
    kind: 'table',
    shape: [2, 2 ** 40],
    rows: Int32Array.of(0),
    cols: Int32Array.of(0),
  };
  const { outcome } = new RunQueue().submit({ data: { ...vast, values: Float64Array.of(1) }, settings });
  await expect(outcome).rejects.toThrow(/^[^.]*(memory|GiB)[^.]*\.$/);
});
