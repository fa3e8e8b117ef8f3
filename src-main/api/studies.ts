/** Running studies and generating data, for the window. */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { sharedCopy } from '../../solvers/shared-array';
import { describeGenerated, GENERATOR } from '../../solvers/studies/generator';
import { describeStudies, findStudy } from '../../solvers/studies/list';
import { type Given, resolveValues, type StudyParameters } from '../../solvers/studies/parameters';
import { maskName } from '../../solvers/studies/recipe';
import type { StudyInfo } from '../../solvers/studies/study';
import { withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { seed } from '../project/settings-schema';
import { type Study, typedParams } from '../project/study-schema';
import { FILE_TYPES } from '../share/file-types';
import { synthetic } from '../studies/examples';
import { datasetsOf, type Order, orderOf, prepareStudy, sourcesOf } from '../studies/prepare';
import { filesOf, type ReportView, type Results } from '../studies/report';
import { StudyRunner } from '../studies/runner';
import { find, freshName } from '../workspace/lists';
import { type HandlersOf, id, none } from './calls';
import { chooseTarget, confirm } from './dialogs';
import type { Session } from './session';

const onStudy = z.object({ id });
const onExhibit = onStudy.extend({ exhibit: id });

export const STUDY_CALLS = {
  studyCatalogue: none,
  /** With an `id`, it takes that study's place. `text` is the one just chosen, or that of the study with this id. */
  startStudy: z.object({
    id: id.optional(),
    study: id,
    params: typedParams,
    seed,
    items: z.array(id).max(1000),
    withMasks: z.boolean(),
    text: id.optional(),
  }),
  resumeStudy: onStudy,
  stopStudy: onStudy,
  removeStudy: onStudy,
  chooseStudyText: none,
  studyReport: onStudy.extend({ width: z.int().min(200).max(4000) }),
  openStudyRun: onExhibit.extend({ link: id }),
  exportExhibit: onExhibit.extend({ extension: z.enum(['png', 'svg', 'csv', 'tex']) }),
  exportStudy: onStudy,
  generateDataset: z.object({ params: typedParams, seed }),
};

export interface StudyAnswers {
  studyCatalogue: { studies: StudyInfo[]; generator: StudyParameters };
  /** Its id. */
  startStudy: string;
  chooseStudyText: { id: string; name: string } | undefined;
  studyReport: ReportView;
  /** These two give the name of what was written, unless the user cancelled. */
  exportExhibit: string | undefined;
  exportStudy: string | undefined;
}

export interface StudyView extends Pick<Study, 'id' | 'name' | 'total'> {
  study: string;
  params: Given;
  seed: number;
  items: string[];
  withMasks: boolean;
  /** The names of the datasets that it ran on, and of the user's text. */
  sources: string[];
  text?: string;
  state: 'running' | 'stopped' | 'failed' | 'done';
  done: number;
  failure?: string;
}

export type StudiesView = StudyView[];

export class Studies {
  private readonly runner: StudyRunner;
  private chosenText?: Pick<Study, 'id' | 'text'>;
  /** The examples that have joined the project so that their runs could be opened, by name. */
  private readonly examples = new Map<string, Item>();

  constructor(private readonly session: Session) {
    this.runner = new StudyRunner(session.workspace);
  }

  get view(): StudiesView {
    return this.session.workspace.project.studies.map((study) => {
      const { id: studyId, name, total, setup, uses, text, done } = this.runner.latest(study);
      const failure = this.runner.failureOf(study);
      const idle = failure ? 'failed' : done.length < total ? 'stopped' : 'done';
      return {
        ...{ id: studyId, name, total, failure, ...setup },
        items: uses.map(({ item }) => item),
        withMasks: uses.some(({ masks }) => masks.length > 0),
        sources: setup.sources.map((source) => source.name),
        text: text?.name,
        state: this.runner.isRunning(study) ? 'running' : idle,
        done: done.length,
      };
    });
  }

  handlers(): HandlersOf<typeof STUDY_CALLS, StudyAnswers> {
    const { workspace, dialogs } = this.session;
    return {
      studyCatalogue: () => ({ studies: describeStudies(), generator: GENERATOR }),
      startStudy: ({ id: replaced, items, withMasks, text, ...order }) =>
        this.start(replaced, async () => ({
          ...order,
          uses: await Promise.all(items.map((item) => this.useOf(workspace.item(item), withMasks))),
          text:
            text === undefined
              ? undefined
              : find([...workspace.project.studies, this.chosenText ?? { id: '' }], text).text,
        })),
      resumeStudy: (call) => this.start(call.id, () => orderOf(this.study(call.id))),
      stopStudy: (call) => this.runner.stop(call.id),
      removeStudy: async (call) => {
        await this.runner.stop(call.id);
        const { project } = workspace;
        await workspace.edit(
          () => (project.studies = project.studies.filter((other) => other.id !== call.id)),
          'Remove study',
        );
      },
      chooseStudyText: async () => {
        const path = (await dialogs.choose('Choose a text', 'file')).at(0);
        if (path === undefined) return undefined;
        const text = { name: basename(path), bytes: await withJob((job) => job.call('readText', path)) };
        workspace.attachments.add(path);
        this.chosenText = { id: randomUUID(), text };
        return { id: this.chosenText.id, name: text.name };
      },
      studyReport: (call) => workspace.viewer.call('viewReport', this.resultsOf(call.id), call.width),
      openStudyRun: (call) => this.openRun(call.id, call.exhibit, call.link),
      exportExhibit: async (call) => {
        const results = this.resultsOf(call.id);
        const exhibit = await workspace.viewer.call('exhibitOf', results, call.exhibit);
        const suggestion = `${results.setup.study}-${exhibit.name}.${call.extension}`;
        const path = await chooseTarget(dialogs, 'Export', [FILE_TYPES[call.extension]], suggestion);
        if (path) await withJob((job) => job.call('saveExhibit', path, exhibit));
        return path && basename(path);
      },
      exportStudy: async (call) => {
        const folder = (await dialogs.choose('Export every figure and table to', 'folder')).at(0);
        if (folder === undefined) return undefined;
        const results = this.resultsOf(call.id);
        const present = filesOf(results, folder).filter(({ path }) => existsSync(path));
        const names = present.map(({ path }) => basename(path)).join(', ');
        if (present.length > 0 && !(await confirm(dialogs, 'Replace', `files in ${basename(folder)}`, names)))
          return undefined;
        await withJob((job) => job.call('saveStudyReport', results, folder));
        return `the study to ${basename(folder)}`;
      },
      generateDataset: (call) => this.generate(call.params, call.seed),
    };
  }

  private study(studyId: string): Study {
    return this.runner.latest(find(this.session.workspace.project.studies, studyId));
  }

  private resultsOf(studyId: string): Results {
    const { setup, done, total } = this.study(studyId);
    return { setup, done, total };
  }

  private async start(
    replaced: string | undefined,
    makeOrder: () => Order | Promise<Order>,
  ): Promise<string> {
    const { workspace } = this.session;
    let started = '';
    await workspace.edit(async () => {
      const { items, studies } = workspace.project;
      if (replaced) await this.runner.stop(replaced);
      const order = await makeOrder();
      const earlier = replaced ? this.study(replaced) : undefined;
      const prepared = await prepareStudy(workspace.viewer, order, items, earlier);
      const name = earlier?.name ?? freshName(findStudy(order.study).name, studies);
      this.runner.start({ ...prepared, study: { ...prepared.study, name } });
      started = prepared.study.id;
    });
    return started;
  }

  /** Copies the masks, so that later edits leave the study as it was. */
  private async useOf(item: Item, withMasks: boolean): Promise<Study['uses'][number]> {
    const { masks, viewer } = this.session.workspace;
    const drawn = item.masks.filter((mask) => masks.stateOf(mask).count > 0);
    const repairs = drawn
      .filter(({ role, apart }) => role === 'repair' && !apart)
      .map(({ hidden }) => hidden);
    return {
      item: item.id,
      unusable:
        repairs.length > 0 ? (await viewer.call('joinMasks', repairs[0], repairs.slice(1))).all : undefined,
      masks: drawn.flatMap(({ name, role, hidden }) =>
        withMasks && role === 'test' ? [{ name, hidden: sharedCopy(hidden) }] : [],
      ),
    };
  }

  /** A study keeps scores, not results, so the run is made again from its seed. */
  private async openRun(studyId: string, exhibit: string, link: string): Promise<void> {
    const { workspace, runs } = this.session;
    const { viewer, project } = workspace;
    const study = this.study(studyId);
    const { runs: recipes = {} } = await viewer.call('exhibitOf', this.resultsOf(studyId), exhibit);
    if (!Object.hasOwn(recipes, link)) throw new InputError('There is no run behind that point.');
    const recipe = recipes[link];
    const order = orderOf(study);
    const datasets = await datasetsOf(viewer, order, project.items);
    const { hidden, scored } = await viewer.call('studyMask', recipe, {
      sources: sourcesOf(order, datasets),
    });
    const dataset = datasets[recipe.source];
    const use = study.uses.at(recipe.source);
    let item = use ? workspace.item(use.item) : this.examples.get(dataset.name);
    if (!item || !project.items.includes(item))
      this.examples.set(dataset.name, (item = await workspace.add(dataset)));
    const name = maskName(recipe.mask, study.setup.sources[recipe.source]);
    const mask = { id: randomUUID(), name, role: 'test' as const, hidden, scored: use?.unusable && scored };
    await workspace.edit(async () => {
      // The test mask joins the dataset, so that other methods can be tried on it.
      const { masks } = workspace;
      const same = item.masks.find(
        (other) => other.role === 'test' && isDeepStrictEqual(other.hidden, scored),
      );
      const own =
        same ??
        workspace.addMask(item, {
          name: freshName(name, item.masks),
          role: 'test',
          hidden: sharedCopy(scored),
        });
      await masks.recount(own);
      item.activeMask = own.id;
      const { mask: present } = await masks.forRun(item, own);
      await runs.maker.start(
        item,
        { mask: isDeepStrictEqual(present?.hidden, hidden) ? present : mask },
        recipe.settings,
      );
    });
  }

  /** The dataset has every entry; a test mask hides those that are not sampled. */
  private async generate(params: Given, from: number): Promise<void> {
    const { workspace } = this.session;
    const settings = resolveValues('The generator', GENERATOR, params);
    const made = await withJob((job) => job.call('generate', settings, from));
    const name = freshName(
      'Generated matrix',
      workspace.project.items.map(({ dataset }) => dataset),
    );
    const note = `${describeGenerated(settings, made)} Seed ${from}.`;
    await workspace.add(synthetic(name, made.data, note), undefined, async (item) => {
      await workspace.masks.recount(
        Object.assign(item.masks[0], { name: 'Not sampled', hidden: made.hidden }),
      );
      if (settings.noise > 0) item.truth = { name: 'Without the noise', data: made.truth, leftOut: 0 };
    });
  }
}
