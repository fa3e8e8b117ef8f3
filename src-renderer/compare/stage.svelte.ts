import type { Output } from '../../solvers/problem/result';
import type { RunView } from '../../src-main/api/runs';
import type { ItemView } from '../../src-main/api/views';

export type Mode = 'panes' | 'wipe' | 'error' | 'difference';

/** What a pane can show. */
export type Subject = RunView | 'original' | 'masked';

export const keyOf = (subject: Subject): string => (typeof subject === 'string' ? subject : subject.id);

/** How a dataset's results are being looked at. */
export class Stage {
  mode = $state<Mode>('panes');
  /** As the user chose it. */
  output = $state<Output>();
  /** True while the key for the original is held. */
  peeking = $state(false);
  /** Which of the two panes that are not runs are wanted, where there is room. */
  references = $state({ original: true, masked: true });
  /** The keys of the subjects that the user chose for the two sides of a wipe or a difference. */
  pairs = $state<Record<'wipe' | 'difference', (string | undefined)[]>>({ wipe: [], difference: [] });
  /** Where the wipe stands, in percent. */
  split = $state(50);
  /** How many times the scale of errors has been halved. */
  contrast = $state(0);
  /** Of the table. */
  sort = $state<{ key: string; reversed: boolean }>();

  constructor({ kind }: ItemView) {
    // A grid marks its hidden cells in every pane, and needs the room.
    this.references.masked = kind !== 'table' && kind !== 'ratings';
  }

  /** The end of the colour scale for errors of this typical size. */
  limitFor(typical: number | undefined): number {
    const size = typical && Number.isFinite(typical) ? typical : 1;
    return Number((Number((3 * size).toPrecision(1)) / 2 ** this.contrast).toPrecision(2));
  }
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from the map itself
const kept = new Map<string, Stage>();

/** It lasts from one visit of the view to the next. */
export function stageOf(item: ItemView): Stage {
  const stage = kept.get(item.id) ?? new Stage(item);
  kept.set(item.id, stage);
  return stage;
}
