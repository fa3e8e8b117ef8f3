/** Seconds for each analysis that is made on demand: `LACUNA_DATA=FOLDER tsx tests/bench/trust/analyses.ts [--only NAME]`. */
import { studyRank } from '../../../solvers/trust/low-rank';
import { centred, matrixView } from '../../../solvers/trust/matrix-view';
import { findStructure } from '../../../solvers/trust/structure';
import { studyUniqueness } from '../../../solvers/trust/uniqueness';
import { FILES, hideSome } from './real-data';
import { flags } from './support';

function timed(name, work) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const value = work();
  process.stdout.write(
    `  ${name} ${((performance.now() - started) / 1000).toFixed(1)} s (CPU ${(process.cpuUsage(used).user / 1e6).toFixed(1)})`,
  );
  return value;
}

for (const name of Object.keys(FILES).filter((file) => new RegExp(flags.only).test(file))) {
  const { data } = await hideSome(name, +flags.seed);
  process.stdout.write(name.padEnd(34));
  const { signs } = timed('gaps', () => findStructure(data));
  const view = matrixView(data);
  const { rank, fit, curve, spectrum, noiseFloor } = timed('rank', () => studyRank(view, () => {}));
  const { shares, starts, kept } = timed('uniqueness', () =>
    studyUniqueness(fit.isCentred ? centred(view) : view, rank, fit, () => {}),
  );
  console.log(`  rank ${rank}, ${(100 * shares.determined).toFixed(0)}% determined`);
  if (flags.verbose) {
    const errors = curve.map((point) => `${point.rank}: ${point.error.toPrecision(3)}`);
    console.log(
      JSON.stringify({
        signs,
        errors,
        aboveFloor: spectrum.filter((value) => value > noiseFloor).length,
        shares,
        starts,
        kept,
      }),
    );
  }
}
