/** Running studies, for the window. */
import type { HandlersOf } from './calls';
import type { Session } from './session';

export const STUDY_CALLS = {};

export type StudyAnswers = object;

export type StudiesView = Record<string, never>;

export class Studies {
  constructor(private readonly session: Session) {}

  get view(): StudiesView {
    return {};
  }

  handlers(): HandlersOf<typeof STUDY_CALLS, StudyAnswers> {
    return {};
  }
}
