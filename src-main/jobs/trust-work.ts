/** The slow parts of the Trust view and of `lacuna check`. Progress is reported as a share from 0 to 1. */
import type { Data, Entries, Hidden, Positions } from '../../solvers/problem/data';
import type { Result } from '../../solvers/problem/result';
import { type LowRank, studyRank } from '../../solvers/trust/low-rank';
import {
  type Advance,
  asResult,
  centred,
  type MatrixView,
  matrixView,
} from '../../solvers/trust/matrix-view';
import type { Subject } from '../../solvers/trust/setting';
import { findStructure } from '../../solvers/trust/structure';
import { suggest } from '../../solvers/trust/suggestions';
import { breakTies, type TieBreak } from '../../solvers/trust/tie-break';
import type { Trust } from '../../solvers/trust/trust';
import { studyUniqueness, type Uniqueness } from '../../solvers/trust/uniqueness';
import { type Variant, Variants } from '../../solvers/trust/variants';
import type { Region } from '../display/region';
import type { Scene, Tile } from '../display/tile';
import {
  type EntryReading,
  type ErrorLayer,
  ErrorMaps,
  gapsTile,
  uniquenessTile,
} from '../display/trust-tile';

export interface Known {
  data: Data;
  hidden?: Hidden;
}

export interface Alternatives {
  found: Uniqueness;
  units: Float64Array;
  /** The best fit and the one least like it, if there is another. */
  pair: Result[];
}

function viewFor({ data, hidden }: Known, { isCentred }: LowRank['fit']): MatrixView {
  const view = matrixView(data, hidden);
  return isCentred ? centred(view) : view;
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function trustWork(advance: Advance) {
  let held: ErrorMaps | undefined;
  function maps(): ErrorMaps {
    if (!held) throw new Error('No run is held.');
    return held;
  }

  return {
    findStructure: ({ data, hidden }: Known) => findStructure(data, hidden),
    studyRank: ({ data, hidden }: Known, exact?: Result): LowRank =>
      studyRank(matrixView(data, hidden), advance, exact),

    studyUniqueness({ data, hidden }: Known, rank: number, fit: LowRank['fit']): Alternatives {
      const view = viewFor({ data, hidden }, fit);
      const found = studyUniqueness(view, rank, fit, advance);
      return { found, units: view.units, pair: found.fits.slice(0, 2).map((model) => asResult(view, model)) };
    },

    breakTies: (known: Known, found: Uniqueness, fit: LowRank['fit']): TieBreak =>
      breakTies(viewFor(known, fit), found, known.data.shape, advance),

    predictVariants(subject: Subject, trust: Trust, wanted: Variant[], pairs?: Positions): Float64Array[] {
      const variants = new Variants(subject, trust);
      return wanted.map((variant) => variants.values(variant, pairs));
    },

    gapsTile,
    uniquenessTile,

    /** Learns a run's errors, and keeps them in this worker for the tasks below. */
    holdRun(subject: Subject, trust: Trust): void {
      held = new ErrorMaps(new Variants(subject, trust));
    },
    errorTile: (scene: Scene, layer: ErrorLayer, region: Region): Tile => maps().tile(scene, layer, region),
    readErrors: (scene: Scene, level: number, region: Region): EntryReading[] =>
      maps().read(scene, level, region),
    suggest: (count: number): Entries => suggest(maps().variants.uncertainty, count),
  };
}
