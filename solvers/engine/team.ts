/**
 * How threads share a parallel loop. The job's thread posts a kernel call and a count of chunks;
 * every thread then claims chunks until none is left. Nobody waits for a thread that has not
 * started yet, and which thread takes a chunk never affects the result.
 */

export const KERNEL_NAMES = [
  'clear',
  'combine',
  'consensus',
  'copy',
  'multiply',
  'reflect',
  'rotate',
  'sampleProduct',
  'solveRows',
  'sparseMultiply',
  'updateAndMultiply',
  'updateAndMultiplyHermitian',
  'whereKnown',
] as const;
export type KernelName = (typeof KERNEL_NAMES)[number];

/** The kernels compiled for float32, then for float64. */
export type KernelModules = readonly [WebAssembly.Module, WebAssembly.Module];

/** After the kernels of both widths comes a call that runs TypeScript; see tasks.ts. */
export const TASK_CALL = 2 * KERNEL_NAMES.length;

export const SCRATCH_BYTES = 2 << 20;

/** What one thread needs to join a team. It survives being posted to a worker. */
export interface Membership {
  modules: KernelModules;
  memory: WebAssembly.Memory;
  board: SharedArrayBuffer;
  /** One shared integer: how many threads may work just now. */
  allowance: Int32Array;
  /** 0 for the job's own thread. */
  index: number;
  scratch: number;
}

const UNCLAIMED = 0;
const UNFINISHED = 16; // On its own cache line.
const FAILED = 17;
const CALL_OFFSET = 128;
const MAX_ARGUMENTS = 28;
const SPINS_BEFORE_SLEEP = 30_000;

export function createBoard(): SharedArrayBuffer {
  return new SharedArrayBuffer(CALL_OFFSET + 8 * (4 + MAX_ARGUMENTS));
}

export class TeamMember {
  private readonly kernels: ((...args: number[]) => void)[];
  private readonly counters: Int32Array;
  /** Kernel, chunk count, heap pages, argument count, arguments. */
  private readonly call: Float64Array;
  private pages = 0;
  /** Inside a chunk, any loop of its own is run by this thread alone. */
  private inChunk = false;

  constructor(
    readonly membership: Membership,
    runTask: (...args: number[]) => void,
  ) {
    const { modules, memory, board } = membership;
    this.counters = new Int32Array(board, 0, CALL_OFFSET / 4);
    this.call = new Float64Array(board, CALL_OFFSET);
    this.kernels = modules.flatMap((module) => {
      const { exports } = new WebAssembly.Instance(module, { env: { memory } });
      return KERNEL_NAMES.map((name) => exports[name] as (...args: number[]) => void);
    });
    this.kernels.push(runTask);
  }

  /** How many threads would share a loop that began now. */
  get threads(): number {
    return this.inChunk ? 1 : Atomics.load(this.membership.allowance, 0);
  }

  /** Runs every chunk, with whichever threads are free to help, and returns when all are done. */
  lead(kernel: number, chunks: number, pages: number, args: number[]): void {
    const { counters, call } = this;
    if (chunks <= 1 || this.threads <= 1) {
      for (let chunk = 0; chunk < chunks; chunk++) {
        this.kernels[kernel](chunk, this.membership.scratch, ...args);
      }
      return;
    }
    call.set([kernel, chunks, pages, args.length, ...args]);
    Atomics.store(counters, UNFINISHED, chunks);
    Atomics.store(counters, UNCLAIMED, chunks);
    Atomics.notify(counters, UNCLAIMED, chunks - 1);
    while (this.runOneChunk());
    for (let left; (left = Atomics.load(counters, UNFINISHED)) > 0;) this.waitWhile(UNFINISHED, left);
    if (Atomics.exchange(counters, FAILED, 0)) throw new Error('A compute kernel failed.');
  }

  /** The whole life of a compute thread. */
  serve(): never {
    const { allowance, index } = this.membership;
    for (;;) {
      const allowed = Atomics.load(allowance, 0);
      if (index >= allowed) Atomics.wait(allowance, 0, allowed);
      else if (!this.runOneChunk()) this.waitWhile(UNCLAIMED, 0);
    }
  }

  private runOneChunk(): boolean {
    const { counters, call } = this;
    const ticket = Atomics.load(counters, UNCLAIMED);
    if (ticket === 0) return false;
    if (Atomics.compareExchange(counters, UNCLAIMED, ticket, ticket - 1) !== ticket) return true;
    // The call is read only now: it cannot be replaced while a claimed chunk is unfinished.
    const [kernel, chunks, pages, count] = call;
    try {
      if (pages !== this.pages) this.membership.memory.grow(0); // Shows this thread the new size.
      this.pages = pages;
      this.inChunk = true;
      this.kernels[kernel](chunks - ticket, this.membership.scratch, ...call.subarray(4, 4 + count));
    } catch {
      Atomics.store(counters, FAILED, 1);
    }
    this.inChunk = false;
    if (Atomics.sub(counters, UNFINISHED, 1) === 1) Atomics.notify(counters, UNFINISHED);
    return true;
  }

  /** Loops follow each other faster than a sleeping thread wakes, so spin a little first. */
  private waitWhile(counter: number, value: number): void {
    for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
      if (Atomics.load(this.counters, counter) !== value) return;
    }
    Atomics.wait(this.counters, counter, value);
  }
}
