import type { Numbers } from '../../../solvers/problem/data';
import type { Grid } from '../../../solvers/problem/result';
import type { NumberType } from '../binary';
import type { Look } from './pixels';

/** The data's axes are height, width, channel if there are several, and frame if there are several. */
export interface PictureSource extends Look {
  type: 'picture';
  /** Kept out of the fit, and put back on export. It has the data's axes, less the channel. */
  alpha?: Grid<Numbers>;
  /** The names of a video's frames, or of the pages of a file. */
  frames?: string[];
  /** What the file stores, if the data has had to take a wider type. */
  numberType?: NumberType;
}
