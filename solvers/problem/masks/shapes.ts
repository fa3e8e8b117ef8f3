/** Shapes in a plane, as the runs of cells that they take in each row. */

/** x runs across and y down, a cell being 1 wide. */
export interface Point {
  x: number;
  y: number;
}

/** Columns from the first up to the second. Spans may overlap, and may reach outside the plane. */
export type Span = [from: number, to: number];

export interface Shape {
  /** Its rows, from `top` up to `bottom`. */
  top: number;
  bottom: number;
  spansIn: (row: number) => Span[];
}

function rowsOf(points: Point[], margin: number): Omit<Shape, 'spansIn'> {
  const ys = points.map(({ y }) => y);
  return { top: Math.floor(Math.min(...ys) - margin), bottom: Math.floor(Math.max(...ys) + margin) + 1 };
}

/** The cells whose centres lie between two values of x. */
function centresWithin(left: number, right: number): Span {
  return [Math.ceil(left - 0.5), Math.floor(right - 0.5) + 1];
}

/** The cells that the box touches. */
export function rectangle(from: Point, to: Point): Shape {
  const span: Span = [Math.floor(Math.min(from.x, to.x)), Math.floor(Math.max(from.x, to.x)) + 1];
  return { ...rowsOf([from, to], 0), spansIn: () => [span] };
}

/** The cells whose centres lie in the ellipse that fills that rectangle. */
export function ellipse(from: Point, to: Point): Shape {
  const { top, bottom, spansIn } = rectangle(from, to);
  const [[left, right]] = spansIn(top);
  return {
    top,
    bottom,
    spansIn(row) {
      const height = (2 * row + 1 - top - bottom) / (bottom - top);
      const half = ((right - left) / 2) * Math.sqrt(1 - height * height);
      return [centresWithin((left + right) / 2 - half, (left + right) / 2 + half)];
    },
  };
}

/** Where the sides of a polygon cross a level line, in order, with the direction of each. */
function crossings(corners: Point[], y: number): { x: number; winding: number }[] {
  const found = [];
  for (const [k, to] of corners.entries()) {
    const from = corners[(k || corners.length) - 1];
    if (from.y <= y === to.y <= y) continue;
    const x = from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x);
    found.push({ x, winding: Math.sign(to.y - from.y) });
  }
  return found.sort((a, b) => a.x - b.x);
}

/** The cells whose centres the closed path winds around. */
export function lasso(points: Point[]): Shape {
  return {
    ...rowsOf(points, 0),
    spansIn(row) {
      let winding = 0;
      return crossings(points, row + 0.5).flatMap((crossing, k, all) =>
        (winding += crossing.winding) === 0 ? [] : [centresWithin(crossing.x, all[k + 1].x)],
      );
    },
  };
}

/** The cells whose centres lie within `radius` of the path, and always those under its points. */
export function stroke(points: Point[], radius: number): Shape {
  const pieces = points.map((to, k) => {
    const from = points[Math.max(0, k - 1)];
    return { from, to, ...rowsOf([from, to], radius) };
  });
  return {
    ...rowsOf(points, radius),
    spansIn(row) {
      const spans: Span[] = [];
      for (const { from, to, top, bottom } of pieces) {
        if (row < top || row >= bottom) continue;
        const edges = edgesOfPiece(from, to, radius, row + 0.5);
        if (edges.length > 0) spans.push(centresWithin(Math.min(...edges), Math.max(...edges)));
        if (Math.floor(to.y) === row) spans.push([Math.floor(to.x), Math.floor(to.x) + 1]);
      }
      return spans;
    },
  };
}

/** A piece of a stroke is convex: a band with a disc at each end. These are where a level line meets the three. */
function edgesOfPiece(from: Point, to: Point, radius: number, y: number): number[] {
  const discs = [from, to].flatMap((centre) => {
    const half = Math.sqrt(radius ** 2 - (y - centre.y) ** 2);
    return half >= 0 ? [centre.x - half, centre.x + half] : [];
  });
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const beside = ({ x, y }: Point, side: number): Point => ({
    x: x + (side * radius * (to.y - from.y)) / length,
    y: y - (side * radius * (to.x - from.x)) / length,
  });
  const band = [beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)];
  return [...discs, ...crossings(band, y).map(({ x }) => x)];
}

/** Each listed row, in the given spans of columns. */
export function ranges(rows: Span[], cols: Span[]): Shape {
  return {
    top: Math.min(...rows.map(([from]) => from)),
    bottom: Math.max(...rows.map(([, to]) => to)),
    spansIn: (row) => (rows.some(([from, to]) => row >= from && row < to) ? cols : []),
  };
}

/** A row's spans in order, apart from each other and cut to the plane's width. */
export function tidySpans(shape: Shape, row: number, width: number): Span[] {
  const tidy: Span[] = [];
  for (const span of [...shape.spansIn(row)].sort((a, b) => a[0] - b[0])) {
    const [from, to] = [Math.max(0, span[0]), Math.min(width, span[1])];
    const last = tidy.at(-1);
    if (from >= to) continue;
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else tidy.push([from, to]);
  }
  return tidy;
}
