/** Saves or opens a project of 500 MB through a job, as the window does, and prints the seconds that it took. */
import { sharedArray } from '../../solvers/shared-array';
import { withJob } from '../../src-main/jobs/job';
import { emptyProject } from '../../src-main/project/project';

const SHAPE = [500, 500, 250];
const [action, path] = process.argv.slice(2);
const call = ['openProject', path];
if (action === 'save') {
  const values = sharedArray(
    Float64Array,
    SHAPE.reduce((a, b) => a * b),
  );
  const hidden = sharedArray(Uint8Array, values.length);
  for (let place = 0; place < values.length; place++) values[place] = Math.sin(place);
  hidden.fill(1, 0, values.length / 10);
  const data = { layout: 'dense', kind: 'tensor', shape: SHAPE, values };
  const dataset = { name: 'large.npy', data, source: { type: 'array' }, notes: [] };
  const masks = [{ id: 'mask', name: 'Mask', role: 'test', hidden }];
  const items = [{ id: 'item', dataset, masks, activeMask: 'mask', runs: [] }];
  call.splice(0, 2, 'saveProject', path, { ...emptyProject(), items });
}
const started = performance.now();
await withJob((job) => job.call(...call));
console.log((performance.now() - started) / 1000);
