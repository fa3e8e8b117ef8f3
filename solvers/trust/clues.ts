/** What is seen of an entry, as the numbers that its error is learnt from. */
import type { Clues } from './scale-model';
import { depths, type Setting, type Sightings } from './setting';

/** Sizes enter by their logarithms, above a `small` one that no longer matters. */
export function cluesFrom(setting: Setting, seen: Sightings, small: number, grouped: boolean): Clues {
  const { shape, kind } = setting.problem;
  const { predicted, cols, lines } = seen;
  const { length } = predicted;
  const logOf = (sizes: Float32Array, least = small): Float32Array => {
    const logs = new Float32Array(length);
    for (let e = 0; e < length; e++) logs[e] = Math.log(sizes[e] + least);
    return logs;
  };
  const [above, below, unusual] = [0, 1, 2].map(() => new Float32Array(length));
  for (let e = 0; e < length; e++) {
    const level = Math.asinh(2 * predicted[e]);
    (level > 0 ? above : below)[e] = level;
    unusual[e] = Math.abs(predicted[e] - setting.baseline(cols[e]));
  }
  const measures = [
    above,
    below,
    below.map((level) => level * level),
    logOf(unusual, 0.5),
    ...(kind === 'picture' ? [] : seen.counts.map((counts) => logOf(counts, 1))),
    ...lines.flatMap(({ distance, rim, texture }) => [logOf(distance, 0), logOf(rim), logOf(texture)]),
    ...(lines.length > 1 ? [logOf(depths(seen), 0)] : []),
    ...[seen.roughness, seen.unexplained, ...seen.unrest].flatMap((sizes) => (sizes ? [logOf(sizes)] : [])),
  ];
  const groupings = shape.map((groups, axis) => ({ groups, indexes: seen.indexes[axis] })).reverse();
  return { measures, groupings: kind === 'picture' || !grouped ? [] : groupings };
}
