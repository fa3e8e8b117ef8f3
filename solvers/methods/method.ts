/** The contract between a method and the driver. */
import type { Kind } from '../problem/data';
import type { Evidence } from '../problem/evidence';
import type { HoldOut } from '../problem/hold-out';
import type { Problem } from '../problem/problem';
import type { Model } from '../problem/result';
import type { RowPart } from '../problem/row-model';
import type { ScaleMode } from '../problem/scaling';
import type { Size } from './memory';
import type { Parameters, Params, ParamsOf } from './parameters';

/** A figure that one method has to report, such as its duality gap. */
export interface Fact {
  name: string;
  label: string;
  value: number;
}

export interface Summary {
  objective?: number;
  rank?: number;
  facts?: Fact[];
  /** Sentences on what to know before using the result. */
  warnings?: string[];
}

/** What a method can also say of its fit, for the run to use. */
export interface Findings extends Summary {
  exact?: Evidence['exact'];
  /** Whether it fills a row with nothing known from the rows about it. */
  bridgesRows?: boolean;
  rowModel?: RowPart[];
}

/** What a method yields after each iteration. */
export interface Step {
  /** How far from converged, by the method's own measure. The driver stops once it is within `tol`. */
  residual: number;
  /** Stands in for a `tol` that was left open. */
  enough?: number;
  objective?: number;
  /** The duality gap, or the method's running estimate of it, in the objective's units. */
  gap?: number;
  rank?: number;
  /** Part-way through a long iteration: a chance to stop, which is neither counted nor recorded. */
  interim?: boolean;
  /** The current fit, valid until the method is resumed. It may allocate, so call it inside `scoped`. */
  model: () => Model;
  /** What is too costly to work out at every step. It is asked for once, at the end. */
  summary?: () => Findings;
}

/** Endless for an iterative method; one that ends by itself has converged. */
export type Steps<Outcome = void> = Generator<Step, Outcome>;

/** Passes on each pause in some long work as an interim step. */
export function* meanwhile(work: Iterator<unknown>, model: Step['model']): Steps {
  while (!work.next().done) yield { residual: 1, interim: true, model };
}

/** A fit to part of the known entries, judged on the rest. */
export interface Trial {
  method: string;
  params: Params;
  /** Root mean square, in the units that the method saw. */
  error: number;
  rank?: number;
  /** For Auto's entrants, as against trials of their settings: what became of each. */
  fate?: Fate;
  /** Its share in the result. */
  weight?: number;
}

export const FATES = ['used', 'beaten', 'dropped'] as const;
/** One that was dropped has the error of the first round, which may be on fewer entries. */
export type Fate = (typeof FATES)[number];

export interface Context {
  seed: number;
  scale: ScaleMode;
  /** The run's one hold-out, so that all its trials can be compared. */
  holdOut: () => HoldOut;
  /** Auto may offer several smaller ones, for the methods that can use them. */
  folds?: HoldOut[];
  /** Whether tuning has had its share of the time limit. */
  isHurried?: () => boolean;
  /** The fit is wanted for filling new rows, so it must have a model of rows. */
  forNewRows?: boolean;
  trials: Trial[];
  /** Left by Auto. */
  evidence?: Evidence;
}

/** A method with nothing left to choose. */
export interface Plan {
  method: string;
  params: Params;
  /** Why Auto chose it. */
  reason?: string;
  solve: (problem: Problem) => Steps;
}

export type Family =
  | 'Automatic'
  | 'Convex, for matrices'
  | 'Factorised'
  | 'For tables'
  | 'Weighted and denoising'
  | 'For tensors and pictures'
  | 'Baselines';

export interface MethodInfo<Declared extends Parameters = Parameters> {
  id: string;
  name: string;
  family: Family;
  summary: string;
  citation?: string;
  accepts: readonly Kind[];
  /** Whether it can use a problem's weights. */
  weighted?: boolean;
  /** Whether a table's category columns inform its fit, and are filled. */
  categories?: boolean;
  parameters: Declared;
}

export interface Method extends MethodInfo {
  /** About how many bytes of the heap a run needs. */
  memory: (size: Size, params: Params) => number;
  /** Settles whatever `params` leaves open, yielding the steps of any trial fits. */
  plan: (problem: Problem, params: Params, context: Context) => Steps<Plan>;
}

type Chosen<Tuning> = Tuning extends Steps<infer Settled> ? Settled : Tuning;

interface Definition<
  Declared extends Parameters,
  Tuning extends Params | Steps<Params>,
> extends MethodInfo<Declared> {
  memory: (size: Size, params: ParamsOf<Declared>) => number;
  tune: (problem: Problem, params: ParamsOf<Declared>, context: Context) => Tuning;
  solve: (problem: Problem, params: Chosen<Tuning>, seed: number) => Steps;
}

export function defineMethod<const Declared extends Parameters, Tuning extends Params | Steps<Params>>({
  tune,
  solve,
  memory,
  ...info
}: Definition<Declared, Tuning>): Method {
  return {
    ...info,
    memory: (size, params) => memory(size, params as ParamsOf<Declared>),
    *plan(problem, given, context) {
      const tuning: Params | Steps<Params> = tune(problem, given as ParamsOf<Declared>, context);
      const params = Symbol.iterator in tuning ? yield* tuning : tuning;
      return {
        method: info.id,
        params,
        solve: (target) => solve(target, params as Chosen<Tuning>, context.seed),
      };
    },
  };
}
