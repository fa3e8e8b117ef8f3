import type { Data } from '../../solvers/problem/data';
import type { Measurements } from '../../solvers/regression/design';
import { measurementsOf, pickColumns, type Roles } from '../../solvers/regression/roles';

/** With a `table`, the data is an n×p×q array and z is a column of that table. */
export function measurementsIn(data: Data, roles: Roles, table?: Data): Measurements {
  if (!table) return measurementsOf(data, roles);
  return { form: 'general', matrices: data, z: pickColumns(table, [roles.z]).values };
}
