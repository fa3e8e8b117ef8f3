import { InputError } from '../../solvers/errors';
import { describeMethods } from '../../solvers/methods/list';
import { REGRESSION_PARAMETERS } from '../../solvers/regression/parameters';
import { labelsOf } from '../formats/labels';
import { find } from '../workspace/lists';
import { COMMANDS } from './commands';
import { CALLS, type CallName, type Envelope, type Handlers } from './contract';
import { EXAMPLE_VIEWS, openExample } from './examples';
import { maskHandlers } from './masks';
import type { Session } from './session';
import { viewOf } from './views';

export function createHandlers(session: Session): Handlers {
  const { workspace, projects, imports, dialogs } = session;
  const { regressions } = workspace;

  return {
    ...session.tiles.handlers(),
    ...maskHandlers(workspace),
    ...session.runs.handlers(),
    ...session.exports.handlers(),
    ...session.sharing.handlers(),
    ...session.trust.handlers(),
    ...session.studies.handlers(),

    copyText: ({ text }) => dialogs.copyText(text),
    project: () => viewOf(session),
    methods: describeMethods,
    commands: () => COMMANDS,
    prefer: (change) => session.preferences.change(change),
    newProject: () => projects.startAfresh(),
    openProject: () => projects.choose(),
    saveProject: ({ askPath }) => projects.save(askPath),
    openRecent: ({ id }) => projects.openRecent(id),
    recover: ({ id }) => projects.recover(id),
    discardUnsaved: ({ id }) => projects.discardUnsaved(id),

    importData: ({ what }) => imports.choose(what),
    importText: ({ text }) => imports.import({ name: 'Pasted table', text }),
    examples: () => EXAMPLE_VIEWS,
    openExample: ({ id }) => openExample(session, id),
    changeImport: (options) => imports.data.change(options),
    endImport: ({ take }) => imports.data.end(take),
    attach: ({ item, what }) => imports.attach(workspace.item(item), what),
    detach: ({ item, what }) =>
      workspace.edit(() => (workspace.item(item)[what] = undefined), `Remove ${what}`),
    changeMaskImport: (choices) => imports.mask.change(choices),
    endMaskImport: ({ take }) => imports.mask.end(take),

    columns: ({ item }) => labelsOf(workspace.item(item).dataset).colIds,
    removeItem: ({ item }) => workspace.edit(() => workspace.remove(workspace.item(item)), 'Remove dataset'),
    select(call) {
      const { view } = workspace.project;
      const item = call.item === undefined ? undefined : workspace.item(call.item);
      if (item && call.mask) item.activeMask = find(item.masks, call.mask).id;
      workspace.project.view = { item: item?.id ?? view.item, tab: call.tab ?? view.tab };
      workspace.changed(false);
    },

    step: ({ direction }) => workspace.step(direction),

    regressionParameters: () => REGRESSION_PARAMETERS,
    regress: ({ item, setup }) => regressions.fit(workspace.item(item), setup),
    stopRegression: ({ item }) => regressions.stop(workspace.item(item)),
    regression({ item }) {
      const { regression } = workspace.item(item);
      if (!regression) return undefined;
      const { w, consistency } = regression.fit;
      const copies = {
        w: { ...w, values: w.values.slice() },
        consistency: consistency && { ...consistency, embedded: consistency.embedded.slice() },
      };
      return { ...regression, fit: { ...regression.fit, ...copies } };
    },
  };
}

/** Checks a call from the window against the contract, then makes it. */
export function dispatch(handlers: Handlers, name: unknown, argument: unknown): unknown {
  if (typeof name !== 'string' || !Object.hasOwn(CALLS, name))
    throw new Error('The window made an unknown call.');
  const parsed = CALLS[name as CallName].safeParse(argument);
  if (!parsed.success) throw new Error(`The window made an invalid call to ${name}.`);
  return (handlers[name as CallName] as (argument: unknown) => unknown)(parsed.data);
}

export async function envelope(work: () => unknown): Promise<Envelope> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    console.error(error);
    return { error: `Something went wrong: ${error instanceof Error ? error.message : String(error)}` };
  }
}
