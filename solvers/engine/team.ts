/**
 * How threads share a parallel loop. The job's thread posts a kernel call and a count of chunks;
 * every thread then claims chunks until none is left. Nobody waits for a thread that has not
 * started yet, and which thread takes a chunk never affects the result.
 */

export const KERNEL_NAMES = [
  'addPatches',
  'clear',
  'combine',
  'conditionRows',
  'consensus',
  'copy',
  'fillPatches',
  'filterRows',
  'invert',
  'matchPatches',
  'multiply',
  'multiplyEntries',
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

export const SCRATCH_BYTES = 8 << 20;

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
const LOOP_BYTES = 512;
const SPINS_BEFORE_SLEEP = 30_000;

/** A count of the loops posted so far, then room for a loop of tasks and a loop of kernel chunks. */
export function createBoard(): SharedArrayBuffer {
  return new SharedArrayBuffer(3 * LOOP_BYTES);
}

interface Loop {
  counters: Int32Array;
  /** Kernel, chunk count, heap pages, argument count, arguments. */
  call: Float64Array;
}

export class TeamMember {
  private readonly kernels: ((...args: number[]) => void)[];
  private readonly posted: Int32Array;
  /** Two loops can be open at once, so that a thread with no task left helps with the leader's. */
  private readonly tasks: Loop;
  private readonly chunks: Loop;
  private pages = 0;

  constructor(
    readonly membership: Membership,
    runTask: (...args: number[]) => void,
  ) {
    const { modules, memory, board } = membership;
    this.posted = new Int32Array(board, 0, 1);
    [this.tasks, this.chunks] = [LOOP_BYTES, 2 * LOOP_BYTES].map((start) => ({
      counters: new Int32Array(board, start, CALL_OFFSET / 4),
      call: new Float64Array(board, start + CALL_OFFSET, (LOOP_BYTES - CALL_OFFSET) / 8),
    }));
    this.kernels = modules.flatMap((module) => {
      const { exports } = new WebAssembly.Instance(module, { env: { memory } });
      return KERNEL_NAMES.map((name) => exports[name] as (...args: number[]) => void);
    });
    this.kernels.push(runTask);
  }

  /** How many threads would share a loop that began now. A compute thread runs its own loops alone. */
  get threads(): number {
    const { index, allowance } = this.membership;
    return index > 0 ? 1 : Atomics.load(allowance, 0);
  }

  /** Runs every chunk, the first itself and the rest with whichever threads are free, and returns when all are done. */
  lead(kernel: number, chunks: number, pages: number, args: number[]): void {
    if (chunks <= 1 || this.threads <= 1) {
      for (let chunk = 0; chunk < chunks; chunk++)
        this.kernels[kernel](chunk, this.membership.scratch, ...args);
      return;
    }
    const loop = kernel === TASK_CALL ? this.tasks : this.chunks;
    const { counters, call } = loop;
    call.set([kernel, chunks, pages, args.length, ...args]);
    Atomics.store(counters, UNFINISHED, chunks);
    Atomics.store(counters, UNCLAIMED, chunks - 1);
    Atomics.add(this.posted, 0, 1);
    Atomics.notify(this.posted, 0);
    this.runChunk(loop, chunks);
    while (this.claimChunk(loop));
    for (let left; (left = Atomics.load(counters, UNFINISHED)) > 0;) waitWhile(counters, UNFINISHED, left);
    if (Atomics.exchange(counters, FAILED, 0)) throw new Error('A compute kernel failed.');
  }

  /** The whole life of a compute thread. */
  serve(): never {
    const { allowance, index } = this.membership;
    for (;;) {
      const allowed = Atomics.load(allowance, 0);
      const seen = Atomics.load(this.posted, 0);
      if (index >= allowed) Atomics.wait(allowance, 0, allowed);
      else if (!this.claimChunk(this.tasks) && !this.claimChunk(this.chunks)) waitWhile(this.posted, 0, seen);
    }
  }

  /** False if none is left. */
  private claimChunk(loop: Loop): boolean {
    const ticket = Atomics.load(loop.counters, UNCLAIMED);
    if (ticket === 0) return false;
    if (Atomics.compareExchange(loop.counters, UNCLAIMED, ticket, ticket - 1) === ticket)
      this.runChunk(loop, ticket);
    return true;
  }

  private runChunk({ counters, call }: Loop, ticket: number): void {
    // The call is read only now: it cannot be replaced while a claimed chunk is unfinished.
    const [kernel, chunks, pages, count] = call;
    try {
      if (pages !== this.pages) this.membership.memory.grow(0); // Shows this thread the new size.
      this.pages = pages;
      this.kernels[kernel](chunks - ticket, this.membership.scratch, ...call.subarray(4, 4 + count));
    } catch {
      Atomics.store(counters, FAILED, 1);
    }
    if (Atomics.sub(counters, UNFINISHED, 1) === 1) Atomics.notify(counters, UNFINISHED);
  }
}

/** Loops follow each other faster than a sleeping thread wakes, so spin a little first. */
function waitWhile(counters: Int32Array, index: number, value: number): void {
  for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
    if (Atomics.load(counters, index) !== value) return;
  }
  Atomics.wait(counters, index, value);
}
