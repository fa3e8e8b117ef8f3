/** The page can load its own files and talk to the main process, and nothing else. */
import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, type IpcMainInvokeEvent, protocol, session } from 'electron';
import { builtFile } from '../built-file';

export const SCHEME = 'lacuna';
const ORIGIN = `${SCHEME}://app`;
export const PAGE = `${ORIGIN}/index.html`;

const CONTENT_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
};

/** Must be called before the app is ready. */
export function restrictPages(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export async function servePage(): Promise<void> {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would fetch its dictionaries from the network.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(`${ORIGIN}/`) }),
  );

  const folder = builtFile('renderer');
  const served = await readdir(folder);
  protocol.handle(SCHEME, async ({ url }) => {
    const name = new URL(url).pathname.slice(1);
    if (!served.includes(name)) return new Response(null, { status: 404 });
    const headers = { 'Content-Type': MEDIA_TYPES[extname(name)], 'Content-Security-Policy': CONTENT_POLICY };
    return new Response(await readFile(join(folder, name)), { headers });
  });
}

export function checkSender({ senderFrame }: IpcMainInvokeEvent): void {
  if (senderFrame?.url !== PAGE) throw new Error('A call came from outside the app’s own page.');
}
