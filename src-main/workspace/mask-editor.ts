import type { Hidden } from '../../solvers/problem/data';
import type { Flips, MaskEdit, Scope } from '../../solvers/problem/masks';
import { lookOf } from '../display/look';
import type { Job } from '../jobs/job';
import type { Item, Mask } from '../project/project';
import type { UndoList } from './undo';

interface State {
  count: number;
  /** Of what it hides. */
  checksum: number;
  /** Changes whenever the mask does. */
  revision: number;
  /** It and the repair masks together, kept so that runs share one copy. */
  joined?: { stamp: string; mask: Mask };
}

/** Edits masks, and joins them for runs. Calls must take turns. */
export class MaskEditor {
  private readonly states = new WeakMap<Mask, State>();
  /** Arrays that a run has been given. An edit works on a copy of these. */
  private readonly lent = new WeakSet<Hidden>();

  constructor(
    private readonly worker: () => Job,
    private readonly undo: UndoList,
  ) {}

  stateOf(mask: Mask): State {
    const state = this.states.get(mask) ?? { count: 0, checksum: 0, revision: 0 };
    this.states.set(mask, state);
    return state;
  }

  /** The repair masks that apply whenever this mask is run on. */
  joining(item: Item, chosen: Mask): Mask[] {
    return item.masks.filter(
      (mask) => mask !== chosen && mask.role === 'repair' && !mask.apart && this.stateOf(mask).count > 0,
    );
  }

  /** What a run on the chosen mask hides, if anything, and the part of it to score against. */
  async forRun(item: Item, chosen: Mask): Promise<{ mask?: Mask; scored?: Hidden }> {
    const parts = this.partsOf(item, chosen);
    if (parts.length === 0) return {};
    const stamp = this.stampOf(parts);
    const joined = parts.length > 1 ? await this.join(parts) : parts[0];
    const mask = { ...joined, stamp };
    this.lent.add(mask.hidden);
    return { mask, scored: mask.role === 'test' ? (mask.scored ?? mask.hidden) : undefined };
  }

  /** Whether the dataset's masks no longer hide what a run's copy does. */
  hasChanged(item: Item, copy: Mask): boolean {
    return !item.masks.some(
      (mask) =>
        mask.hidden === copy.hidden ||
        [[mask], this.partsOf(item, mask)].some((parts) => this.stampOf(parts) === copy.stamp),
    );
  }

  async recount(mask: Mask): Promise<void> {
    Object.assign(this.stateOf(mask), await this.worker().call('summariseMask', mask.hidden));
  }

  async apply(item: Item, mask: Mask, edit: MaskEdit, where: Omit<Scope, 'colour'> = {}): Promise<void> {
    const scope = { ...where, colour: lookOf(item.dataset).paint === 'colour' };
    const flips = await this.worker().call('flipsFor', item.dataset.data, mask.hidden, edit, scope);
    if (flips.length === 0) return;
    const toggle = (): Promise<void> => this.flip(item, mask, flips);
    await toggle();
    this.undo.note('Edit mask', { undo: toggle, redo: toggle, bytes: flips.byteLength });
  }

  private partsOf(item: Item, chosen: Mask): Mask[] {
    return [...(this.stateOf(chosen).count > 0 ? [chosen] : []), ...this.joining(item, chosen)];
  }

  private stampOf(parts: Mask[]): string {
    const states = parts.map((mask) => this.stateOf(mask));
    return states
      .map(({ count, checksum }) => `${count}:${checksum}`)
      .sort()
      .join();
  }

  private async join([first, ...others]: Mask[]): Promise<Mask> {
    const state = this.stateOf(first);
    const name = [first, ...others].map((mask) => mask.name).join(' + ');
    const stamp = `${first.role} ${this.stampOf([first])} ${this.stampOf(others)}`;
    if (state.joined?.stamp !== stamp) {
      const { all, own } = await this.worker().call(
        'joinMasks',
        first.hidden,
        others.map(({ hidden }) => hidden),
      );
      // A bad value is no truth to score against, even where a test mask hides it too.
      const isTest = first.role === 'test' && own.includes(1);
      const mask: Mask = { id: first.id, name, role: isTest ? 'test' : 'repair', hidden: all };
      state.joined = { stamp, mask: isTest ? { ...mask, scored: own } : mask };
    }
    return { ...state.joined.mask, name };
  }

  private async flip(item: Item, mask: Mask, flips: Flips): Promise<void> {
    const inUse = this.lent.has(mask.hidden) || item.runs.some((run) => run.mask?.hidden === mask.hidden);
    const flipped = await this.worker().call('flip', mask.hidden, flips, inUse);
    if (inUse) mask.hidden = flipped;
    await this.recount(mask);
    this.stateOf(mask).revision++;
  }
}
