/** How the user likes the window, kept from one start of the app to the next. */
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { saveFile } from '../formats/files';
import { takingTurns } from './turns';

export const THEMES = ['system', 'light', 'dark'] as const;

const pixels = z.int().min(-1e5).max(1e5);
const preferences = z.object({
  theme: z.enum(THEMES),
  /** The sizes of panels, by name. */
  sizes: z.record(z.string().max(40), z.number()),
  /** Whether each panel is hidden, by name. */
  hidden: z.record(z.string().max(40), z.boolean()),
  window: z
    .object({ x: pixels, y: pixels, width: pixels, height: pixels, maximised: z.boolean() })
    .optional(),
});

export type Preferences = z.infer<typeof preferences>;
export const preferenceChange = preferences.partial();

export class PreferenceFile {
  current: Preferences = { theme: 'system', sizes: {}, hidden: {} };
  onChange?: () => void;
  private readonly inTurn = takingTurns();

  constructor(private readonly file: string) {}

  async load(): Promise<void> {
    this.current = await readFile(this.file, 'utf8')
      .then((text) => preferences.parse(JSON.parse(text)))
      .catch(() => this.current);
  }

  /** `sizes` and `hidden` are added to. */
  change(change: Partial<Preferences>): Promise<void> {
    const { sizes, hidden } = this.current;
    const records = { sizes: { ...sizes, ...change.sizes }, hidden: { ...hidden, ...change.hidden } };
    this.current = { ...this.current, ...change, ...records };
    this.onChange?.();
    return this.inTurn(() => saveFile(this.file, JSON.stringify(this.current))).catch(console.error);
  }
}
