/** Verdicts and intervals, for the window. */
import type { HandlersOf } from './calls';
import type { Session } from './session';

export const TRUST_CALLS = {};

export type TrustAnswers = object;

export type TrustView = Record<string, never>;

export class Trust {
  constructor(private readonly session: Session) {}

  get view(): TrustView {
    return {};
  }

  handlers(): HandlersOf<typeof TRUST_CALLS, TrustAnswers> {
    return {};
  }
}
