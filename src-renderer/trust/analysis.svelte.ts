import { untrack } from 'svelte';

/** The answer to a slow question, which the user may stop and ask again. */
export class Analysis<Value> {
  value = $state.raw<Value>();
  fault = $state<string>();
  waiting = $state(false);
  private asked = 0;

  /** An answer of undefined means that it was stopped. */
  constructor(private readonly question: () => Promise<Value | undefined>) {}

  readonly ask = async (): Promise<void> => {
    const turn = ++this.asked;
    [this.value, this.fault, this.waiting] = [undefined, undefined, true];
    const answer = await untrack(this.question).then(
      (value) => ({ value }),
      (error: unknown) => ({ fault: (error as Error).message }),
    );
    if (turn === this.asked) Object.assign(this, answer, { waiting: false });
  };
}

/** Asks at once. */
export function analysis<Value>(question: () => Promise<Value | undefined>): Analysis<Value> {
  const started = new Analysis(question);
  void started.ask();
  return started;
}
