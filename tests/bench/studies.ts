/**
 * Runs each study at its defaults, on all cores: the time to its first result and to its end, and the table of rank
 * consistency against the reference. With JESTER set to jester-data-1.csv, the ratings protocol runs on that instead.
 */
import { STUDIES } from '../../solvers/studies/list';
import { withJob } from '../../src-main/jobs/job';
import { prepareStudy, withResults } from '../../src-main/studies/prepare';
import { reportOf, viewReport } from '../../src-main/studies/report';
import { StudyRun } from '../../src-main/studies/study-run';
import { RANK_TABLE } from '../reference/rank-table';

const { JESTER } = process.env;

async function measure(id) {
  const onJester = JESTER && id === 'ratings-protocol';
  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const { study, inputs, left } = await withJob(async (job) => {
    const reading = { missing: ['99'], roles: { '#1': 'ignored' } };
    const items = onJester ? [{ id: 'jester', dataset: await job.call('readDataset', JESTER, reading) }] : [];
    const uses = items.map((item) => ({ item: item.id, masks: [] }));
    return prepareStudy(job, { study: id, params: {}, seed: 0, uses }, items);
  });
  const drawn = (done) => JSON.stringify(viewReport({ ...study, done }, 720));
  const empty = drawn([]);
  let first;
  const run = new StudyRun(study.setup, inputs, left, () => {
    if (first === undefined && drawn(run.done) !== empty) first = seconds();
  });
  await run.ended;
  const end = seconds();
  const met = onJester ? end <= 300 : first <= 2 && end <= 60;
  console.log(
    `${id.padEnd(22)}first figure ${first.toFixed(2)} s, end ${end.toFixed(1)} s${met ? '' : '  MISSED'}`,
  );
  if (!met) process.exitCode = 1;
  return reportOf(withResults(study, run.done));
}

function checkRankTable({ exhibits }) {
  const expected = RANK_TABLE.flat();
  for (const [r, row] of exhibits.find(({ name }) => name === 'table').table.rows.entries()) {
    const shares = [2, 4, 6].map((column) => row[column].value);
    const met = shares.every((share, k) => Math.abs(share - expected[r][k]) <= 0.15);
    const pairs = shares.map((share, k) => `${share.toFixed(3)} (${expected[r][k].toFixed(2)})`);
    console.log(
      `  ‖Λ‖₂ ${row[0].text}, n ${String(row[1]).padEnd(8)}${pairs.join('  ')}${met ? '' : '  MISSED'}`,
    );
    if (!met) process.exitCode = 1;
  }
}

export async function studies(only) {
  for (const { id } of STUDIES.filter((study) => only.test(study.id))) {
    const report = await measure(id);
    if (id === 'rank-consistency') checkRankTable(report);
  }
}
