import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { startEngine } from '../../solvers/engine/engine';
import { builtFile } from '../built-file';

export function startNodeEngine(threads: number, allowance: Int32Array, pulse?: () => void): void {
  const compile = (width: 'float32' | 'float64'): WebAssembly.Module =>
    new WebAssembly.Module(readFileSync(builtFile(`kernels-${width}.wasm`)));
  startEngine({
    modules: [compile('float32'), compile('float64')],
    threads,
    allowance,
    pulse,
    spawn(membership) {
      // A thread that fails to start costs only speed: the others take its share.
      new Worker(builtFile('compute-thread.cjs'), { workerData: membership, execArgv: [] })
        .on('error', () => undefined)
        .unref();
    },
  });
}
