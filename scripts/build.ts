/** Builds dist/. Name parts to build only those: `npm run build -- node renderer`. */
import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { build as bundle, type BuildOptions } from 'esbuild';

const OUT = 'dist';
const { resolve } = createRequire(import.meta.url);

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: OUT,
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

/** The app is bundled alone, so that no shared chunk can bring Electron into a worker. */
const BUNDLES: BuildOptions[] = [
  { ...MODULE, entryPoints: { app: 'src-main/app/main.ts' } },
  { ...SCRIPT, entryPoints: { preload: 'src-main/app/preload.ts' } },
  {
    ...MODULE,
    entryPoints: {
      cli: 'src-main/cli/main.ts',
      library: 'src-main/library.ts',
      'job-worker': 'src-main/jobs/job-worker.ts',
    },
  },
  { ...SCRIPT, entryPoints: { 'compute-thread': 'src-main/jobs/compute-thread.ts' } },
  { format: 'esm', entryPoints: { hdf5: 'h5wasm' }, plugins: [], charset: 'utf8', minify: true },
];

const COPIES = {
  'jpeg-decoder.wasm': '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'jpeg-encoder.wasm': '@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm',
  'webp-decoder.wasm': '@jsquash/webp/codec/dec/webp_dec.wasm',
  'resvg.wasm': '@resvg/resvg-wasm/index_bg.wasm',
  'figure-font.ttf': 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
};

const PARTS: Record<string, () => unknown> = {
  async kernels() {
    const { buildKernels } = await import('./build-kernels');
    await buildKernels(OUT);
  },
  async node() {
    for (const [name, source] of Object.entries(COPIES)) await copyFile(resolve(source), `${OUT}/${name}`);
    await Promise.all(BUNDLES.map((options) => bundle({ ...COMMON, ...options })));
  },
  async renderer() {
    const { build } = await import('vite');
    await build({ logLevel: 'warn' });
  },
  async manual() {
    const { buildManual } = await import('./build-manual');
    await buildManual(OUT);
  },
  types() {
    execFileSync(process.execPath, [resolve('typescript/bin/tsc'), '-p', 'tsconfig.library.json'], {
      stdio: 'inherit',
    });
  },
};

const named = process.argv.slice(2);
if (named.length === 0) await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
for (const part of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[part]();
