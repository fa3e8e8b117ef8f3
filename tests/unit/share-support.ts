import { inputOf } from '../../src-main/project/run';
import { withJob } from '../../src-main/jobs/job';

// The same kernels as the command uses, so that results agree to the last bit.

export function maskOf({ data }, role, isHidden, id = role) {
  const hidden = Uint8Array.from(data.values, (value, place) =>
    Number(isHidden(place) && !Number.isNaN(value)),
  );
  return { id, name: id, role, hidden };
}

/** As a run has it when a test mask and a repair mask both apply. */
export function joined(test, repair) {
  return {
    ...test,
    hidden: test.hidden.map((mark, place) => mark | repair.hidden[place]),
    scored: test.hidden.map((mark, place) => mark & ~repair.hidden[place]),
  };
}

/** Each draft is a run's name, method, parameters and further fields. */
export function itemOf(dataset, masks, drafts, more = {}) {
  const item = { id: 'item', dataset, masks, activeMask: masks[0].id, runs: [], ...more };
  return withJob(
    async (job) => {
      for (const [
        colour,
        { name, method = 'als', params = {}, trust, stopped, ...fields },
      ] of drafts.entries()) {
        const settings = { method, params, scale: 'auto', seed: 3, trust };
        const run = { id: `run ${colour}`, name, colour, shown: true, version: '0.1.0', settings, ...fields };
        if (stopped) job.stop();
        item.runs.push({ ...run, outcome: await job.call('complete', inputOf(item, run), true) });
      }
      return item;
    },
    { threads: 1 },
  );
}

export function projectOf(...items) {
  return { items, studies: [], notes: '', view: { item: items[0].id, tab: 'compare' } };
}
