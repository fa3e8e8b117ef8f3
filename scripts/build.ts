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

/** Each is bundled alone, so that no shared chunk can bring Electron into a worker. */
const ENTRIES: [name: string, source: string, options: BuildOptions][] = [
  ['app', 'src-main/app/main.ts', MODULE],
  ['preload', 'src-main/app/preload.ts', SCRIPT],
  ['cli', 'src-main/cli/main.ts', MODULE],
  ['library', 'src-main/library.ts', MODULE],
  ['job-worker', 'src-main/jobs/job-worker.ts', MODULE],
  ['compute-thread', 'src-main/jobs/compute-thread.ts', SCRIPT],
];

const PARTS: Record<string, () => unknown> = {
  async kernels() {
    const { buildKernels } = await import('./build-kernels');
    await buildKernels(OUT);
  },
  async node() {
    await copyFile(resolve('@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm'), `${OUT}/jpeg-decoder.wasm`);
    await Promise.all(
      ENTRIES.map(([name, source, options]) =>
        bundle({ ...COMMON, ...options, entryPoints: { [name]: source } }),
      ),
    );
  },
  async renderer() {
    const { build } = await import('vite');
    await build({ logLevel: 'warn' });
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
