import { BrowserWindow, nativeTheme, screen } from 'electron';
import { builtFile } from '../built-file';
import type { Preferences } from '../workspace/preferences';

const SMALLEST = { minWidth: 1024, minHeight: 700 };
const USUAL = { width: 1440, height: 900 };

export const ICON = builtFile('../assets/icon.png');

/** Where it was last, as far as today's screens allow. */
export function createWindow(last: Preferences['window']): BrowserWindow {
  const { workArea } = last ? screen.getDisplayMatching(last) : screen.getPrimaryDisplay();
  const width = Math.min((last ?? USUAL).width, workArea.width);
  const height = Math.min((last ?? USUAL).height, workArea.height);
  const within = (place: number, start: number, slack: number): number =>
    Math.max(start, Math.min(place, start + slack));
  const window = new BrowserWindow({
    title: 'Lacuna',
    icon: ICON,
    ...SMALLEST,
    width,
    height,
    x: last && within(last.x, workArea.x, workArea.width - width),
    y: last && within(last.y, workArea.y, workArea.height - height),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181c' : '#ffffff',
    webPreferences: {
      preload: builtFile('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (last?.maximised) window.maximize();
  return window;
}

export function placeOf(window: BrowserWindow): Preferences['window'] {
  return { ...window.getNormalBounds(), maximised: window.isMaximized() };
}
