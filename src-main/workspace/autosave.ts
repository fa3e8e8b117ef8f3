/** Keeps unsaved work on disk, so that a crash loses seconds at most. Each start of the app has its own folder. */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { saveFile } from '../formats/files';
import { withJob } from '../jobs/job';
import { documentOf } from '../project/project';
import { find } from './lists';
import { takingTurns } from './turns';
import type { Workspace } from './workspace';

const INDEX = 'index.json';
const DELAY_MS = 1000;

const summary = z.object({ name: z.string(), path: z.string().optional(), time: z.number() });

/** Work that an earlier start of the app left unsaved. */
export interface Unsaved extends z.infer<typeof summary> {
  id: string;
}

export class Autosave {
  unsaved: Unsaved[] = [];
  private readonly folder: string;
  /** The file that holds each large part. A part is written once; a mask, once for each revision. */
  private readonly files = new WeakMap<object, { name: string; revision: number }>();
  private timer?: NodeJS.Timeout;
  private readonly inTurn = takingTurns();
  private failing = false;
  private closed = false;

  constructor(
    private readonly root: string,
    private readonly workspace: Workspace,
    private readonly onFailure: (message: string) => void,
  ) {
    this.folder = join(root, randomUUID());
  }

  async findUnsaved(): Promise<void> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    for (const id of await readdir(this.root)) {
      if (id === basename(this.folder)) continue;
      if (existsSync(join(this.root, id, INDEX)))
        this.unsaved.push({ id, ...summary.parse(JSON.parse(await this.indexOf(id))) });
      else await rm(join(this.root, id), { recursive: true, force: true });
    }
    this.unsaved.sort((a, b) => b.time - a.time);
    this.workspace.changed(false);
  }

  async recover(id: string): Promise<void> {
    const { path, time } = find(this.unsaved, id);
    const index = await this.indexOf(id);
    const project = await withJob((job) => job.call('recoverProject', join(this.root, id), index));
    // Save must not go to a file that holds later work.
    const file = path === undefined ? undefined : await stat(path).catch(() => undefined);
    await this.workspace.replace(project, file && file.mtimeMs <= time ? path : undefined);
    this.workspace.changed();
    await this.inTurn(() => this.write());
    await this.discard(id);
  }

  async discard(id: string): Promise<void> {
    await rm(join(this.root, find(this.unsaved, id).id), { recursive: true, force: true });
    this.unsaved = this.unsaved.filter((other) => other.id !== id);
    this.workspace.changed(false);
  }

  schedule(): void {
    this.timer ??= setTimeout(() => {
      this.inTurn(() => {
        this.timer = undefined;
        return this.write();
      }).then(
        () => (this.failing = false),
        (error: unknown) => {
          if (!this.failing)
            this.onFailure(`Autosave failed, so save your work. ${(error as Error).message}`);
          this.failing = true;
        },
      );
    }, DELAY_MS);
  }

  /** For when the work has been saved, or knowingly given up. */
  close(): Promise<void> {
    this.closed = true;
    return this.inTurn(() => rm(this.folder, { recursive: true, force: true }));
  }

  private indexOf(id: string): Promise<string> {
    return readFile(join(this.root, id, INDEX), 'utf8');
  }

  private async write(): Promise<void> {
    if (this.closed) return;
    const { project, path, dirty, masks } = this.workspace;
    if (!dirty) return rm(join(this.folder, INDEX), { force: true });

    const document = documentOf(project);
    const revisions = new Map<unknown, number>();
    for (const { dataset, truth, weights, regression, runs, masks: own } of document.items) {
      const ofRuns = runs.flatMap((run) => [
        run.outcome,
        run.mask?.hidden,
        run.mask?.scored,
        run.weights?.values,
      ]);
      for (const part of [dataset, truth, weights?.values, regression, ...ofRuns])
        if (part) revisions.set(part, -1);
      for (const mask of own) revisions.set(mask.hidden, masks.stateOf(mask).revision);
    }
    for (const study of document.studies) revisions.set(study, -1);
    const needed = new Map<string, object>();
    const name = path ? basename(path) : (project.items.at(0)?.dataset.name ?? 'Untitled');
    const index = JSON.stringify({ ...document, name, path, time: Date.now() }, (_key, value: object) => {
      const revision = revisions.get(value);
      if (revision === undefined) return value;
      let file = this.files.get(value);
      if (file?.revision !== revision) this.files.set(value, (file = { name: randomUUID(), revision }));
      needed.set(file.name, value);
      return { part: file.name };
    });

    await mkdir(this.folder, { recursive: true });
    const present = await readdir(this.folder);
    const absent = [...needed].filter(([file]) => !present.includes(file));
    if (absent.length > 0) {
      await withJob(async (job) => {
        for (const [file, value] of absent)
          await job.call('writeArchive', join(this.folder, file), { value });
      });
    }
    // The index comes last, so the one on disk always has all its parts.
    await saveFile(join(this.folder, INDEX), index);
    for (const file of present) if (file !== INDEX && !needed.has(file)) await rm(join(this.folder, file));
  }
}
