import type { StudyView } from '../../src-main/api/studies';
import { app } from '../state.svelte';

export type Page =
  | { type: 'catalogue' }
  | { type: 'generator' }
  | { type: 'new'; study: string }
  | { type: 'saved'; id: string };

/** What the Studies view shows. Until the user chooses, the project's last study. */
class Selection {
  private chosen = $state.raw<Page>();

  page: Page = $derived.by(() => {
    const { studies } = app.project;
    const { chosen } = this;
    if (chosen && (chosen.type !== 'saved' || studies.some(({ id }) => id === chosen.id))) return chosen;
    const last = studies.at(-1);
    return last ? { type: 'saved', id: last.id } : { type: 'catalogue' };
  });

  saved: StudyView | undefined = $derived.by(() => {
    const { page } = this;
    return page.type === 'saved' ? app.project.studies.find(({ id }) => id === page.id) : undefined;
  });

  show(page: Page): void {
    this.chosen = page;
  }
}

export const selection = new Selection();
