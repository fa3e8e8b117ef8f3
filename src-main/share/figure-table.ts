import type { Cell, Figure, Table } from '../../solvers/figure';

/** Every number that a figure plots, a row for each point or cell. */
export function figureTable({ title, panels }: Figure): Table {
  const columns = ['panel', 'series', 'x axis', 'x', 'y axis', 'y', 'low', 'high', 'value'];
  const rows: Cell[][] = [];
  for (const panel of panels) {
    if ('pixels' in panel) continue;
    const add = (series: string, x: number, y: number, ...rest: number[]): void => {
      rows.push([panel.title ?? '', series, panel.x.label, x, panel.y.label, y, ...rest]);
    };
    const { heat } = panel;
    for (let k = 0; heat && k < heat.values.length; k++) {
      const [x, y] = [heat.x[k % heat.x.length], heat.y[Math.floor(k / heat.x.length)]];
      add(heat.scale.label, x, y, NaN, NaN, heat.values[k]);
    }
    panel.series.forEach(({ name, x, y, low, high }, index) => {
      for (let k = 0; k < x.length; k++)
        add(name ?? `series ${index + 1}`, x[k], y[k], low?.[k] ?? NaN, high?.[k] ?? NaN, NaN);
    });
  }
  const used = columns.map(
    (_, k) => rows.length === 0 || rows.some((row) => row[k] !== '' && !Number.isNaN(row[k])),
  );
  const keep = <T>(row: T[]): T[] => row.filter((_, k) => used[k]);
  return { title, columns: keep(columns), rows: rows.map(keep) };
}
