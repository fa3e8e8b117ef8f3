/**
 * Whether revealing the 50 suggested entries helps more than revealing 50 random ones:
 * `tsx tests/bench/trust/suggestions.ts [--seed N] [--count 80]`. Auto is run again after each, and scored on all
 * the first gaps. Problems that were already solved exactly have nothing to gain and are left out.
 */
import { Random } from '../../../solvers/random';
import { suggest } from '../../../solvers/trust/suggestions';
import { Uncertainty } from '../../../solvers/trust/uncertainty';
import { problemOf } from './problems';
import { auto, dataOf, errorsOf, flags } from './support';

const REVEALED = 50;
const tally = {};
for (let index = 0; index < +(flags.count ?? 80); index++) {
  const problem = problemOf(+flags.seed, index);
  const { kind, family, shape, truth, shown } = problem;
  if (!new RegExp(flags.only).test(`${kind}, ${family}`)) continue;
  const data = dataOf(kind, shape, shown);
  const { result, trust } = auto(data);
  if (trust.exact && trust.verdict.level === 'reliable') continue;

  const unit = kind === 'picture' ? shape[2] : 1;
  const squaresAfter = (cells) => {
    const more = shown.slice();
    for (const cell of cells) more.set(truth.subarray(cell * unit, (cell + 1) * unit), cell * unit);
    const { errors } = errorsOf({ ...problem, shown: more }, auto(dataOf(kind, shape, more)).result);
    return errors.reduce((sum, error) => sum + error * error, 0);
  };
  const { rows, cols } = suggest(new Uncertainty({ data, result }, trust), REVEALED);
  const gaps = Int32Array.from({ length: truth.length / unit }, (_, cell) => cell).filter((cell) =>
    Number.isNaN(shown[cell * unit]),
  );
  new Random(index, 'sample').shuffle(gaps);
  const suggested = squaresAfter(rows.map((row, e) => ((row * truth.length) / shape[0] + cols[e]) / unit));
  const random = squaresAfter(gaps.subarray(0, REVEALED));
  if (flags.verbose) console.log(`${index} ${kind}, ${family}: ${Math.sqrt(suggested / random).toFixed(4)}`);
  for (const name of [kind, problem.recoverable ? 'recoverable' : 'unrecoverable', 'all'])
    (tally[name] ??= []).push(Math.sqrt(suggested / random));
}
for (const [name, ratios] of Object.entries(tally).sort()) {
  const wins = ratios.filter((ratio) => ratio < 1).length;
  const median = ratios.sort((a, b) => a - b)[ratios.length >> 1];
  console.log(
    `${name.padEnd(14)} better in ${wins} of ${ratios.length} (${((100 * wins) / ratios.length).toFixed(0)}%); median RMSE ratio ${median.toFixed(3)}`,
  );
}
