/** Installs the .deb in release/, uses it as a new ordinary user, and removes both again. Run as root. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium, expect } from '@playwright/test';
import { decode, encode } from 'fast-png';
import { ensureSystemPackages } from '../../scripts/system-packages.js';
import { fail, isRoot } from '../../scripts/system.js';

const USER = `lacuna-test-${process.pid}`;
const PATIENCE = { timeout: 180_000 };
const asRoot = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).trim();
const step = (text) => console.log(`- ${text}`);

const deb = existsSync('release') && readdirSync('release').find((name) => name.endsWith('.deb'));
if (!isRoot || !deb) fail('Run this as root, after npm run dist.');
if (spawnSync('dpkg', ['--status', 'lacuna']).status === 0)
  fail('Lacuna is installed, and this would remove it.');
ensureSystemPackages(['xvfb', 'x11-utils', 'libglib2.0-bin', 'desktop-file-utils', 'shared-mime-info']);

asRoot('useradd', '--create-home', USER);
const [, , uid, gid, , home] = asRoot('getent', 'passwd', USER).split(':');
const user = (env) => ({
  uid: +uid,
  gid: +gid,
  cwd: home,
  env: { HOME: home, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8', ...env },
});
const asUser = (program, ...args) => execFileSync(program, args, { ...user(), encoding: 'utf8' });

/** Each leads a process group of its own, which is ended at the end. */
const started = [];
function start(program, args, options) {
  started.push(spawn(program, args, { stdio: 'ignore', detached: true, ...options }));
  return started.at(-1);
}

async function end({ pid }) {
  const states = () => spawnSync('ps', ['-o', 'stat=', '--sid', String(pid)], { encoding: 'utf8' }).stdout;
  const isAlive = () => /^[^Z\n]/m.test(states());
  if (isAlive()) process.kill(-pid, 'SIGTERM');
  await setTimeout(1000);
  if (isAlive()) process.kill(-pid, 'SIGKILL');
  await expect.poll(isAlive).toBe(false);
}

function tryCommand() {
  for (const file of [
    'assets/examples/cat.png',
    'assets/examples/rocket.jpg',
    'assets/examples/penguins.csv',
    'tests/samples/v73.mat',
  ])
    copyFileSync(file, join(home, basename(file)));
  const cat = decode(readFileSync('assets/examples/cat.png'));
  const { width, height } = cat;
  const isHidden = (pixel) => pixel % 7 === 0;
  const mask = Uint8Array.from({ length: width * height }, (_, pixel) => 255 * isHidden(pixel));
  execFileSync('tee', ['mask.png'], { ...user(), input: encode({ width, height, channels: 1, data: mask }) });
  asUser('lacuna', 'complete', 'cat.png', '--mask', 'mask.png', '--method', 'halrtc', '-o', 'filled.png');
  const errors = Array.from(decode(readFileSync(join(home, 'filled.png'))).data, (value, at) =>
    Math.abs(value - cat.data[at]),
  );
  assert(errors.every((error, at) => error === 0 || isHidden(Math.floor(at / 3))));
  const mean = errors.reduce((sum, error) => sum + error) / (errors.length / 7);
  assert(mean > 0 && mean < 10, `The filled pixels are ${mean} levels off.`);
  for (const file of ['rocket.jpg', 'v73.mat']) assert.match(asUser('lacuna', 'info', file), /×/);
  asUser('lacuna', 'compare', 'penguins.csv', '--hide', '0.2', '--methods', 'als', '-o', 'my work.lacuna');
  step('The command completes a picture, with no display and no Node.');
}

async function tryWindow(DISPLAY) {
  const app = start('lacuna-app', ['--remote-debugging-port=0'], user({ DISPLAY }));
  const portFile = join(home, '.config/Lacuna/DevToolsActivePort');
  await expect.poll(() => existsSync(portFile) && statSync(portFile).size > 0, PATIENCE).toBe(true);
  const browser = await chromium.connectOverCDP(
    `http://127.0.0.1:${parseInt(readFileSync(portFile, 'utf8'))}`,
  );
  await expect.poll(() => browser.contexts()[0].pages().length, PATIENCE).toBe(1);
  const [page] = browser.contexts()[0].pages();
  await page.getByRole('button', { name: 'A scratched cat' }).click(PATIENCE);
  await page.getByRole('button', { name: 'Complete', exact: true }).click();
  const project = () => page.evaluate(async () => (await window.lacuna.call('project')).value);
  await expect.poll(async () => (await project()).items[0].runs[0]?.state, PATIENCE).toMatch(/done|failed/);
  assert.equal((await project()).items[0].runs[0].state, 'done');
  await page.keyboard.press('F1');
  await expect(page.getByRole('article')).toContainText('First steps', PATIENCE);
  step('The window completes a picture, and opens its manual.');

  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const status = readFileSync(
    `/proc/${processInfo.find(({ type }) => type === 'renderer').id}/status`,
    'utf8',
  );
  assert.match(status, /^Seccomp:\s+2$/m);
  assert.match(status, /^NSpid:\t\d+\t\d+/m);
  step('Its page runs in a namespace of its own, under a system-call filter.');
  await browser.close();
  await end(app);
}

async function tryFileType(DISPLAY) {
  assert.match(
    asUser('gio', 'info', '--attributes=standard::content-type', 'my work.lacuna'),
    /application\/x-lacuna/,
  );
  start('gio', ['open', 'my work.lacuna'], user({ DISPLAY }));
  const windows = () =>
    execFileSync('xwininfo', ['-root', '-tree'], { ...user({ DISPLAY }), encoding: 'utf8' });
  await expect.poll(windows, PATIENCE).toContain('my work.lacuna');
  step('Opening a .lacuna file starts the app on it.');
}

let owned;
try {
  asRoot('apt-get', 'install', '-y', '-qq', resolve('release', deb));
  owned = asRoot('dpkg', '--listfiles', 'lacuna')
    .split('\n')
    .filter((path) => /lacuna/i.test(path));
  asRoot('desktop-file-validate', '/usr/share/applications/lacuna.desktop');
  const { mode, uid: owner } = statSync('/opt/Lacuna/chrome-sandbox');
  assert.deepEqual([mode & 0o7777, owner], [0o4755, 0]);
  step(`Installed ${deb}.`);

  tryCommand();
  const screen = start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1440x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const display = `:${parseInt(String(await once(screen.stdout, 'data')))}`;
  await tryWindow(display);
  await tryFileType(display);
} finally {
  for (const child of started.reverse()) await end(child);
  asRoot('dpkg', '--purge', 'lacuna');
  spawnSync('userdel', ['--force', '--remove', USER]);
}
assert.deepEqual(
  owned.filter((path) => existsSync(path)),
  [],
);
for (const cache of ['/usr/share/mime/globs2', '/usr/share/applications/mimeinfo.cache'])
  assert.doesNotMatch(readFileSync(cache, 'utf8'), /lacuna/);
assert(!existsSync(home));
step('Uninstalling leaves nothing behind.');
