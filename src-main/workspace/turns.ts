export type InTurn = <T>(work: () => T | Promise<T>) => Promise<T>;

/** Each piece of work starts when the one before it has ended, well or badly. */
export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = last.then(work);
    last = turn.catch(() => undefined);
    return turn;
  };
}
