/** A figure as plain data. `src-main/share` draws it as SVG or PNG, and lists its numbers. */

/** A number picks from the colours that runs have. */
export type Colour = number | 'ink' | 'muted' | 'white';

export interface Axis {
  label: string;
  log?: boolean;
  /** An end that is not given follows the data. */
  min?: number;
  max?: number;
  reversed?: boolean;
  /** Where the ticks go, if not at round numbers. A name replaces the number. */
  ticks?: (number | { at: number; name: string })[];
}

/** A NaN leaves a gap, as does a value that a log axis cannot show. */
export interface Series {
  /** Without a name, it is left out of the legend. Series that share a name share an entry. */
  name?: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** By default, the series' place in its panel. */
  colour?: Colour;
  /** Solid by default. */
  line?: 'solid' | 'dashed' | 'dotted' | 'none';
  /** `dots` are small and see-through, for clouds of points. Without a line, the default is `markers`. */
  points?: 'markers' | 'dots';
  /** The ends of error bars. */
  low?: ArrayLike<number>;
  high?: ArrayLike<number>;
  /** From 0 to 1, for bundles of many lines. */
  opacity?: number;
}

/** A line across a panel at one value of an axis, or a shaded band from `at` to `to`. */
export interface Mark {
  axis: 'x' | 'y';
  at: number;
  to?: number;
  label?: string;
  colour?: Colour;
}

export interface HeatMap {
  /** The centres of the columns and of the rows, ascending. */
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** Row by row, starting at `y[0]`. A NaN is left blank. */
  values: ArrayLike<number>;
  /** The colour bar. */
  scale: Axis;
  palette?: 'sequential' | 'diverging' | 'grey';
}

export interface Plot {
  title?: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Drawn under the series. */
  heat?: HeatMap;
  marks?: Mark[];
}

/** Drawn unsmoothed. */
export interface Picture {
  title?: string;
  width: number;
  height: number;
  /** Row by row, 8 bits each: grey, RGB or RGBA, as the length tells. A pixel is opaque or wholly clear. */
  pixels: Uint8Array | Uint8ClampedArray;
}

export type Panel = Plot | Picture;

export interface Figure {
  title?: string;
  panels: Panel[];
  /** Panels in a row. By default all of them, up to three. */
  columns?: number;
}

/** A cell with `text` prints that, while CSV gets its `value`. A NaN is an empty cell. */
export type Cell = string | number | { value: string | number; text?: string; bold?: boolean };

export interface Table {
  title?: string;
  columns: string[];
  rows: Cell[][];
}
