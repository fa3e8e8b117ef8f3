/**
 * How often Auto's verdict is right: `tsx tests/bench/trust/verdicts.ts [--seed N] [--count 240] [--only FAMILY]`.
 * A completion is good if, in the gaps, its RMSE is at most half the baseline's and at most 5% of its values are
 * off by more than the baseline's RMSE. Every other completion is bad.
 */
import { problemOf } from './problems';
import { auto, dataOf, errorsOf, flags, rms } from './support';

const tally = new Map();
const totals = { good: [0, 0, 0], bad: [0, 0, 0] };
for (let index = 0; index < +(flags.count ?? 240); index++) {
  const problem = problemOf(+flags.seed, index);
  const name = `${problem.kind}, ${problem.family}`;
  if (!new RegExp(flags.only).test(name)) continue;
  const { result, trust } = auto(dataOf(problem.kind, problem.shape, problem.shown));
  const { errors, baseline } = errorsOf(problem, result);
  const [ratio, gross] = [
    rms(errors) / baseline,
    errors.filter((error) => Math.abs(error) > baseline).length / errors.length,
  ];
  const truth = ratio <= 0.5 && gross <= 0.05 ? 'good' : 'bad';
  const { level, reasons } = trust.verdict;
  const column = ['reliable', 'doubtful', 'unreliable'].indexOf(level);
  if (!tally.has(name)) tally.set(name, { good: [0, 0, 0], bad: [0, 0, 0] });
  for (const counts of [totals, tally.get(name)]) counts[truth][column]++;
  if (flags.verbose && (truth === 'good') !== (level === 'reliable')) {
    console.log(
      `${index} ${name}: ${truth} (${ratio.toFixed(2)}, ${gross.toFixed(3)}) but ${level}. ${reasons.slice(0, -1).join(' ')}`,
    );
  }
}

console.log(`${'Reliable / doubtful / unreliable'.padEnd(40)}${'good'.padEnd(14)}bad`);
for (const [name, { good, bad }] of [...[...tally].sort(), ['All', totals]]) {
  console.log(`${name.padEnd(40)}${good.join(' / ').padEnd(14)}${bad.join(' / ')}`);
}
for (const [truth, target] of [
  ['good', 'at least 90%'],
  ['bad', 'at most 2%'],
]) {
  const [called, all] = [totals[truth][0], totals[truth].reduce((a, b) => a + b)];
  console.log(
    `${called} of ${all} ${truth} completions called reliable: ${((100 * called) / all).toFixed(1)}% (${target})`,
  );
}
