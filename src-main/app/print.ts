import { randomUUID } from 'node:crypto';
import { BrowserWindow, session } from 'electron';
import { SCHEME } from './security';

const ADDRESS = `${SCHEME}://print/`;
const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
};

/** Prints in a hidden window, whose session can load this one page and nothing else. */
export async function printPdf(html: string): Promise<Uint8Array> {
  const own = session.fromPartition(randomUUID());
  own.setSpellCheckerEnabled(false);
  own.setSpellCheckerLanguages([]);
  own.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: url !== ADDRESS }));
  own.protocol.handle(SCHEME, () => new Response(html, { headers: HEADERS }));
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: own, sandbox: true, javascript: false, spellcheck: false },
  });
  try {
    await window.loadURL(ADDRESS);
    return await window.webContents.printToPDF({
      pageSize: 'A4',
      preferCSSPageSize: true,
      printBackground: true,
    });
  } finally {
    window.destroy();
    own.protocol.unhandle(SCHEME);
  }
}
