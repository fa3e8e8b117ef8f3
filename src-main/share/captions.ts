import type { Run } from '../project/run';
import { cellText } from './table-text';

/** A run's scores, as they are printed under its picture. */
export function captionOf({ outcome }: Run): string | undefined {
  const scores = outcome?.scores;
  if (!scores) return undefined;
  const { psnr, ssim, rmse } = scores;
  if (psnr === undefined) return `RMSE ${cellText(rmse)}`;
  const decibels = Number.isFinite(psnr) ? psnr.toFixed(2) : '∞';
  return `PSNR ${decibels} dB${ssim === undefined ? '' : ` · SSIM ${ssim.toFixed(3)}`}`;
}
