import { entryCount } from '../../solvers/problem/data';
import type { Dataset } from '../formats/dataset';

/** How a dataset is drawn. */
export interface Look {
  paint: 'heat' | 'grey' | 'colour';
  /** The lengths of the axes after the second, colour apart. */
  slices: number[];
  isVideo: boolean;
}

export function lookOf({ data: { shape }, source }: Dataset): Look {
  const further = shape.slice(2);
  if (source.type !== 'picture') return { paint: 'heat', slices: further, isVideo: false };
  const isVideo = source.frames !== undefined;
  const colour = further[0] === 3 && further.length === (isVideo ? 2 : 1);
  const slices = further.slice(colour ? 1 : 0);
  return { paint: colour ? 'colour' : 'grey', slices: entryCount(slices) > 1 ? slices : [], isVideo };
}
