import { fileURLToPath } from 'node:url';

/** A file in dist/. The path holds both from this source file and from any bundle in that folder. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
}
