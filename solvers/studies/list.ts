import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import { benchmark } from './benchmark';
import { generalisation } from './generalisation';
import { noSpuriousMinima } from './no-spurious-minima';
import { phaseDiagram } from './phase-diagram';
import { rankConsistency } from './rank-consistency';
import { ratingsProtocol } from './ratings-protocol';
import { regularisationPath } from './regularisation-path';
import type { Done, Inputs, Measured, Report, Setup, Study, StudyInfo, Unit } from './study';
import { sweep } from './sweep';
import { traceNormFailures } from './trace-norm-failures';
import { unevenNoise } from './uneven-noise';
import { wordVectors } from './word-vectors';

/** Every study, in the order in which users see them. */
export const STUDIES: readonly Study[] = [
  benchmark,
  sweep,
  regularisationPath,
  ratingsProtocol,
  wordVectors,
  phaseDiagram,
  rankConsistency,
  noSpuriousMinima,
  unevenNoise,
  generalisation,
  traceNormFailures,
];

const MOST_UNITS = 20_000;

export function findStudy(id: string): Study {
  const study = STUDIES.find((candidate) => candidate.id === id.toLowerCase());
  if (study) return study;
  throw new InputError(`There is no study "${id}"; choose from ${STUDIES.map((one) => one.id).join(', ')}.`);
}

/** The declarations alone, as plain data. */
export function describeStudies(): StudyInfo[] {
  return STUDIES.map(({ plan: _plan, ...info }) => info);
}

export interface Planned {
  /** By key, in the order in which to do them. */
  units: Map<string, (inputs: Inputs) => Measured>;
  report: () => Report;
}

export function planStudy({ study, params, seed, sources }: Setup, done: readonly Done[] = []): Planned {
  const results = new Map(done.map(({ key, result }) => [key, result]));
  const units: Planned['units'] = new Map();
  let declared = 0;
  const unit: Unit = (name, work, args) => {
    if (++declared > MOST_UNITS)
      throw new InputError(
        `That would take over ${MOST_UNITS.toLocaleString('en')} pieces of work; ask for fewer repeats or steps.`,
      );
    const key = `${name} ${JSON.stringify(args)}`;
    units.set(key, (inputs) => scoped(() => work(args, inputs)));
    return results.get(key) as ReturnType<typeof work> | undefined;
  };
  return { units, report: findStudy(study).plan(params, { seed, sources, unit }) };
}
