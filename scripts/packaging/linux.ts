/** The .deb and the .tar.gz, from electron-builder's folder. Its own targets for these must download their tools. */
import { execFileSync } from 'node:child_process';
import { chmod, cp, mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { description, version } from '../../package.json';
import { run } from '../system.js';

const HOME = 'opt/Lacuna';
const COPIES = {
  'usr/share/applications/lacuna.desktop': 'scripts/packaging/lacuna.desktop',
  'usr/share/mime/packages/lacuna.xml': 'scripts/packaging/lacuna-mime.xml',
  'usr/share/icons/hicolor/512x512/apps/lacuna.png': 'assets/icon.png',
  'usr/share/icons/hicolor/scalable/apps/lacuna.svg': 'assets/icon.svg',
  'usr/share/doc/lacuna/copyright': 'LICENSE',
};
const LINKS = {
  'usr/bin/lacuna': `/${HOME}/resources/bin/lacuna`,
  'usr/bin/lacuna-app': `/${HOME}/lacuna-app`,
  'usr/share/doc/lacuna/THIRD-PARTY-LICENSES.txt': `/${HOME}/resources/THIRD-PARTY-LICENSES.txt`,
};
/** The first of each pair is the name in Debian 13 and Ubuntu 24.04. */
const DEPENDS =
  'libgtk-3-0t64 | libgtk-3-0, libasound2t64 | libasound2, libnss3, libgbm1, libudev1, shared-mime-info';

const outputOf = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8' }).trim();

export function packTar(folder: string, out: string, quick: boolean): void {
  const name = `lacuna-${version}-linux-${process.arch}`;
  const naming = ['--owner=0', '--group=0', '--mode=go-w,a+rX', `--transform=s,^\\.,${name},`];
  run('tar', [
    '-cf',
    join(out, `${name}.tar.gz`),
    '-I',
    quick ? 'gzip -1' : 'gzip',
    ...naming,
    '-C',
    folder,
    '.',
  ]);
}

export async function packDeb(folder: string, out: string, quick: boolean): Promise<void> {
  const root = join(out, 'deb-root');
  const place = async (path: string): Promise<string> => {
    await mkdir(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  await rm(root, { recursive: true, force: true });
  await cp(folder, await place(HOME), { recursive: true });
  for (const [path, source] of Object.entries(COPIES)) await cp(source, await place(path));
  for (const [path, target] of Object.entries(LINKS)) await symlink(target, await place(path));
  const control = {
    Package: 'lacuna',
    Version: version.replace('-', '~'),
    Architecture: outputOf('dpkg', '--print-architecture'),
    Maintainer: 'The Lacuna authors',
    'Installed-Size': parseInt(outputOf('du', '-sk', root)),
    Depends: DEPENDS,
    Recommends: 'desktop-file-utils, fonts-dejavu-core',
    Section: 'science',
    Priority: 'optional',
    Description: `matrix and tensor completion\n ${description}`,
  };
  const fields = Object.entries(control).map(([field, value]) => `${field}: ${value}\n`);
  await writeFile(await place('DEBIAN/control'), fields.join(''));
  run('chmod', ['-R', 'go-w,a+rX', root]);
  // Where users may not make namespaces, as on Ubuntu 24.04, Chromium builds its sandbox through this helper.
  await chmod(join(root, HOME, 'chrome-sandbox'), 0o4755);
  run('dpkg-deb', ['--root-owner-group', ...(quick ? ['-Zgzip', '-z1'] : ['-Zxz']), '--build', root, out]);
  await rm(root, { recursive: true });
}
