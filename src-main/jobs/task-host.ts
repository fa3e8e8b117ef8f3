/** What a task may ask of the worker that runs it. */
export interface TaskHost {
  /** Starts the engine, unless it is running. */
  needEngine: () => void;
  /** True once `Job.stop` has been called. */
  cancelled: () => boolean;
  /** Sends plain data to the job's `onReport`. */
  report: (news: unknown) => void;
}

type Task = (...args: never[]) => unknown;

/** A task whose module is loaded when it is first called. */
export function onDemand<Module extends Record<Name, Task>, Name extends string>(
  load: () => Promise<Module>,
  name: Name,
): (...args: Parameters<Module[Name]>) => Promise<Awaited<ReturnType<Module[Name]>>> {
  return async (...args: Parameters<Module[Name]>): Promise<Awaited<ReturnType<Module[Name]>>> =>
    (await load())[name](...args) as Awaited<ReturnType<Module[Name]>>;
}
