/**
 * Coverage and width of Auto's 90% intervals on real data, and what they and the verdict add to its time:
 * `LACUNA_DATA=FOLDER tsx tests/bench/trust/intervals.ts [--seed N] [--only NAME]`. The width is over that of the
 * narrowest constant interval that covers as many, which is chosen with the truth and clipped alike. A table's
 * widths are in column deviations.
 */
import { predictEntries } from '../../../solvers/problem/result';
import { Variants } from '../../../solvers/trust/variants';
import { FILES, hideSome } from './real-data';
import { auto, flags } from './support';

console.log('data'.padEnd(34), 'hidden coverage width  Auto s verdict intervals');
for (const name of Object.keys(FILES).filter((file) => new RegExp(flags.only).test(file))) {
  const { data, hidden } = await hideSome(name, +flags.seed);
  const { result, trust, seconds, trustSeconds } = auto(data, +flags.seed);
  const started = performance.now();
  const variants = new Variants({ data, result }, trust);
  const [lower, upper] = ['lower', 'upper'].map((type) => variants.values({ type, level: 0.9 }, hidden));
  const intervalSeconds = (performance.now() - started) / 1000;

  const predicted = predictEntries(result, hidden);
  const filled = Int32Array.from(predicted.keys()).filter((e) => !Number.isNaN(predicted[e]));
  const unit = (e) => variants.uncertainty.setting.unit(hidden.cols[e]) || 1;
  const mean = (valueOf) => filled.reduce((sum, e) => sum + valueOf(e), 0) / filled.length;
  const coverage = mean((e) => +(lower[e] <= hidden.values[e] && hidden.values[e] <= upper[e]));
  const misses = Float64Array.from(filled, (e) => Math.abs(predicted[e] - hidden.values[e]) / unit(e)).sort();
  const reach = misses[Math.ceil(coverage * misses.length) - 1];
  const { low = -Infinity, high = Infinity } = result.finishing;
  const constant = mean(
    (e) =>
      (Math.min(high, predicted[e] + reach * unit(e)) - Math.max(low, predicted[e] - reach * unit(e))) /
      unit(e),
  );
  const width = mean((e) => (upper[e] - lower[e]) / unit(e)) / constant;
  const solving = seconds - trustSeconds;
  const cells = [
    `${(100 * coverage).toFixed(1)}%`,
    width.toFixed(3),
    solving.toFixed(2),
    ...[trustSeconds, intervalSeconds].map((part) => `${((100 * part) / solving).toFixed(0)}%`),
  ];
  console.log(
    name.padEnd(32),
    String(filled.length).padStart(8),
    ...cells.map((cell) => cell.padStart(7)),
    trust.verdict.level,
  );
  if (flags.verbose) console.log(trust.verdict.reasons.slice(0, -1).join('\n'));
}
