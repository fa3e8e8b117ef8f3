import { randomUUID } from 'node:crypto';
import { sharedArray } from '../../solvers/shared-array';
import type { Survey } from '../display/survey';
import type { ReadOptions } from '../formats/dataset';
import { Job, withJob } from '../jobs/job';
import { emptyProject, type Item, type Mask, type Project } from '../project/project';
import { find, freshName } from './lists';
import { MaskEditor } from './mask-editor';
import { Runner } from './runner';

/** The open project and what is going on in it. It knows nothing of windows. */
export class Workspace {
  project: Project = emptyProject();
  path?: string;
  readonly masks = new MaskEditor(() => this.viewer);
  readonly runner = new Runner((finished) => {
    this.changed(finished);
  });
  private readonly surveys = new WeakMap<Item, Survey>();
  /** Where each dataset was read from. A saved project holds no paths. */
  private readonly sources = new WeakMap<Item, string>();
  private edits = 0;
  private savedEdits = 0;
  private viewerJob?: Job;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(private readonly onChange: () => void) {}

  get dirty(): boolean {
    return this.project.items.length > 0 && (this.edits !== this.savedEdits || this.runner.busy);
  }

  /** A lasting worker for quick tasks, such as drawing and mask edits. */
  get viewer(): Job {
    if (!this.viewerJob?.alive) this.viewerJob = new Job({ threads: 1 });
    return this.viewerJob;
  }

  /** `edited` is false for a change that would not be missed if the project were not saved. */
  changed(edited = true): void {
    if (edited) this.edits++;
    this.onChange();
  }

  /** Edits take turns, so that each sees the last one whole and a save sees none half done. */
  inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  edit(work: () => unknown): Promise<void> {
    return this.inTurn(async () => {
      await work();
      this.changed();
    });
  }

  item(id: string): Item {
    return find(this.project.items, id);
  }

  surveyOf(item: Item): Survey {
    const survey = this.surveys.get(item);
    if (!survey) throw new Error('Every dataset is surveyed as it joins the project.');
    return survey;
  }

  sourceOf(item: Item): string | undefined {
    return this.sources.get(item);
  }

  /** Nothing changes unless the whole file can be read. */
  async import(path: string, options?: ReadOptions): Promise<Item> {
    const item = await withJob(async (job) => {
      const dataset = await job.call('readDataset', path, options);
      const read: Item = { id: randomUUID(), dataset, masks: [], activeMask: '', runs: [] };
      this.surveys.set(read, await job.call('survey', dataset.data));
      return read;
    });
    this.sources.set(item, path);
    await this.edit(() => {
      this.addMask(item);
      this.project.items.push(item);
      this.project.view = { item: item.id, tab: 'data' };
    });
    return item;
  }

  addMask(item: Item): void {
    const name = freshName('Mask', item.masks, true);
    const mask: Mask = {
      id: randomUUID(),
      name,
      role: 'test',
      hidden: sharedArray(Uint8Array, item.dataset.data.values.length),
    };
    item.masks.push(mask);
    item.activeMask = mask.id;
  }

  remove(item: Item): void {
    const { project } = this;
    for (const run of item.runs) this.runner.remove(item, run);
    project.items = project.items.filter((other) => other !== item);
    if (project.view.item === item.id) project.view = { item: project.items.at(-1)?.id, tab: 'data' };
  }

  /** Reads and checks the whole file before asking `mayReplace`, and before anything changes. */
  async open(path: string, mayReplace: () => Promise<boolean>): Promise<void> {
    const project = await withJob(async (job) => {
      const opened = await job.call('openProject', path);
      for (const item of opened.items) this.surveys.set(item, await job.call('survey', item.dataset.data));
      return opened;
    });
    for (const { masks } of project.items) await Promise.all(masks.map((mask) => this.masks.recount(mask)));
    const editsBefore = this.savedEdits;
    if (!(await mayReplace())) return;
    // The user chose to save first, perhaps to this very file, so what was read is out of date.
    if (this.savedEdits !== editsBefore) return this.open(path, () => Promise.resolve(true));
    await this.replace(project, path);
  }

  replace(project: Project, path?: string): Promise<void> {
    return this.inTurn(() => {
      for (const item of this.project.items) this.remove(item);
      // Ending the viewer releases the old project's arrays at once.
      this.viewerJob?.retire();
      this.viewerJob = undefined;
      this.project = project;
      this.path = path;
      this.savedEdits = this.edits;
      this.changed(false);
    });
  }

  save(path: string): Promise<void> {
    return this.inTurn(async () => {
      let edits = 0;
      await withJob((job) => {
        edits = this.edits;
        return job.call('saveProject', path, this.project);
      });
      this.path = path;
      this.savedEdits = edits;
      this.changed(false);
    });
  }
}
