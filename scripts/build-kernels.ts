import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const COMPILER = 'node_modules/assemblyscript/bin/asc.js';

/** Each float width, with fused multiply-add and, for runtimes that lack relaxed SIMD, without. */
export async function buildKernels(folder: string): Promise<void> {
  const compile = (width: string, build: string): Promise<unknown> =>
    // A process each, because the compiler remembers a --lib from one call to the next.
    promisify(execFile)(process.execPath, [
      ...[COMPILER, 'solvers/kernels/index.ts'],
      ...['--lib', `solvers/kernels/widths/${width}.ts`],
      ...['--outFile', `${folder}/kernels-${width}-${build}.wasm`],
      ...['--enable', build === 'relaxed' ? 'simd,relaxed-simd,threads' : 'simd,threads'],
      ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
      ...['--runtime', 'stub', '--noAssert', '-O3'],
    ]);
  await Promise.all(
    ['float32', 'float64'].flatMap((width) => [compile(width, 'relaxed'), compile(width, 'plain')]),
  );
}
