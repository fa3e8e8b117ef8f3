/** Writes the library's type declarations. */
import { execFileSync } from 'node:child_process';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const RELATIVE_IMPORT = /(?<=(?:from |import\()['"])\.[^'"]+/g;

/** Only the files that the entry reaches are kept, and their imports get the extension that Node's resolution wants. */
export async function buildTypes(folder: string, entry: string): Promise<void> {
  const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, '-p', 'tsconfig.library.json'], { stdio: 'inherit' });
  const reached = new Map([[join(folder, entry), '']]);
  for (const path of reached.keys()) {
    const text = await readFile(path, 'utf8');
    reached.set(path, text.replace(RELATIVE_IMPORT, '$&.js'));
    for (const [name] of text.matchAll(RELATIVE_IMPORT)) {
      const other = join(dirname(path), `${name}.d.ts`);
      if (!reached.has(other)) reached.set(other, '');
    }
  }
  await rm(folder, { recursive: true });
  for (const [path, text] of reached) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
}
