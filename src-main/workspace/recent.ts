import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { saveFile } from '../formats/files';

const MOST_KEPT = 8;

/** The projects last opened or saved, newest first. The window knows them by id. */
export class RecentFiles {
  list: { id: string; path: string }[] = [];

  constructor(
    private readonly file: string,
    private readonly onChange: () => void,
  ) {}

  async load(): Promise<void> {
    const paths = await readFile(this.file, 'utf8')
      .then((text) => z.array(z.string()).parse(JSON.parse(text)))
      .catch(() => []);
    this.list = paths.map((path) => ({ id: randomUUID(), path }));
    this.onChange();
  }

  add(path: string): Promise<void> {
    return this.keep([{ id: randomUUID(), path }, ...this.list.filter((other) => other.path !== path)]);
  }

  async keep(list: RecentFiles['list']): Promise<void> {
    this.list = list.slice(0, MOST_KEPT);
    this.onChange();
    // A list that cannot be written is no reason to call a save failed.
    await saveFile(this.file, JSON.stringify(this.list.map(({ path }) => path))).catch(console.error);
  }
}
