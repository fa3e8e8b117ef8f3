/**
 * Runs one piece of work at a time; of those asked for meanwhile, only the last is run.
 * Each call returns a promise of the moment when nothing is left to do.
 */
export function latestOnly(): (work?: () => Promise<void>) => Promise<void> {
  let next: (() => Promise<void>) | undefined;
  let draining: Promise<void> | undefined;

  async function drain(): Promise<void> {
    await Promise.resolve();
    while (next) {
      const work = next;
      next = undefined;
      // What was asked about may have been removed meanwhile, and the next request puts that right.
      await work().catch(console.warn);
    }
    draining = undefined;
  }

  return (work) => {
    next = work ?? next;
    return (draining ??= drain());
  };
}
