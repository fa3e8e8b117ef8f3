import type { Grid } from '../../../solvers/problem/result';

export interface PictureSource {
  type: 'picture';
  /** Kept out of the fit, and put back on export. */
  alpha?: Grid<Uint8Array | Uint16Array>;
}
