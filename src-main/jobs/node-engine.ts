import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { startEngine } from '../../solvers/engine/engine';
import { builtFile } from '../built-file';

export function kernelBytes(
  width: 'float32' | 'float64',
  build: 'relaxed' | 'plain',
): Uint8Array<ArrayBuffer> {
  return readFileSync(builtFile(`kernels-${width}-${build}.wasm`));
}

/** Relaxed SIMD gives fused multiply-add. Electron and Node 22 have it; Node 20 needs a flag. */
export function hasRelaxedSimd(): boolean {
  return WebAssembly.validate(kernelBytes('float64', 'relaxed'));
}

export function startNodeEngine(threads: number, allowance: Int32Array): void {
  const build = hasRelaxedSimd() ? 'relaxed' : 'plain';
  const compile = (width: 'float32' | 'float64'): WebAssembly.Module =>
    new WebAssembly.Module(kernelBytes(width, build));
  startEngine({
    modules: [compile('float32'), compile('float64')],
    threads,
    allowance,
    spawn(membership) {
      // A thread that fails to start costs only speed: the others take its share.
      new Worker(builtFile('compute-thread.cjs'), { workerData: membership, execArgv: [] })
        .on('error', () => undefined)
        .unref();
    },
  });
}
