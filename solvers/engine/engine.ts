/** This thread's heap and kernels. A job starts the engine once; all mathematics then uses it. */
import { type ArrayType, Heap } from './heap';
import {
  createBoard,
  KERNEL_NAMES,
  type KernelModules,
  type KernelName,
  type Membership,
  SCRATCH_BYTES,
  TeamMember,
} from './team';

export type Reals = Float32Array | Float64Array;
/** A float width, named by its array type. */
export type Width = ArrayType<Reals>;

export interface EngineOptions {
  modules: KernelModules;
  threads: number;
  /** One shared integer through which the host lends out fewer than `threads` for a while. */
  allowance: Int32Array;
  /** Starts a thread that calls `new TeamMember(membership).serve()`. */
  spawn: (membership: Membership) => void;
}

interface Engine {
  heap: Heap;
  leader: TeamMember;
  /** Threads start with the first loop worth sharing, so small problems never pay for them. */
  unstarted: Membership[];
  spawn: EngineOptions['spawn'];
}

let started: Engine | undefined;

function engine(): Engine {
  if (!started) throw new Error('The engine has not been started on this thread.');
  return started;
}

export function startEngine({ modules, threads, allowance, spawn }: EngineOptions): void {
  const heap = new Heap();
  const shared = { modules, memory: heap.memory, board: createBoard(), allowance };
  const [own, ...unstarted] = Array.from({ length: threads }, (_, index) => ({
    ...shared,
    index,
    scratch: heap.allocate(Uint8Array, SCRATCH_BYTES).byteOffset,
  }));
  started = { heap, leader: new TeamMember(own), unstarted, spawn };
}

/** An array on the heap, with arbitrary contents. It lives until the enclosing `scoped` ends. */
export function allocate<T>(type: ArrayType<T>, length: number): T {
  return engine().heap.allocate(type, length);
}

export function allocateZeros<T extends ArrayBufferView>(type: ArrayType<T>, length: number): T {
  const array = allocate(type, length);
  // On shared memory, fill() stores element by element and is several times slower.
  runKernel('clear', Float64Array, 1, array, array.byteLength);
  return array;
}

/** Frees everything that `work` allocates, so it must return nothing that lives on the heap. */
export function scoped<T>(work: () => T): T {
  const { heap } = engine();
  const mark = heap.top;
  try {
    return work();
  } finally {
    heap.top = mark;
  }
}

/** `scoped` for a generator: frees its allocations when it ends or is abandoned. */
export function* scopedSteps<Step, Outcome>(steps: Generator<Step, Outcome>): Generator<Step, Outcome> {
  const { heap } = engine();
  const mark = heap.top;
  try {
    return yield* steps;
  } finally {
    heap.top = mark;
  }
}

export function widthOf(array: Reals): Width {
  return array instanceof Float32Array ? Float32Array : Float64Array;
}

export function epsilon(width: Width): number {
  return width === Float32Array ? 2 ** -23 : 2 ** -52;
}

/** Runs chunks 0 to `chunks` of a kernel on all threads. Arrays must come from `allocate`. */
export function runKernel(
  name: KernelName,
  width: Width,
  chunks: number,
  ...args: (number | ArrayBufferView | undefined)[]
): void {
  const { heap, leader, unstarted, spawn } = engine();
  if (chunks > 1) for (const membership of unstarted.splice(0)) spawn(membership);
  const kernel = KERNEL_NAMES.indexOf(name) + (width === Float32Array ? 0 : KERNEL_NAMES.length);
  const numbers = args.map((arg) => (typeof arg === 'number' ? arg : (arg?.byteOffset ?? 0)));
  leader.lead(kernel, chunks, heap.pages, numbers);
}

const WORK_PER_CHUNK = 150_000;
const MAX_CHUNKS = 64;

/** How many chunks a loop of this many multiply-adds is worth. The thread count plays no part. */
export function chunksFor(work: number): number {
  return Math.max(1, Math.min(MAX_CHUNKS, Math.floor(work / WORK_PER_CHUNK)));
}
