/** The charts of a finished result: predicted against true, residuals and singular values. */
import type { Pairs, Spectrum } from '../../solvers/compare/diagnosis';
import type { Point } from '../../solvers/problem/masks';
import { themeColour } from '../ui/theme';
import { type Line, lineOf, type Named, type Plot, plotOptions } from './chart-config';

type Sampled = Named & { value: Pairs };

const MOST_DOTS = 2400;
const BINS = 41;
/** The share of the residuals that the histogram spans. */
const SPANNED = 0.99;
/** Below this share of the largest, a singular value is rounding error. */
const NEGLIGIBLE = 1e-7;

function reference(label: string, data: Point[]): Line {
  const colour = themeColour('--muted');
  const style = { borderColor: colour, backgroundColor: colour, borderDash: [2, 3] };
  return { label, data, ...style, borderWidth: 1.25, pointRadius: 0 };
}

export function scatterPlot(samples: Sampled[], unit: string): Plot {
  const datasets = samples.map(({ value: { actual, predicted }, ...run }): Line => {
    const stride = Math.ceil((actual.length * samples.length) / MOST_DOTS);
    const dots = Array.from(actual, (x, k) => ({ x, y: predicted[k] }));
    const line = lineOf(
      run,
      dots.filter(({ y }, k) => k % stride === 0 && Number.isFinite(y)),
    );
    const backgroundColor = `color-mix(in srgb, ${line.borderColor as string} 55%, transparent)`;
    return {
      ...line,
      showLine: false,
      pointRadius: 1.5,
      pointBorderWidth: 0,
      pointBackgroundColor: backgroundColor,
    };
  });
  const xs = datasets.flatMap(({ data }) => data.map(({ x }) => x));
  const ends = xs.length > 0 ? [Math.min(...xs), Math.max(...xs)] : [];
  const xLabel = `True${unit}`;
  return {
    label: 'Predicted against true',
    xLabel,
    yLabel: 'Predicted',
    data: {
      datasets: [
        reference(
          'Exact',
          ends.map((x) => ({ x, y: x })),
        ),
        ...datasets,
      ],
    },
    options: plotOptions({ title: xLabel }, { title: 'Predicted' }),
  };
}

export function residualPlot(samples: Sampled[], unit: string): Plot {
  const residuals = samples.map(({ value: { actual, predicted } }) =>
    predicted.map((guess, k) => guess - actual[k]).filter(Number.isFinite),
  );
  const reaches = residuals.map(
    (values) =>
      values
        .map(Math.abs)
        .sort()
        .at(SPANNED * (values.length - 1)) ?? 0,
  );
  const reach = Math.max(...reaches, 0) || 1;
  const fewest = Math.min(...residuals.map(({ length }) => length));
  const half = Math.max(4, Math.min((BINS - 1) / 2, Math.round(Math.sqrt(fewest) / 2)));
  // Whole residuals need whole bins, or every few bins would hold one value more than their neighbours.
  const isWhole = residuals.every((values) => values.every(Number.isInteger));
  const width = isWhole ? 2 * Math.floor(reach / half / 2) + 1 : reach / half;
  const side = Math.ceil(reach / width);
  const datasets = samples.map((run, k) => {
    const bins = Array.from({ length: 2 * side + 1 }, (_, bin) => ({ x: (bin - side) * width, y: 0 }));
    for (const residual of residuals[k]) {
      const bin = Math.round(residual / width) + side;
      if (bin >= 0 && bin < bins.length) bins[bin].y += 100 / residuals[k].length;
    }
    return lineOf(run, residuals[k].length > 0 ? bins : []);
  });
  const xLabel = `Predicted − true${unit}`;
  return {
    label: 'Residuals',
    xLabel,
    yLabel: '% of entries',
    data: { datasets },
    options: plotOptions({ title: xLabel }, { title: '% of entries', min: 0 }),
  };
}

export function spectrumPlot(
  spectra: (Named & { value: Spectrum })[],
  truth: Spectrum | undefined,
  log: boolean,
): Plot {
  const pointsOf = ({ values }: Spectrum): Point[] =>
    Array.from(values, (y, k) => ({ x: k + 1, y })).filter(({ y }) => y > NEGLIGIBLE * values[0]);
  const datasets = spectra.map((run): Line => {
    const points = pointsOf(run.value);
    return { ...lineOf(run, points), pointRadius: points.length <= 40 ? 2 : 0 };
  });
  if (truth) datasets.unshift(reference('True values', pointsOf(truth)));
  const isLong = datasets.some(({ data }) => data.length > 100);
  return {
    label: 'Singular values',
    xLabel: 'Index',
    data: { datasets },
    options: plotOptions({ title: 'Index', log: isLong && log, min: 1, isWhole: true }, { log }),
  };
}
