import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, isOnPath } from '../../scripts/system.js';

const TIMER = `
import sys, timeit, numpy
size = int(sys.argv[1])
a = numpy.frombuffer(sys.stdin.buffer.read()).reshape(size, size)
print(min(timeit.repeat(lambda: numpy.linalg.eigh(a), number=1, repeat=int(sys.argv[2]))))
`;

/** LACUNA_PYTHON if set; else a current NumPy that micromamba installs once; else the system's. */
function python() {
  if (process.env.LACUNA_PYTHON) return process.env.LACUNA_PYTHON;
  if (!isOnPath('micromamba')) return 'python3';
  const prefix = cacheFolder('numpy');
  if (!existsSync(prefix)) {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'numpy'], {
      stdio: 'inherit',
    });
  }
  return join(prefix, 'bin', 'python');
}

/** The best time of LAPACK's dsyevd, through NumPy, on every core. */
export function lapackEigenSeconds(values, size, repeats) {
  // A forced OpenBLAS kernel would slow LAPACK down.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const input = Buffer.from(Float64Array.from(values).buffer);
  return Number(execFileSync(python(), ['-c', TIMER, String(size), String(repeats)], { input, env }));
}
