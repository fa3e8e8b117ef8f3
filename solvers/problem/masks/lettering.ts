import type { Point } from './shapes';

/** Capitals as strokes on a grid 4 wide and 6 high: each pair of digits is an x and a y. */
const LETTERS: Record<string, string> = {
  A: '062046 1434',
  B: '3344453606003041423303',
  C: '4130100105163645',
  D: '00304145360600',
  E: '40000646 0333',
  F: '400006 0333',
  G: '41301001051636454323',
  H: '0006 4046 0343',
  I: '1030 2026 1636',
  J: '4045361605',
  K: '0006 400346',
  L: '000646',
  M: '0600234046',
  N: '06004640',
  O: '103041453616050110',
  P: '06003041423303',
  Q: '103041453616050110 2446',
  R: '06003041423303 2346',
  S: '413010010213334445361605',
  T: '0040 2026',
  U: '000516364540',
  V: '002640',
  W: '0016233640',
  X: '0046 4006',
  Y: '002340 2326',
  Z: '00400646',
};

/** The width that a letter takes, with its gap, as a share of its height. */
export const ADVANCE = 1;

/** The paths of a line of text, `height` tall, from its top left corner. */
export function lettering(text: string, corner: Point, height: number): Point[][] {
  return text.split('').flatMap((letter, k) =>
    (letter in LETTERS ? LETTERS[letter].split(' ') : []).map((path) =>
      Array.from(path.matchAll(/(\d)(\d)/g), ([, x, y]) => ({
        x: corner.x + (k * ADVANCE + Number(x) / 6) * height,
        y: corner.y + (Number(y) / 6) * height,
      })),
    ),
  );
}
