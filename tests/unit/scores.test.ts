import { expect, test } from 'vitest';
import { NO_FINISHING } from '../../solvers/problem/finishing';
import { noScaling } from '../../solvers/problem/scaling';
import { scoreResult } from '../../solvers/problem/scores';
import { reference } from './support';

const picture = (shape, values) => ({ layout: 'dense', kind: 'picture', shape, values });
const resultOf = (shape, values) => ({
  model: { type: 'dense', shape, values: Float64Array.from(values) },
  scaling: noScaling(),
  finishing: NO_FINISHING,
});

test.each(reference('picture-scores').cases)('PSNR and SSIM are scikit-image’s: $name', (known) => {
  const { shape, peak } = known;
  const Samples = peak === 255 ? Uint8Array : Uint16Array;
  const hidden = Uint8Array.from(known.hidden);
  const scores = scoreResult(resultOf(shape, known.guess), {
    data: picture(shape, Samples.from(known.given)),
    hidden,
    truth: { data: picture(shape, Samples.from(known.truth)), scored: hidden },
  });
  for (const key of ['psnr', 'hiddenPsnr', 'ssim']) expect(scores[key]).toBeCloseTo(known[key], 8);
});

test('pixels under repair and blank guesses are not scored, and the blanks are counted', () => {
  const data = picture([2, 3], Uint8Array.of(10, 20, 30, 40, 50, 60));
  const scores = scoreResult(resultOf([2, 3], [0, 23, 200, NaN, 0, 0]), {
    data,
    hidden: Uint8Array.of(0, 1, 1, 1, 0, 0),
    truth: { data, scored: Uint8Array.of(0, 1, 0, 1, 0, 0) },
  });
  expect(scores).toMatchObject({ count: 1, blank: 1, rmse: 3, ssim: undefined });
  expect(scores.psnr).toBeCloseTo(10 * Math.log10(255 ** 2 / (9 / 6)));
});
