/** Fitting once, and filling any number of new rows later. */
import { InputError } from './errors';
import { estimateRows } from './methods/new-rows';
import { fillLevels, filledTable, learnLevels } from './methods/tables/levels';
import { type Data, entryCount } from './problem/data';
import { chooseFinishing, type Finishing } from './problem/finishing';
import { asDense, makeProblem } from './problem/problem';
import type { Result } from './problem/result';
import type { Classifier, RowPart } from './problem/row-model';
import { noScaling } from './problem/scaling';
import { type Outcome, run, type RunInput, type Watcher } from './run';

/** Plain data. */
export interface FittedModel {
  /** How many columns of numbers a row has. */
  width: number;
  parts: RowPart[];
  finishing: Finishing;
  /** One for each category column. */
  classifiers: Classifier[];
}

const MOST_FILLED = 50_000_000;

export function fitModel(input: RunInput, watcher?: Watcher): { outcome: Outcome; model: FittedModel } {
  const { data, hidden, settings } = input;
  if (data.shape.length > 2 || data.kind === 'picture')
    throw new InputError('Only a table or ratings can be fitted for new rows.');
  const { rowModel: parts, ...outcome } = run({ ...input, forNewRows: true }, watcher);
  if (!parts && !outcome.chosen) throw new InputError('The fit was stopped before it had chosen a model.');
  if (!parts)
    throw new InputError(
      `As set, the method ${settings.method} learns nothing about new rows; choose auto, gaussian-em, neighbours or als.`,
    );
  const { blankRows: _blankRows, ...finishing } = outcome.result.finishing;
  const table =
    data.layout === 'dense' && data.categories ? filledTable(outcome.result, data, hidden) : undefined;
  const classifiers = table?.categories?.map((_, k) => learnLevels(table, k)) ?? [];
  return { outcome, model: { width: data.shape[1], parts, finishing, classifiers } };
}

/** The rows have the model's columns and categories. A table's row with no number known stays blank. */
export function applyModel({ width, parts, finishing, classifiers }: FittedModel, data: Data): Result {
  const { shape, kind } = data;
  if (shape.length !== 2 || shape[1] !== width)
    throw new InputError(`The model is for rows of ${width} numbers, and this data is ${shape.join(' × ')}.`);
  if (entryCount(shape) > MOST_FILLED)
    throw new InputError(
      `At most ${MOST_FILLED / 1e6} million entries can be filled at once; split the rows.`,
    );
  const rows = asDense(makeProblem(data));
  const categories = classifiers.map(
    ({ weights }, k) =>
      rows.categories?.[k] ?? { levels: weights.shape[0], codes: new Int32Array(shape[0]).fill(-1) },
  );
  const table = { ...rows, categories };
  const blankRows = kind === 'table' ? chooseFinishing(rows, data).blankRows : undefined;
  const result: Result = {
    model: { type: 'dense', shape, values: estimateRows(parts, table) },
    scaling: noScaling(),
    finishing: { ...finishing, blankRows },
  };
  const filled = filledTable(result, table);
  return {
    ...result,
    levels: categories.map((category, k) => fillLevels(filled, category, classifiers[k], blankRows)),
  };
}
