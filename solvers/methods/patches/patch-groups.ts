/**
 * Groups of similar patches are close to low rank even where the picture is not. Each pass gathers such groups,
 * takes each one's mean and covariance, and replaces the gaps in its members by their conditional means.
 * Small holes take larger patches. Wide ones are filled at half the size first.
 */
import { allocate, scopedSteps } from '../../engine/engine';
import type { Problem } from '../../problem/problem';
import type { Model } from '../../problem/result';
import { smoothFill } from '../baselines/biharmonic';
import { defineMethod, meanwhile, type Steps } from '../method';
import { nearDamage } from '../near-damage';
import { sizeAtOnce } from '../tiles';
import { type Canvas, canvasOf, GAP_TRUST, halved } from './canvas';
import { depthsIn, splitByDepth } from './depths';
import { type Pass, refine } from './refine';
import { borrowDetail, enlargeInto, findSources, type Sources } from './texture';

/** From this far from a known pixel, a gap is a hole; and from the second, a wide one. */
const HOLE_DEPTH = 5;
const WIDE_DEPTH = 12;
/** Further than any search reaches. */
const MARGIN = 100;
const FIRST_STRENGTH = 0.8;
const LAST_STRENGTH = 0.008;
/** Passes take these in turn. Different sizes err differently, so the last few passes are averaged. */
const SIZE_CHANGES = [2, -2, 0];
/** A hole's patches are this much larger. */
const HOLE_PATCHES = 1.5;
/** The first fill of a hole is a blur, which should hardly count in comparing patches. */
const HOLE_TRUST = 0.1;

interface Settings {
  patch: number;
  passes: number;
}

/** After a pass, the mean squared change; in between, nothing. */
type Progress<Outcome = void> = Generator<number | undefined, Outcome>;

export const patchGroups = defineMethod({
  id: 'patch-groups',
  name: 'Patch groups',
  family: 'For tensors and pictures',
  summary:
    'Fills each patch from others like it nearby, and wide holes from coarse to fine. The most accurate for photographs.',
  accepts: ['picture', 'tensor'],
  parameters: {
    patch: {
      type: 'integer',
      label: 'Patch size',
      unit: 'pixels',
      min: 4,
      max: 12,
      default: 8,
      help: 'Passes vary it a little, and holes take half as much again.',
    },
    passes: {
      type: 'integer',
      label: 'Passes',
      min: 1,
      max: 100,
      default: 9,
      help: 'More take longer and gain little.',
    },
  },
  memory(size) {
    const { entries, gaps } = sizeAtOnce(size);
    return 32 * entries + 16 * gaps;
  },
  tune: (_problem, params) => params,

  solve: (problem, settings) => nearDamage(problem, MARGIN, {}, (part) => steps(part, settings)),
});

function* steps(problem: Problem, settings: Settings): Steps {
  const { shape } = problem;
  const values = allocate(Float64Array, problem.values.length);
  const model = (): Model => ({ type: 'dense', shape, values });
  yield* meanwhile(scopedSteps(smoothFill(problem, values)), model);
  const { canvas, store } = canvasOf(problem, values);
  for (const change of complete(canvas, settings, false)) {
    if (change === undefined) yield { residual: 1, interim: true, model };
    else {
      store();
      yield { residual: Math.sqrt(change), objective: change, model };
    }
  }
}

/** Returns the sources of the holes' detail, if a larger canvas is to use them. */
function* complete(canvas: Canvas, settings: Settings, isHalf: boolean): Progress<Sources | undefined> {
  const { extent, trust, gaps } = canvas;
  const depths = depthsIn(extent, trust.length, gaps, WIDE_DEPTH);
  const { inside: wide, outside: narrow } = splitByDepth(canvas, depths, WIDE_DEPTH);
  if (wide.length === 0 || Math.min(extent[1], extent[2]) < 4 * WIDE_DEPTH) {
    yield* passes(canvas, gaps, depths, settings);
    return isHalf ? findSources(canvas, gaps) : undefined;
  }
  const sources = yield* scopedSteps(fillFromHalf(canvas, wide, settings));
  // The middle of a wide hole now counts as known, and its rim is left to join it to the picture.
  const settled = wide.filter((place) => depths[place] >= HOLE_DEPTH);
  for (const place of settled) trust[place] = 1;
  const left = Int32Array.from([...narrow, ...wide.filter((place) => depths[place] < HOLE_DEPTH)]).sort();
  yield* passes({ ...canvas, gaps: left }, left, depthsIn(extent, trust.length, left, WIDE_DEPTH), settings);
  for (const place of settled) trust[place] = GAP_TRUST;
  return sources;
}

function* fillFromHalf(canvas: Canvas, holes: Int32Array, settings: Settings): Progress<Sources> {
  const half = halved(canvas);
  const steps = complete(half, settings, true);
  let step = steps.next();
  for (; !step.done; step = steps.next()) yield;
  enlargeInto(canvas, half, holes);
  const sources = findSources(canvas, holes, step.value && { canvas: half, sources: step.value });
  borrowDetail(canvas, half, holes, sources);
  return sources;
}

function* passes(
  canvas: Canvas,
  gaps: Int32Array,
  depths: Uint16Array,
  { patch, passes: count }: Settings,
): Progress {
  const { x, trust, planes, extent } = canvas;
  const { inside, outside } = splitByDepth(canvas, depths, HOLE_DEPTH);
  for (const gap of inside) trust[gap] = HOLE_TRUST;
  const averaged = Math.ceil(count / 3);
  const sums = new Float32Array(planes * gaps.length);
  const placeOf = (k: number): number => Math.floor(k / gaps.length) * trust.length + gaps[k % gaps.length];
  for (let turn = 0; turn < count; turn++) {
    const strength =
      FIRST_STRENGTH * (LAST_STRENGTH / FIRST_STRENGTH) ** ((turn + Number(count === 1)) / (count - 1 || 2));
    const change = SIZE_CHANGES[turn % SIZE_CHANGES.length];
    let squares = 0;
    for (const pass of [
      forSpecks(outside, patch, change, extent[0], gaps.length / trust.length),
      forHoles(inside, patch, change),
    ]) {
      if (pass.gaps.length > 0) squares += yield* scopedSteps(refine(canvas, { ...pass, strength, turn }));
    }
    if (turn >= count - averaged) sums.forEach((sum, k) => (sums[k] = sum + x[placeOf(k)] / averaged));
    if (turn === count - 1) sums.forEach((mean, k) => (x[placeOf(k)] = mean));
    yield squares / (sums.length || 1);
  }
  for (const gap of inside) trust[gap] = GAP_TRUST;
}

type Layout = Omit<Pass, 'strength' | 'turn'>;

/** The smaller the patch, the further it looks. */
function searchFor(usual: number, change: number): number[] {
  const side = Math.max(32, usual - 8 * change);
  return [1, side, side];
}

/** Across several frames a patch is narrower, so that it holds about as many values. */
function forSpecks(gaps: Int32Array, size: number, change: number, frames: number, crowding: number): Layout {
  const depth = Math.min(frames, 4);
  const side = Math.max(2, Math.round((size + change) * (depth === 1 ? 1 : 0.66)));
  const stride = Math.min(5, side);
  // A far patch is worth finding only if enough is known to tell that it is alike.
  const search =
    depth < frames ? [5, 16, 16] : searchFor(crowding > 0.65 ? 48 : crowding > 0.35 ? 64 : 80, change);
  return {
    gaps,
    patch: [depth, side, side],
    stride: [depth, stride, stride],
    search,
    members: 40 + 5 * change,
    // Unless most is lost, estimating more members than this costs time and gains nothing.
    targets: crowding > 0.65 ? 24 : 12,
    stretch: 1.7,
  };
}

function forHoles(gaps: Int32Array, size: number, change: number): Layout {
  const side = Math.round(HOLE_PATCHES * size) + change;
  const stride = Math.min(6, side);
  return {
    gaps,
    patch: [1, side, side],
    stride: [1, stride, stride],
    search: searchFor(64, change),
    members: 80,
    targets: 10,
    stretch: 1.5,
  };
}
