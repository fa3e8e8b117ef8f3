/** Notes, figures, reports and copies to share. */
import type { HandlersOf } from './calls';
import type { Session } from './session';

export const SHARING_CALLS = {};

export type SharingAnswers = object;

export type SharingView = Record<string, never>;

export class Sharing {
  constructor(private readonly session: Session) {}

  get view(): SharingView {
    return {};
  }

  handlers(): HandlersOf<typeof SHARING_CALLS, SharingAnswers> {
    return {};
  }
}
