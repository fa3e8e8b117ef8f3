export const LEVELS = ['reliable', 'doubtful', 'unreliable'] as const;
export type Level = (typeof LEVELS)[number];

export interface Verdict {
  level: Level;
  /** Sentences, the gravest first. */
  reasons: string[];
  /** What to do next. */
  advice: string[];
}
