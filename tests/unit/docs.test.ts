import { spawnSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { encode } from 'fast-png';
import { beforeAll, describe, expect, test } from 'vitest';
import { methodsPage, PAGE } from '../../scripts/methods-page';
import { encodeNpy } from '../../src-main/formats/arrays/npy';
import { gaussianLowRank, normals, scratchFolder } from './support';

const PAGES = ['README.md', ...globSync('docs/*.md').sort()].map((path) => [
  path,
  readFileSync(path, 'utf8'),
]);
const blocksIn = (text, language) =>
  Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code);

const file = scratchFolder();
const node = (...args) => spawnSync(process.execPath, args, { cwd: dirname(file('any')), encoding: 'utf8' });
const lacuna = (line) => node(resolve('dist/cli.js'), ...line.replace(/#.*/, '').trim().split(/ +/).slice(1));

/** Small files under the names that the examples use. */
function writeInputs() {
  const { truth } = gaussianLowRank(60, 6, 2, 0);
  const table = (header, cellAt) =>
    [header, ...Array.from({ length: 60 }, (_, i) => [0, 1, 2, 3, 4, 5].map((j) => cellAt(6 * i + j)))].join(
      '\n',
    );
  const isGap = (place) => place % 7 === 3;
  const header = 'a,b,c,d,e,response';
  for (const name of ['survey', 'patients', 'today', 'data'])
    file(
      `${name}.csv`,
      table(header, (place) => (isGap(place) ? '' : truth[place])),
    );
  for (const name of ['complete', 'other-tool'])
    file(
      `${name}.csv`,
      table(header, (place) => truth[place]),
    );
  file('trials.csv', table(header, normals(1)));
  const joke = (place) => (place % 6 === 0 ? 5 : isGap(place) ? 99 : truth[place].toFixed(2));
  file('jester-data-1.csv', table('', joke).trim());
  const stars = Array.from(
    truth,
    (value, k) => `${1 + Math.floor(k / 6)}::${1 + (k % 6)}::${value > 0 ? 4 : 2}`,
  );
  file('ratings.dat', stars.filter((_, k) => !isGap(k)).join('\n'));
  file('pairs.csv', '1,4\n2,5\n');
  file('matrices.npy', encodeNpy({ shape: [60, 2, 3], values: Float64Array.from(truth, normals(2)) }));
  file('z.csv', ['z', ...truth.subarray(0, 60)].join('\n'));

  const [width, height] = [32, 32];
  const levels = new Uint8Array(width * height).map((_, k) => 128 + 90 * Math.sin((k % width) / 5 + k / 200));
  const marks = levels.map((_, k) => Number(k % 11 === 0));
  mkdirSync(file('scans'));
  for (const name of ['photo', 'cat', 'a', 'b', 'scans/first'])
    file(`${name}.png`, encode({ width, height, channels: 1, data: levels }));
  for (const name of ['scratches', 'text'])
    file(`${name}.png`, encode({ width, height, channels: 1, data: marks.map((mark) => 255 * mark) }));
  file('cat-mask.npy', encodeNpy({ shape: [height, width], values: marks }));
  lacuna('lacuna compare cat.png --mask scratches.png --hide 0.2 --methods halrtc,auto -o cat.lacuna');
  mkdirSync(file('node_modules'));
  symlinkSync(resolve('.'), file('node_modules/lacuna'), 'junction');
}

beforeAll(writeInputs, 60_000);

test('the methods reference matches the declarations (if not, run `npm run docs`)', async () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(await methodsPage());
});

describe.each(PAGES)('%s', (path, text) => {
  test('links to pages and headings that exist', () => {
    const anchorOf = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-');
    const broken = Array.from(text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).filter(
      ([, to, anchor]) => {
        const target = to ? join(dirname(path), to) : path;
        if (!existsSync(target)) return true;
        const headings = readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm);
        return anchor && !headings.some(([, heading]) => anchorOf(heading) === anchor);
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  const commands = blocksIn(text, 'sh').flatMap((code) => code.match(/(?<=^|^npx )lacuna .*/gm) ?? []);
  test.each(commands)('%s', (line) => {
    const { status, stderr } = lacuna(line);
    expect(status, stderr).toBe(0);
    const [, output = '.'] = / -o (\S+)/.exec(line) ?? [];
    expect(existsSync(file(output))).toBe(true);
  });

  test.each(blocksIn(text, 'js'))('program %# prints what its comments say', (code) => {
    const { stdout, stderr } = node(file('example.mjs', code));
    const promised = Array.from(code.matchAll(/^console\.log.* \/\/ (.*)/gm), ([, line]) => line);
    expect(stdout.trim().split('\n'), stderr).toEqual(promised);
  });
});
