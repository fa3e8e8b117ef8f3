/** Builds dist/. Name parts to build only those: `npm run build -- node renderer`. */
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build as bundle, type BuildOptions } from 'esbuild';
import { buildTypes } from './build-types';
import { writeLicences } from './licences';

const OUT = 'dist';
const { resolve } = createRequire(import.meta.url);

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  // The app and its command run on Electron's own Node, which is older than the package's.
  target: 'node24',
  outdir: OUT,
  metafile: true,
  // Names are kept, so that a stack trace can still be read.
  minifyWhitespace: true,
  minifySyntax: true,
  charset: 'utf8',
  external: ['electron'],
  // HDF5 takes 4 MB, so every bundle loads the one copy of it.
  plugins: [
    {
      name: 'shared HDF5',
      setup: (build) =>
        build.onResolve({ filter: /^h5wasm$/ }, () => ({ path: './hdf5.js', external: true })),
    },
  ],
};
const MODULE: BuildOptions = {
  format: 'esm',
  splitting: true,
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};
const SCRIPT: BuildOptions = { format: 'cjs', outExtension: { '.js': '.cjs' } };

/** Electron stays out of the chunks that workers share with the app, because only the app's entry reaches it. */
const BUNDLES: BuildOptions[] = [
  { ...SCRIPT, entryPoints: { preload: 'src-main/app/preload.ts' } },
  {
    ...MODULE,
    entryPoints: {
      app: 'src-main/app/main.ts',
      cli: 'src-main/cli/main.ts',
      library: 'src-main/library.ts',
      'job-worker': 'src-main/jobs/job-worker.ts',
    },
  },
  { ...SCRIPT, entryPoints: { 'compute-thread': 'src-main/jobs/compute-thread.ts' } },
  { format: 'esm', entryPoints: { hdf5: 'h5wasm' }, plugins: [], minify: true },
];

const COPIES = {
  'jpeg-decoder.wasm': '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'jpeg-encoder.wasm': '@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm',
  'webp-decoder.wasm': '@jsquash/webp/codec/dec/webp_dec.wasm',
  'resvg.wasm.gz': '@resvg/resvg-wasm/index_bg.wasm',
  'figure-font.ttf.gz': 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
};

/** The files that went into dist/, whose packages' licences must go with it. */
const used = Object.values(COPIES).map((source) => resolve(source));

const PARTS: Record<string, () => unknown> = {
  async kernels() {
    const { buildKernels } = await import('./build-kernels');
    await buildKernels(OUT);
  },
  async node() {
    for (const [name, source] of Object.entries(COPIES)) {
      const bytes = await readFile(resolve(source));
      await writeFile(`${OUT}/${name}`, name.endsWith('.gz') ? gzipSync(bytes, { level: 3 }) : bytes);
    }
    const built = await Promise.all(BUNDLES.map((options) => bundle({ ...COMMON, ...options })));
    used.push(...built.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {})));
  },
  async renderer() {
    const { build } = await import('vite');
    for (const made of [await build({ logLevel: 'warn' })].flat()) {
      const files = 'output' in made ? made.output : [];
      used.push(
        ...files.flatMap((file) =>
          file.type === 'chunk'
            ? file.moduleIds
            : file.originalFileNames.map((name) => join('src-renderer', name)),
        ),
      );
    }
  },
  async manual() {
    const { buildManual } = await import('./build-manual');
    await buildManual(OUT);
  },
  types: () => buildTypes(`${OUT}/types`, 'src-main/library.d.ts'),
};

const named = process.argv.slice(2);
if (named.length === 0) await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
for (const part of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[part]();
if (named.length === 0) await writeLicences(`${OUT}/THIRD-PARTY-LICENSES.txt`, used);
