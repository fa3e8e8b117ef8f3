import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lookOf } from '../../src-main/display/look';
import { survey } from '../../src-main/display/survey';
import { readDataset } from '../../src-main/formats/read';
import { saveFigure } from '../../src-main/share/figure-file';
import { fitScale } from '../../src-main/share/figure-scale';
import { figureSvg } from '../../src-main/share/figure-svg';
import { figureTable } from '../../src-main/share/figure-table';
import { drawGrid, saveGrid } from '../../src-main/share/grid';
import { latexText } from '../../src-main/share/latex';
import { rasterise } from '../../src-main/share/rasterise';
import { tableCsv, tableHtml, tableLatex } from '../../src-main/share/table-text';
import { scratchFolder } from './support';

const file = scratchFolder();
const ODD = `</text><script>&"'\u0000\ud800 \\input{x} 100% #1_$^~`;
const plot = (series, more) => ({ panels: [{ x: { label: 'x' }, y: { label: 'y' }, series, ...more }] });
const pixelAt = ({ data, width, channels }, x, y) => [
  ...data.subarray((y * width + x) * channels).slice(0, 3),
];

describe('charts', () => {
  test('a PNG has the size asked for, and records its resolution', async () => {
    await saveFigure(file('a.png'), plot([{ x: [0, 1], y: [0, 1] }]), {
      width: 192,
      height: 144,
      scale: 300 / 96,
    });
    const { width, height, resolution } = decode(readFileSync(file('a.png')));
    expect([width, height, Math.round(resolution.x * 0.0254)]).toEqual([600, 450, 300]);
  });

  test('points lie where a log axis puts them, and a gap breaks the line', () => {
    const series = [{ x: [1, 2, 3, 4, 5], y: [1, 10, 0, 100, 1000] }];
    const svg = figureSvg(plot(series, { y: { label: 'y', log: true } }), { width: 400 });
    const [, path] = /d="([^"]*)" fill="none" stroke="#1f6feb"/.exec(svg);
    expect(path.replace(/[^ML]/g, '')).toBe('MLML');
    const heights = path
      .split(/[ML]/)
      .slice(1)
      .map((point) => Number(point.split(' ')[1]));
    expect(heights[0] - heights[1]).toBeGreaterThan(50);
    expect(heights[2] - heights[3]).toBeCloseTo(heights[0] - heights[1], 1);
  });

  test('any values get distinct ticks within the axis, and a drawing without NaN', async () => {
    const values = fc.array(fc.oneof(fc.double({ min: -1e200, max: 1e200 }), fc.integer()), { maxLength: 5 });
    await fc.assert(
      fc.property(values, fc.boolean(), (y, log) => {
        const names = fitScale({ label: '', log }, [y], 5, 0.05).ticks.map(({ name }) => name);
        expect(new Set(names).size).toBe(names.length);
        const series = [{ x: y.map((_, k) => k), y, low: y.map((value) => value - 1), high: y }];
        expect(figureSvg(plot(series, { y: { label: '', log } }), { width: 300 })).not.toMatch(
          /NaN|Infinity/,
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('names stay text, in a file that an XML parser accepts', async () => {
    const svg = figureSvg(
      { title: ODD, ...plot([{ name: ODD, x: [1], y: [1] }], { title: ODD }) },
      { width: 900 },
    );
    expect(svg).not.toContain('<script');
    expect(decode(await rasterise(svg, 1)).width).toBe(900);
  });

  test('its table lists every point and cell', () => {
    const heat = { x: [1, 2], y: [5], values: [0.25, 0.5], scale: { label: 'success' } };
    expect(tableCsv(figureTable(plot([{ name: 'a', x: [1], y: [2] }], { heat })))).toBe(
      'series,x axis,x,y axis,y,value\nsuccess,x,1,y,5,0.25\nsuccess,x,2,y,5,0.5\na,x,1,y,2,\n',
    );
  });
});

describe('tables', () => {
  const table = {
    columns: ['Run', 'RMSE'],
    rows: [
      ['=1+1', { value: 1 / 3, bold: true }],
      ['[a], "b";=c', -2.5e-7],
      ['<i>', NaN],
    ],
  };

  test('CSV keeps every digit, and no formula', () => {
    expect(tableCsv(table)).toBe(`Run,RMSE\n'=1+1,0.3333333333333333\n"[a], ""b"";=c",-2.5e-7\n<i>,\n`);
  });

  test('LaTeX rounds, marks the best and sets numbers as mathematics', () => {
    const tex = tableLatex(table);
    expect(tex).toContain('{tabular}{lr}');
    expect(tex).toContain(String.raw`=1+1 & \textbf{\boldmath 0.3333} \\`);
    expect(tex).toContain(String.raw`{[}a{]}`);
    expect(tex).toContain(String.raw`\ensuremath{-}2.50\ensuremath{{}\times10^{-7}} \\`);
  });

  test('no text becomes a LaTeX command or an HTML element', () => {
    expect(latexText('\\input{x} 5% λ_1\n\n^^5c')).toBe(
      String.raw`\textbackslash{}input\{x\} 5\% \ensuremath{\lambda}\_1 \textasciicircum{}\textasciicircum{}5c`,
    );
    expect(tableHtml(table).source).toContain('<td>&#60;i&#62;</td>');
  });
});

describe('the grid', async () => {
  const dataset = await readDataset('assets/examples/cat.png');
  const { data } = dataset;
  const [rows, cols] = data.shape;
  const scene = { data, survey: survey(data), look: lookOf(dataset) };
  const cells = ['One', ODD].map((title) => ({ title, scene }));
  const own = (x, y) => [...data.values.subarray(3 * (y * cols + x)).slice(0, 3)];

  test('holds each picture pixel for pixel', async () => {
    const layout = { columns: 2, axes: [0, 1], slice: 0, zoom: 1 };
    await saveGrid(file('grid.png'), cells, layout);
    const png = decode(readFileSync(file('grid.png')));
    const { x, y } = drawGrid(cells, layout).boxes[1];
    const cut = Array.from({ length: rows }, (_, row) => {
      const start = 3 * ((y + row) * png.width + x);
      return png.data.subarray(start, start + 3 * cols);
    });
    expect(Buffer.concat(cut).equals(data.values)).toBe(true);
  });

  test('magnifies the same part of each without smoothing', async () => {
    const inset = { x: 0, y: 0, magnification: 5, place: 'below' };
    const layout = { columns: 2, axes: [0, 1], slice: 0, zoom: 1, inset };
    await saveGrid(file('inset.png'), cells, layout);
    const png = decode(readFileSync(file('inset.png')));
    for (const box of drawGrid(cells, layout).boxes) {
      const [left, top] = [box.x + Math.floor((cols % 5) / 2), 2 * box.y + rows];
      const places = Array.from({ length: 900 }, (_, k) => [k % 300, 31 * Math.floor(k / 300) + 3]);
      expect(places.map(([x, y]) => pixelAt(png, left + x, top + y))).toEqual(
        places.map(([x, y]) => own(Math.floor(x / 5), Math.floor(y / 5))),
      );
    }
  });

  test('is refused at once if it would be too large', () => {
    expect(() => drawGrid(cells, { columns: 2, axes: [0, 1], slice: 0, zoom: 64 })).toThrow('over the limit');
  });
});
