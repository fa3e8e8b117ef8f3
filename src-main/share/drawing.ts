/** What every drawing is made of: colours, text, pictures and the sheet around them. */
import { InputError } from '../../solvers/errors';
import type { Colour, Picture } from '../../solvers/figure';
import { type Pixels, splitAlpha } from '../formats/pictures/pixels';
import { encodePng } from '../formats/pictures/png';
import { type Attributes, type Content, type Markup, tag } from './markup';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Theme {
  font: string;
  background: string;
  ink: string;
  muted: string;
  grid: string;
  runs: string[];
  /** Points say which they are, to the pointer and to a click handler. */
  interactive?: boolean;
}

const RUN_COLOURS = ['#1f6feb', '#d95f02', '#0f8a64', '#9b4dca', '#c9356e', '#0b87a8', '#8c7a00', '#6b7280'];

export const THEMES = {
  paper: {
    font: "'DejaVu Sans', Verdana, sans-serif",
    background: '#fff',
    ink: '#1b1f24',
    muted: '#5b6470',
    grid: '#e6e8ec',
    runs: RUN_COLOURS,
  },
  window: {
    font: 'inherit',
    background: 'none',
    ink: 'var(--text)',
    muted: 'var(--muted)',
    grid: 'var(--line)',
    runs: RUN_COLOURS.map((_, k) => `var(--run-${k})`),
    interactive: true,
  },
} satisfies Record<string, Theme>;

const FONT_SIZE = 11;
const MAX_PIXELS = 150e6;

export function checkPixelCount(width: number, height: number): void {
  if (width * height > MAX_PIXELS)
    throw new InputError(
      `This figure would be ${Math.round(width)} × ${Math.round(height)} pixels, over the limit of ${MAX_PIXELS / 1e6} million.`,
    );
}

export function paint(theme: Theme, colour: Colour): string {
  if (typeof colour === 'number') return theme.runs[colour % theme.runs.length];
  return colour === 'white' ? '#fff' : theme[colour];
}

/** An estimate for DejaVu Sans, which is wider than the fonts that may stand in for it. */
export function textWidth(text: string, size = FONT_SIZE): number {
  let ems = 0;
  for (const letter of text) {
    if (/[ijlftrI .,:;'’|!()[\]/·-]/.test(letter)) ems += 0.36;
    else if (/[mwMW%@…\u2e80-\u{10ffff}]/u.test(letter)) ems += 1;
    else ems += /[A-Z=+−×<>]/.test(letter) ? 0.74 : 0.635;
  }
  return ems * size;
}

export function shortened(text: string, width: number, size = FONT_SIZE): string {
  if (textWidth(text, size) <= width) return text;
  let kept = '';
  for (const letter of text) {
    if (textWidth(`${kept}${letter}…`, size) > width) break;
    kept += letter;
  }
  return `${kept.trimEnd()}…`;
}

/** Centred on `x` unless told otherwise. Text too long for its room is set smaller, and only then cut. */
export function label(text: string, x: number, y: number, room: number, style: Attributes = {}): Markup {
  const wanted = Number(style['font-size'] ?? FONT_SIZE);
  const size = Math.max(0.78 * wanted, Math.min(wanted, (0.999 * wanted * room) / textWidth(text, wanted)));
  const attributes = { x, y, 'text-anchor': 'middle', ...style, 'font-size': size };
  return tag('text', attributes, shortened(text, room, size));
}

export function pictureUrl({ width, height, pixels }: Picture): string {
  const samples = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.length);
  const whole = { width, height, channels: pixels.length / (width * height), samples };
  const split: Pixels = whole.channels === 4 ? splitAlpha(whole) : whole;
  const png = encodePng(split.alpha?.includes(0) ? split : { ...split, alpha: undefined });
  return `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
}

/** Stretched over the box; unsmoothed, unless it has to shrink. */
export function image(picture: Picture, box: Box, theme: Theme): Markup {
  // Browsers know only the CSS word for unsmoothed, and editors only the SVG one. The window allows no inline style.
  const unsmoothed = theme.interactive
    ? { 'image-rendering': 'pixelated' }
    : { 'image-rendering': 'optimizeSpeed', style: 'image-rendering:pixelated' };
  return tag('image', {
    ...box,
    ...(box.width >= picture.width && unsmoothed),
    preserveAspectRatio: 'none',
    'xlink:href': pictureUrl(picture),
  });
}

/** Cuts off whatever falls outside. Unlike a clip path, it needs no id, so figures can share a page. */
export function clipped(box: Box, ...content: Content[]): Markup {
  return tag('svg', { ...box, viewBox: [box.x, box.y, box.width, box.height].join(' ') }, content);
}

export function sheet(
  width: number,
  height: number,
  name: string,
  theme: Theme,
  ...content: Content[]
): Markup {
  return tag(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      'xmlns:xlink': 'http://www.w3.org/1999/xlink',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      'aria-label': name,
      'font-family': theme.font,
      'font-size': FONT_SIZE,
      fill: theme.ink,
    },
    tag('rect', { width, height, fill: theme.background }),
    content,
  );
}
