/** This thread's heap and kernels. A job starts the engine once; all mathematics then uses it. */
import { type ArrayType, createMemory, Heap } from './heap';
import { decodeCall } from './task-calls';
import {
  createBoard,
  KERNEL_NAMES,
  type KernelModules,
  type KernelName,
  type Membership,
  SCRATCH_BYTES,
  TASK_CALL,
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
  /** Called at every kernel, as a sign of life. */
  pulse?: () => void;
  /** Starts a thread that calls `serveEngine(membership)`. */
  spawn: (membership: Membership) => void;
}

interface Engine {
  heap: Heap;
  member: TeamMember;
  threads: number;
  /** Threads start with the first loop worth sharing, so small problems never pay for them. */
  unstarted: Membership[];
  spawn: EngineOptions['spawn'];
  pulse?: () => void;
}

let started: Engine | undefined;

function engine(): Engine {
  if (!started) throw new Error('The engine has not been started on this thread.');
  return started;
}

export function startEngine({ modules, threads, allowance, spawn, pulse }: EngineOptions): void {
  const heap = new Heap(createMemory());
  const shared = { modules, memory: heap.memory, board: createBoard(), allowance };
  const [own, ...unstarted] = Array.from({ length: threads }, (_, index) => ({
    ...shared,
    index,
    scratch: heap.allocate(Uint8Array, SCRATCH_BYTES).byteOffset,
  }));
  started = { heap, member: new TeamMember(own, runTask), threads, unstarted, spawn, pulse };
}

/** Makes this thread a compute thread for the rest of its life. It has a heap only inside a task. */
export function serveEngine(membership: Membership): never {
  const member = new TeamMember(membership, runTask);
  started = {
    heap: new Heap(membership.memory, 0, 0),
    member,
    threads: 1,
    unstarted: [],
    spawn: () => undefined,
  };
  return member.serve();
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
  const kernel = KERNEL_NAMES.indexOf(name) + (width === Float32Array ? 0 : KERNEL_NAMES.length);
  lead(
    kernel,
    chunks,
    args.map((arg) => (typeof arg === 'number' ? arg : (arg?.byteOffset ?? 0))),
  );
}

/** It happens by itself when needed, but a thread takes some 30 ms to start, which other work can hide. */
export function startThreads(): void {
  const { unstarted, spawn } = engine();
  if (unstarted.length > 0) for (const membership of unstarted.splice(0)) spawn(membership);
}

function lead(kernel: number, chunks: number, args: number[]): void {
  const { heap, member, pulse } = engine();
  pulse?.();
  if (chunks > 1) startThreads();
  member.lead(kernel, chunks, heap.pages, args);
}

export function threadsAvailable(): number {
  return engine().member.threads;
}

/** Runs each encoded call on some thread, with `arenaBytes` of the heap to itself. See tasks.ts. */
export function runTasks(calls: Uint8Array[], arenaBytes: number): void {
  const table = allocate(Uint32Array, 2 * calls.length);
  calls.forEach((call, k) => {
    const stored = allocate(Uint8Array, call.length);
    stored.set(call);
    table.set([stored.byteOffset, call.length], 2 * k);
  });
  const { threads } = engine();
  const arenas = allocate(Uint8Array, Math.min(threads, calls.length) * arenaBytes);
  lead(TASK_CALL, calls.length, [
    table.byteOffset,
    arenas.byteOffset,
    arenaBytes,
    Number(calls.length <= threads),
  ]);
}

/** There is an arena for each call if they are few, and otherwise one for each thread. */
function runTask(
  chunk: number,
  _scratch: number,
  table: number,
  arenas: number,
  bytes: number,
  few: number,
): void {
  const current = engine();
  const { heap, member } = current;
  const start = arenas + bytes * (few ? chunk : member.membership.index);
  const [address, length] = new Uint32Array(heap.memory.buffer, table + 8 * chunk, 2);
  current.heap = new Heap(heap.memory, start, start + bytes);
  try {
    decodeCall(new Uint8Array(heap.memory.buffer, address, length))();
  } finally {
    current.heap = heap;
  }
}

const WORK_PER_CHUNK = 150_000;
const MAX_CHUNKS = 64;

/** How many chunks a loop of this many multiply-adds is worth. The thread count plays no part. */
export function chunksFor(work: number): number {
  return Math.max(1, Math.min(MAX_CHUNKS, Math.floor(work / WORK_PER_CHUNK)));
}
