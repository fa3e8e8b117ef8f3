/** Fits several plans one after another, and averages their models. */
import { allocate, scopedSteps } from '../../engine/engine';
import { columns, copyInto, fromValues, matrix, scaleColumns } from '../../linalg/matrix';
import { sum } from '../../linalg/vectors';
import { matrixShape, storageFor } from '../../problem/data';
import type { Problem } from '../../problem/problem';
import { everyEntry, factorModel, keepModel, type Model } from '../../problem/result';
import { iterate } from '../driver';
import type { Findings, Plan, Steps } from '../method';
import { rowModelOf } from '../new-rows';

export interface Part {
  plan: Plan;
  weight: number;
}

interface Weighted {
  model: Model;
  weight: number;
}

export function blendOf(parts: Part[], forNewRows: boolean): Plan {
  if (parts.length === 1) return parts[0].plan;
  const params: Record<string, number> = {};
  for (const { plan, weight } of parts)
    params[plan.method] = Number(((params[plan.method] ?? 0) + weight).toFixed(3));
  return { method: 'blend', params, solve: (problem) => steps(problem, parts, forNewRows) };
}

function* steps(problem: Problem, parts: Part[], forNewRows: boolean): Steps {
  /** The average of the parts that are whole. */
  let done: Weighted | undefined;
  const findings: Required<Pick<Findings, 'bridgesRows' | 'rowModel' | 'warnings'>> = {
    bridgesRows: false,
    rowModel: [],
    warnings: [],
  };
  let objective: number | undefined;

  function* fit({ plan, weight }: Part): Steps {
    const own = iterate(plan.solve(problem), plan.params);
    for (;;) {
      const { done: hasEnded, value } = own.next();
      if (!hasEnded) {
        // Once a part is whole, it is a better thing to show, or to stop with, than the beginnings of the next.
        const model = (): Model => done?.model ?? value.model();
        yield {
          residual: value.residual + Number.MIN_VALUE,
          interim: value.interim,
          objective: (objective = value.objective ?? objective),
          model,
        };
        continue;
      }
      if (value.stop !== 'converged')
        findings.warnings.push(`One part of the blend, ${plan.method}, did not converge.`);
      if (value.stop === 'diverged' && done) return;
      const found = value.last.summary?.() ?? {};
      const model = value.last.model();
      findings.bridgesRows ||= found.bridgesRows ?? false;
      const rowModel = forNewRows ? rowModelOf(problem, model, found) : undefined;
      findings.rowModel.push(...(rowModel ?? []).map((part) => ({ ...part, weight })));
      const all = [...(done ? [done] : []), { model, weight }];
      done = { model: keepModel(average(problem, all), done?.model), weight: weight + (done?.weight ?? 0) };
      return;
    }
  }

  for (const part of parts) yield* scopedSteps(fit(part));
  const { model } = done ?? {};
  if (model) yield { residual: 0, objective, model: () => model, summary: () => findings };
}

/** Factors stay factors, so that sparse data is never made dense. */
function average({ shape }: Problem, parts: Weighted[]): Model {
  if (parts.length === 1) return parts[0].model;
  const total = sum(parts.map(({ weight }) => weight));
  const factored = parts.flatMap(({ model, weight }) =>
    model.type === 'factors' ? [{ ...model, weight }] : [],
  );
  if (factored.length < parts.length) {
    const [rows, cols] = matrixShape(shape);
    const values = allocate(storageFor(rows * cols), rows * cols).fill(0);
    for (const { model, weight } of parts) {
      const own = everyEntry(model, shape);
      for (let place = 0; place < values.length; place++) values[place] += (weight / total) * own[place];
    }
    return { type: 'dense', shape, values };
  }
  const rank = sum(factored.map(({ left }) => left.shape[1]));
  const [left, right] = matrixShape(shape).map((lines) => matrix(lines, rank));
  let first = 0;
  for (const part of factored) {
    const own = part.left.shape[1];
    const shares = new Float64Array(own).fill(part.weight / total);
    copyInto(columns(left, first, first + own), fromValues(part.left.values, left.rows, own));
    copyInto(
      columns(right, first, first + own),
      scaleColumns(fromValues(part.right.values, right.rows, own), shares),
    );
    first += own;
  }
  return factorModel(left, right);
}
