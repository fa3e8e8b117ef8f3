/** How a file was understood, as plain data: what `lacuna info` prints and the import dialog shows. */
import type { Kind } from '../../solvers/problem/data';
import { FormatError } from './dataset';
import { type ReadOptions, type Role, withChange } from './read-options';

/** A sheet or a variable. */
export interface Part {
  name: string;
  /** Such as "80 × 25 × 108". */
  detail?: string;
}

export interface ColumnPreview {
  /** What stands for the column in `roles` and `columnMissing`. */
  key: string;
  name: string;
  /** Triplets have roles of their own, which follow from the layout and `fourth`. */
  role: Role | 'row' | 'column' | 'value' | 'weight' | 'timestamp';
  missingShare?: number;
}

export interface Answer {
  label: string;
  /** What the answer adds. */
  change: ReadOptions;
  /** The options so far with that added: read again with these. */
  options: ReadOptions;
}

/** Something that only the user can settle. The likeliest answer is first. */
export interface Question {
  text: string;
  answers: Answer[];
}

export interface Preview {
  name: string;
  format?: string;
  parts: Part[];
  /** The single choices in force, given or worked out. One that is absent does not apply to this file. */
  chosen: ReadOptions;
  columns: ColumnPreview[];
  /** The first rows of data, as text, cut to the first `PREVIEW_COLUMNS` columns. */
  rows: string[][];
  /** Absent if the file could not be read to its end. */
  summary?: { kind: Kind; shape: number[]; known: number; missingShare: number };
  notes: string[];
  questions: Question[];
  /** Why the file cannot be read with these options, if no question says so. */
  fault?: string;
}

export const PREVIEW_ROWS = 20;
export const PREVIEW_COLUMNS = 200;

/** Thrown when reading cannot go on until a question is answered. */
export class Unsettled extends FormatError {}

/** One attempt to read a file: a reader notes here what it finds, so that it survives a refusal. */
export class Reading {
  readonly preview: Preview;
  private lastProgress = performance.now();

  constructor(
    name: string,
    readonly options: ReadOptions,
    private readonly onProgress?: (share: number) => void,
  ) {
    this.preview = { name, parts: [], chosen: {}, columns: [], rows: [], notes: [], questions: [] };
  }

  /** `share` runs from 0 to 1. */
  progress(share: number): void {
    if (performance.now() - this.lastProgress < 100) return;
    this.lastProgress = performance.now();
    this.onProgress?.(share);
  }

  choose(choices: ReadOptions): void {
    Object.assign(this.preview.chosen, choices);
  }

  /** Reading goes on, but gives no dataset. */
  ask(text: string, answers: [label: string, change: ReadOptions][]): void {
    this.preview.questions.push({
      text,
      answers: answers.map(([label, change]) => ({
        label,
        change,
        options: withChange(this.options, change),
      })),
    });
  }

  /** The part that the user named, or else the likeliest, or else the only one. Asks if there is none. */
  choosePart<T extends Part>(noun: 'sheet' | 'variable', parts: T[], likeliest?: T): T {
    if (parts.length === 0) throw new FormatError(`has no ${noun} of numbers`);
    this.preview.parts = parts.map(({ name, detail }) => ({ name, detail }));
    const wanted = this.options.part;
    const part =
      wanted === undefined
        ? (likeliest ?? (parts.length === 1 ? parts[0] : undefined))
        : (parts.find(({ name }) => name === wanted) ??
          parts.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()));
    if (!part) {
      this.ask(
        wanted === undefined
          ? `There is more than one ${noun}`
          : `There is no ${noun} named ${JSON.stringify(wanted)}`,
        parts.map(({ name, detail }) => [
          detail ? `Read ${name} (${detail})` : `Read ${name}`,
          { part: name },
        ]),
      );
      throw new Unsettled();
    }
    this.choose({ part: part.name });
    return part;
  }
}
