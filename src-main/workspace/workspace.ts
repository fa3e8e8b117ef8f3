import { randomUUID } from 'node:crypto';
import { sharedArray } from '../../solvers/shared-array';
import type { Survey } from '../display/survey';
import type { Dataset } from '../formats/dataset';
import type { ReadOptions } from '../formats/read-options';
import { Job, withJob } from '../jobs/job';
import { emptyProject, type Item, type Mask, type Project } from '../project/project';
import type { Run } from '../project/run';
import { find, freshName } from './lists';
import { MaskEditor } from './mask-editor';
import { Regressions } from './regressions';
import { Runner } from './runner';
import { takingTurns } from './turns';
import { type Direction, UndoList } from './undo';

/** The open project and what is going on in it. It knows nothing of windows. */
export class Workspace {
  project: Project = emptyProject();
  path?: string;
  readonly undoList = new UndoList();
  readonly masks = new MaskEditor(() => this.viewer, this.undoList);
  readonly runner = new Runner((finished) => {
    this.changed(finished);
  });
  readonly regressions = new Regressions(this);
  /** Where each dataset was read from. A saved project holds no paths. */
  readonly inputs = new WeakMap<Dataset, string>();
  /** The files of masks, weights and truth that have been read. */
  readonly attachments = new Set<string>();
  /** Called just before another project takes this one's place, to end any work on it. */
  readonly onClose = new Set<() => void>();
  private readonly surveys = new WeakMap<Item, Survey>();
  private edits = 0;
  private savedEdits = 0;
  private viewerJob?: Job;
  /** Edits take turns, so that each sees the last one whole and a save sees none half done. */
  private readonly inTurn = takingTurns();

  constructor(private readonly onChange: () => void) {}

  get dirty(): boolean {
    const { items, studies, notes } = this.project;
    return (
      items.length + studies.length + notes.length > 0 && (this.edits !== this.savedEdits || this.runner.busy)
    );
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

  /** An edit with a `label`, such as "Rename run", can be undone. */
  edit(work: () => unknown, label?: string): Promise<void> {
    return this.inTurn(async () => {
      await (label ? this.undoList.record(this.project, label, work) : work());
      this.changed();
    });
  }

  /** Returns the label of the edit that was undone or redone, if there was one. */
  step(direction: Direction): Promise<string | undefined> {
    return this.inTurn(async () => {
      const { project } = this;
      const before = project.items;
      const label = await this.undoList.take(direction);
      for (const item of before) if (!project.items.includes(item)) this.endWorkOn(item);
      for (const item of project.items) {
        if (!item.masks.some(({ id }) => id === item.activeMask)) item.activeMask = item.masks[0].id;
      }
      const returned = project.items.find((item) => !before.includes(item));
      const shown =
        returned ?? project.items.find(({ id }) => id === project.view.item) ?? project.items.at(-1);
      project.view = { ...project.view, item: shown?.id };
      this.changed(label !== undefined);
      return label;
    });
  }

  item(id: string): Item {
    return find(this.project.items, id);
  }

  maskOf(ids: { item: string; mask: string }): [Item, Mask] {
    const item = this.item(ids.item);
    return [item, find(item.masks, ids.mask)];
  }

  runOf(ids: { item: string; run: string }): [Item, Run] {
    const item = this.item(ids.item);
    return [item, find(item.runs, ids.run)];
  }

  surveyOf(item: Item): Survey {
    const survey = this.surveys.get(item);
    if (!survey) throw new Error('Every dataset is surveyed as it joins the project.');
    return survey;
  }

  /** `prepare` may give it its first mask. */
  async add(dataset: Dataset, reading?: ReadOptions, prepare?: (item: Item) => unknown): Promise<Item> {
    const weights = dataset.weights && { name: 'Weight column', values: dataset.weights };
    const item: Item = { id: randomUUID(), dataset, reading, masks: [], activeMask: '', runs: [], weights };
    this.surveys.set(item, await this.viewer.call('survey', dataset.data));
    await this.edit(async () => {
      this.addMask(item);
      await prepare?.(item);
      this.project.items.push(item);
      this.project.view = { item: item.id, tab: 'data' };
    });
    return item;
  }

  addMask(item: Item, given?: Omit<Mask, 'id'>): Mask {
    const mask: Mask = {
      id: randomUUID(),
      ...(given ?? {
        name: freshName('Mask', item.masks, true),
        role: 'test',
        hidden: sharedArray(Uint8Array, item.dataset.data.values.length),
      }),
    };
    item.masks.push(mask);
    item.activeMask = mask.id;
    return mask;
  }

  remove(item: Item): void {
    const { project } = this;
    this.endWorkOn(item);
    project.items = project.items.filter((other) => other !== item);
    if (project.view.item === item.id) project.view = { item: project.items.at(-1)?.id, tab: 'data' };
  }

  private endWorkOn(item: Item): void {
    const ended = item.runs.filter(({ outcome }) => outcome);
    for (const run of item.runs) this.runner.remove(item, run);
    // They stay with the dataset, which an undo may bring back.
    item.runs = ended;
    this.regressions.stop(item);
  }

  /** Reads and checks the whole file before asking `mayReplace`, and before anything changes. */
  async open(path: string, mayReplace: () => Promise<boolean>): Promise<boolean> {
    const read = (): Promise<Project> => withJob((job) => job.call('openProject', path));
    const project = await read();
    const editsBefore = this.savedEdits;
    if (!(await mayReplace())) return false;
    // If the user chose to save first, it may have been to this very file.
    await this.replace(this.savedEdits === editsBefore ? project : await read(), path);
    return true;
  }

  replace(project: Project, path?: string): Promise<void> {
    return this.inTurn(async () => {
      // Ending the viewer releases the old project's arrays at once.
      this.viewerJob?.retire();
      this.viewerJob = undefined;
      for (const item of project.items) {
        this.surveys.set(item, await this.viewer.call('survey', item.dataset.data));
        for (const mask of item.masks) await this.masks.recount(mask);
      }
      for (const end of this.onClose) end();
      for (const item of this.project.items) this.remove(item);
      this.undoList.clear();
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
