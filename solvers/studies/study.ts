/**
 * The contract of a study. It declares parameters, cuts its work into units, and reports on whichever units are done.
 * A unit is a function of plain arguments, seed included. So units can run in any order on any core, and one that has
 * been done is never done again: that is all there is to resuming, or to adding repeats.
 */
import type { Figure, Table } from '../figure';
import type { Data, Hidden, Kind } from '../problem/data';
import { type Given, resolveValues, type StudyParameters, type ValuesOf } from './parameters';
import type { Recipe } from './recipe';

export interface Source {
  name: string;
  data: Data;
  /** What repair masks cover. It is neither shown to a method nor scored. */
  unusable?: Hidden;
  masks: { name: string; hidden: Hidden }[];
}

/** What the units work on. A report never needs it, so it outlives the data. */
export interface Inputs {
  sources: Source[];
  text?: string;
}

export interface SourceInfo {
  name: string;
  kind: Kind;
  masks: string[];
}

export interface Setup {
  study: string;
  params: Given;
  seed: number;
  sources: SourceInfo[];
}

/** What a unit finds: numbers, the bytes of pictures, and text in the field `words` alone. */
export type Measured = Readonly<Record<string, number | number[] | Uint8Array | string[] | undefined>>;

export interface Done {
  key: string;
  result: Measured;
}

/** Declares a unit, and returns its result if it has been done. `work` must depend on its two arguments alone. */
export type Unit = <Args, Result extends { [Field in keyof Result]: Measured[string] }>(
  name: string,
  work: (args: Args, inputs: Inputs) => Result,
  args: NoInfer<Args>,
) => Result | undefined;

export type Exhibit = ({ figure: Figure } | { table: Table }) & {
  /** The stem of its files. */
  name: string;
  caption: string;
  /** The run behind each "panel series point" of a figure, or "row column" of a table. */
  runs?: Record<string, Recipe>;
};

export interface Report {
  /** Empty until there is something to say. */
  findings: string;
  exhibits: Exhibit[];
}

export type Example = 'photographs' | 'photograph' | 'matrix' | 'ratings' | 'text';

export interface StudyInfo<Declared extends StudyParameters = StudyParameters> {
  id: string;
  name: string;
  group: 'On your own data' | 'On generated data';
  /** One line, and a paragraph. */
  summary: string;
  question: string;
  citation?: string;
  /** What the user may give it, and what stands in otherwise. */
  takes?: {
    what: 'dataset' | 'datasets' | 'text';
    kinds?: readonly Kind[];
    masks?: boolean;
    example: Example;
  };
  parameters: Declared;
}

export interface Context {
  seed: number;
  sources: SourceInfo[];
  unit: Unit;
}

export interface Study extends StudyInfo {
  /** Declares the units, those to be done first coming first. Neither it nor the report may use the engine. */
  plan: (given: Given, context: Context) => () => Report;
}

export function defineStudy<const Declared extends StudyParameters>({
  plan,
  ...info
}: StudyInfo<Declared> & { plan: (params: ValuesOf<Declared>, context: Context) => () => Report }): Study {
  return {
    ...info,
    plan: (given, context) => plan(resolveValues(`The study ${info.id}`, info.parameters, given), context),
  };
}
