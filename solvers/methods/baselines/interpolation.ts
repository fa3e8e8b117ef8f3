import { entryCount } from '../../problem/data';
import { asDense } from '../../problem/problem';
import { defineMethod } from '../method';
import { AXIS, chooseAxis, interpolated, seriesOf } from '../tables/series';

export const interpolation = defineMethod({
  id: 'interpolation',
  name: 'Linear interpolation',
  family: 'Baselines',
  summary: 'Draws straight lines across the gaps, along an ordered axis. The baseline for series.',
  accepts: ['table', 'tensor'],
  parameters: { axis: AXIS },
  memory: ({ shape }) => 32 * entryCount(shape),
  tune: (problem, { axis }) => ({ axis: chooseAxis(problem, axis) }),

  *solve(problem, { axis }) {
    const series = seriesOf(asDense(problem), axis);
    const filled = interpolated(series);
    yield {
      residual: 0,
      objective: 0,
      model: () => series.modelOf(filled),
      summary: () => ({ bridgesRows: axis === 1 }),
    };
  },
});
