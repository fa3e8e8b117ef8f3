import type { Hidden } from '../../solvers/problem/data';
import type { MaskEdit } from '../../solvers/problem/masks';
import type { Job } from '../jobs/job';
import type { Item, Mask } from '../project/project';

/** The oldest steps are forgotten once a mask's undo list holds more flips than this. */
const MOST_REMEMBERED = 64 << 20;

interface State {
  count: number;
  /** Changes whenever the mask does. */
  revision: number;
  /** Each step is the places that it flipped, so the same step undoes and redoes. */
  undo: Int32Array[];
  redo: Int32Array[];
}

/** Edits masks, with undo. Calls must take turns. */
export class MaskEditor {
  private readonly states = new WeakMap<Mask, State>();

  constructor(private readonly worker: () => Job) {}

  stateOf(mask: Mask): State {
    const state = this.states.get(mask) ?? { count: 0, revision: 0, undo: [], redo: [] };
    this.states.set(mask, state);
    return state;
  }

  /** What a run on the chosen mask hides, if anything, and the part of it to score against. */
  forRun(_item: Item, chosen: Mask): Promise<{ mask?: Mask; scored?: Hidden }> {
    const mask = this.stateOf(chosen).count > 0 ? chosen : undefined;
    return Promise.resolve({ mask, scored: mask?.role === 'test' ? mask.hidden : undefined });
  }

  /** Whether the dataset's masks no longer hide what a run's copy does. */
  hasChanged(item: Item, copy: Mask): boolean {
    return !item.masks.some(({ hidden }) => hidden === copy.hidden);
  }

  async recount(mask: Mask): Promise<void> {
    this.stateOf(mask).count = await this.worker().call('countHidden', mask.hidden);
  }

  async apply(item: Item, mask: Mask, edit: MaskEdit): Promise<void> {
    const flips = await this.worker().call('flipsFor', item.dataset.data, mask.hidden, edit);
    if (flips.length === 0) return;
    await this.flip(item, mask, flips);
    const state = this.stateOf(mask);
    state.redo = [];
    state.undo.push(flips);
    const remembered = (): number => state.undo.reduce((total, step) => total + step.length, 0);
    while (state.undo.length > 1 && remembered() > MOST_REMEMBERED) state.undo.shift();
  }

  async step(item: Item, mask: Mask, direction: 'undo' | 'redo'): Promise<void> {
    const state = this.stateOf(mask);
    const flips = state[direction].at(-1);
    if (!flips) return;
    await this.flip(item, mask, flips);
    state[direction].pop();
    state[direction === 'undo' ? 'redo' : 'undo'].push(flips);
  }

  private async flip(item: Item, mask: Mask, flips: Int32Array): Promise<void> {
    const inUse = item.runs.some((run) => run.mask?.hidden === mask.hidden);
    const flipped = await this.worker().call('flip', mask.hidden, flips, inUse);
    if (inUse) mask.hidden = flipped;
    await this.recount(mask);
    this.stateOf(mask).revision++;
  }
}
