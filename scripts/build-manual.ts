/** Turns docs/ into the pages that Help shows, pictures included, in the order of the README's links. */
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import encodeWebp, { init } from '@jsquash/webp/encode.js';
import { convertIndexedToRgb, decode } from 'fast-png';
import { Marked } from 'marked';
import type { ManualPage } from '../src-main/api/sharing';

const DOCS = 'docs';

/** As WebP a screenshot takes a fraction of the room. */
async function pictureUrl(path: string): Promise<string> {
  const bytes = await readFile(path);
  if (path.endsWith('.svg')) return `data:image/svg+xml;base64,${bytes.toString('base64')}`;
  if (path.endsWith('.jpg')) return `data:image/jpeg;base64,${bytes.toString('base64')}`;
  const png = decode(bytes);
  const { width, height } = png;
  const samples = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = samples.length / (width * height);
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++)
    for (let c = 0; c < 3; c++) data[4 * pixel + c] = samples[channels * pixel + (channels < 3 ? 0 : c)];
  const webp = await encodeWebp({ width, height, data, colorSpace: 'srgb' }, { quality: 72, method: 2 });
  return `data:image/webp;base64,${Buffer.from(webp).toString('base64')}`;
}

async function pageOf(file: string): Promise<ManualPage> {
  const text = await readFile(join(DOCS, file), 'utf8');
  const marked = new Marked({
    async: true,
    async walkTokens(token) {
      if (token.type === 'image') token.href = await pictureUrl(join(DOCS, String(token.href)));
    },
  });
  return { file, title: /^# (.+)/m.exec(text)?.[1] ?? file, html: await marked.parse(text) };
}

export async function buildManual(out: string): Promise<void> {
  const codec = createRequire(import.meta.url).resolve('@jsquash/webp/codec/enc/webp_enc_simd.wasm');
  await init({ wasmBinary: await readFile(codec) });
  const readme = await readFile('README.md', 'utf8');
  const place = (file: string): number => readme.lastIndexOf(`(${DOCS}/${file}`) >>> 0;
  const files = (await readdir(DOCS)).filter((file) => file.endsWith('.md'));
  const pages = await Promise.all(files.sort((a, b) => place(a) - place(b)).map(pageOf));
  await writeFile(join(out, 'manual.json'), JSON.stringify(pages));
}
