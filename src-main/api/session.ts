import type { PreferenceFile } from '../workspace/preferences';
import { Workspace } from '../workspace/workspace';
import type { AppEvent } from './contract';
import type { Dialogs } from './dialogs';
import { Exports } from './exports';
import { Imports } from './imports';
import { Projects } from './projects';
import { Runs } from './runs';
import { Sharing } from './sharing';
import { Studies } from './studies';
import { Tiles } from './tiles';
import { Trust } from './trust';
import { viewOf } from './views';

/** Everything behind one window. */
export class Session {
  readonly workspace: Workspace;
  readonly projects: Projects;
  readonly imports: Imports;
  readonly exports: Exports;
  readonly tiles: Tiles;
  readonly runs: Runs;
  readonly sharing: Sharing;
  readonly trust: Trust;
  readonly studies: Studies;

  /** `profile` is the folder for the app's own files. */
  constructor(
    readonly dialogs: Dialogs,
    profile: string,
    readonly preferences: PreferenceFile,
    readonly send: (event: AppEvent) => void,
  ) {
    this.workspace = new Workspace(() => {
      this.projects.autosave.schedule();
      send({ type: 'project', project: viewOf(this) });
    });
    preferences.onChange = () => this.workspace.changed(false);
    this.projects = new Projects(this.workspace, dialogs, profile, (message) =>
      send({ type: 'error', message }),
    );
    this.imports = new Imports(this.workspace, dialogs, this.projects);
    this.exports = new Exports(this.workspace, dialogs);
    this.tiles = new Tiles(this);
    this.runs = new Runs(this);
    this.sharing = new Sharing(this);
    this.trust = new Trust(this);
    this.studies = new Studies(this);
  }
}
