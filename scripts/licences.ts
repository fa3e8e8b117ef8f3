/** Gathers the licences of the packages that are bundled. */
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url: string };
}

const PREFACE = `Lacuna includes the software and fonts below, unchanged. The source of each is at the address given.
The licences of Electron and Chromium are in the app's folder, and the credits of the examples in assets/.`;

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license, repository } = JSON.parse(
    await readFile(join(folder, 'package.json'), 'utf8'),
  ) as Manifest;
  // Codecs keep the licences of the C libraries inside them in folders of their own.
  const entries = await readdir(folder, { recursive: true });
  const files = entries.filter(
    (path) =>
      /(^|[\\/])(licen[cs]e|copying|notice)[^\\/]*$/i.test(path) &&
      !/node_modules|\.(.?[jt]s|svelte|map)$/.test(path),
  );
  const texts = await Promise.all(files.sort().map((path) => readFile(join(folder, path), 'utf8')));
  const address = typeof repository === 'object' ? repository.url : repository;
  return [`${name} ${version} (${license ?? 'see below'})\n${address ?? ''}`, ...texts]
    .map((text) => text.trim())
    .join('\n\n');
}

export async function writeLicences(path: string, bundled: string[]): Promise<void> {
  const folders = bundled.flatMap(
    (file) =>
      /^(?!\0)(?:\(disabled\):)?(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(
        file.replaceAll('\\', '/'),
      )?.[1] ?? [],
  );
  const notices = new Set(await Promise.all([...new Set(folders)].map(noticeOf)));
  await writeFile(path, `${[PREFACE, ...[...notices].sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`);
}
