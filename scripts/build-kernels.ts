import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const COMPILER = 'node_modules/assemblyscript/bin/asc.js';

/** One module for each float width. Relaxed SIMD gives fused multiply-add. */
export async function buildKernels(folder: string): Promise<void> {
  const compile = (width: string): Promise<unknown> =>
    // A process each, because the compiler remembers a --lib from one call to the next.
    promisify(execFile)(process.execPath, [
      ...[COMPILER, 'solvers/kernels/index.ts'],
      ...['--lib', `solvers/kernels/widths/${width}.ts`],
      ...['--outFile', `${folder}/kernels-${width}.wasm`],
      ...['--enable', 'simd,relaxed-simd,threads'],
      ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
      ...['--runtime', 'stub', '--noAssert', '-O3'],
    ]);
  await Promise.all(['float32', 'float64'].map(compile));
}
