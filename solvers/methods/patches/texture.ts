/** Filling a wide hole from its smaller self: the enlarged fill is blurred, so it borrows detail from known patches like it. */
import { allocate, allocateZeros, scoped } from '../../engine/engine';
import { type Canvas, enlarged } from './canvas';
import {
  boxAround,
  findGroups,
  fitted,
  patchOffsets,
  placeOf,
  pointOf,
  type Reference,
  referencesOver,
} from './groups';

/** For places in a hole: the corner of the known patch that a patch with its corner there resembles. */
export type Sources = Map<number, number>;

const PATCH = [1, 8, 8];
const STRIDE = [1, 4, 4];
const WIDE_SEARCH = [1, 96, 96];
const NEAR_SEARCH = [1, 16, 16];
/** The distance added for each pixel of a source that lies in a hole. */
const DOUBT = 4;

/** Finds sources for the holes, near twice those of the halved canvas if it has any. */
export function findSources(
  canvas: Canvas,
  holes: Int32Array,
  coarse?: { canvas: Canvas; sources: Sources },
): Sources {
  const { extent } = canvas;
  const grouping = fitted(
    { patch: PATCH, stride: STRIDE, search: coarse ? NEAR_SEARCH : WIDE_SEARCH, members: 2 },
    extent,
  );
  if (grouping.members < 2) return new Map();
  const references = referencesOver(holes, extent, grouping, 0).map(({ corner, box }): Reference => {
    const shift = coarse && coarseShift(corner, coarse.canvas, coarse.sources);
    return {
      corner,
      box: shift
        ? boxAround(
            corner.map((at, axis) => at + 2 * shift[axis]),
            extent,
            grouping,
          )
        : box,
    };
  });
  return scoped(() => {
    const offsets = patchOffsets(extent, grouping.patch);
    const doubts = allocateZeros(Float32Array, canvas.trust.length);
    for (const place of holes)
      for (const offset of offsets) if (offset <= place) doubts[place - offset] += DOUBT;
    const { places } = findGroups(canvas, references, grouping, offsets, doubts);
    return new Map(references.map((_, k) => [places[2 * k], places[2 * k + 1]]));
  });
}

function coarseShift(
  [frame, row, col]: number[],
  { extent }: Canvas,
  sources: Sources,
): number[] | undefined {
  const onGrid = (at: number, axis: number): number =>
    Math.max(0, Math.min(extent[axis] - PATCH[axis], STRIDE[axis] * Math.floor(at / 2 / STRIDE[axis])));
  const corner = [frame, onGrid(row, 1), onGrid(col, 2)];
  const source = sources.get(placeOf(extent, corner));
  return source === undefined ? undefined : pointOf(extent, source).map((at, axis) => at - corner[axis]);
}

/** Sets the holes to the halved canvas's fill. */
export function enlargeInto({ extent, x, trust }: Canvas, half: Canvas, holes: Int32Array): void {
  for (let first = 0; first < x.length; first += trust.length)
    for (const place of holes) x[first + place] = enlarged(half, extent, first + place);
}

/** Adds to the holes what their sources have beyond the halved canvas. */
export function borrowDetail(
  { extent, planes, x, trust }: Canvas,
  half: Canvas,
  holes: Int32Array,
  sources: Sources,
): void {
  const area = trust.length;
  scoped(() => {
    const patch = PATCH.map((side, axis) => Math.min(side, extent[axis]));
    const offsets = patchOffsets(extent, patch);
    const window = Array.from(offsets, (_, k) =>
      pointOf(patch, k).reduce(
        (weight, at, axis) => weight * Math.sin((Math.PI * (at + 0.5)) / patch[axis]) ** 2,
        1,
      ),
    );
    const sums = allocate(Float32Array, (planes + 2) * area);
    const [totals, squares] = [sums.subarray(planes * area), sums.subarray((planes + 1) * area)];
    for (let first = 0; first < sums.length; first += area)
      for (const place of holes) sums[first + place] = 0;
    for (const [corner, source] of sources) {
      offsets.forEach((offset, k) => {
        totals[corner + offset] += window[k];
        squares[corner + offset] += window[k] ** 2;
        for (let first = 0; first < x.length; first += area) {
          const from = first + source + offset;
          sums[first + corner + offset] += window[k] * (x[from] - enlarged(half, extent, from));
        }
      });
    }
    // Between averaging, which would fade unrelated details, and keeping their variance, which would double related ones.
    for (let first = 0; first < x.length; first += area) {
      for (const place of holes)
        x[first + place] += sums[first + place] / Math.sqrt(totals[place] * Math.sqrt(squares[place])) || 0;
    }
  });
}
