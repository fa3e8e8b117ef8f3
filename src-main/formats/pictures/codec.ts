import { readFile } from 'node:fs/promises';
import { builtFile } from '../../built-file';

interface CodecOptions {
  module: WebAssembly.Module;
  locateFile: (name: string) => string;
  printErr: (line: string) => void;
}

/**
 * Starts one of the WebAssembly codecs afresh, so that a failure or a huge picture leaves nothing behind,
 * and returns what it made and what it printed.
 */
export async function runCodec<T>(
  file: string,
  start: (options: CodecOptions) => Promise<unknown>,
  work: () => Promise<T>,
): Promise<{ made: T; warnings: string[] }> {
  const warnings: string[] = [];
  await start({
    module: await WebAssembly.compile(await readFile(builtFile(file))),
    locateFile: (name) => name,
    printErr: (line) => warnings.push(line),
  });
  // A codec that fails sets the exit code of the whole process.
  const { exitCode } = process;
  try {
    return { made: await work(), warnings };
  } finally {
    process.exitCode = exitCode;
  }
}
