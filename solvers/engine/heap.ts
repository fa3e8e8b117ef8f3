import { InputError } from '../errors';

const PAGE_BYTES = 65536;
const MAX_PAGES = 65536;
const ALIGNMENT = 64;

export interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): T;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
}

export class OutOfMemoryError extends InputError {
  constructor() {
    super('This problem needs more than the 4 GiB of memory that one run can use.');
  }
}

export const HEAP_BYTES = PAGE_BYTES * MAX_PAGES;

export function createMemory(): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: 2, maximum: MAX_PAGES, shared: true });
}

/** The memory that a job's threads share, or a part of it that ends at `end`, handed out as a stack. */
export class Heap {
  pages: number;

  /** `top` is where the next array starts. Address 0 stays unused, so kernels take it for "no array". */
  constructor(
    readonly memory: WebAssembly.Memory,
    public top = PAGE_BYTES,
    private readonly end = HEAP_BYTES,
  ) {
    this.pages = memory.buffer.byteLength / PAGE_BYTES;
  }

  /** The array holds whatever was there before. */
  allocate<T>(type: ArrayType<T>, length: number): T {
    const start = this.top;
    const end = start + Math.ceil((length * type.BYTES_PER_ELEMENT) / ALIGNMENT) * ALIGNMENT;
    if (end > this.end) throw new OutOfMemoryError();
    // One page to spare, because a kernel may read a few vectors past the end of an array.
    this.reserve(Math.ceil(end / PAGE_BYTES) + 1);
    this.top = end;
    return new type(this.memory.buffer, start, length);
  }

  private reserve(pages: number): void {
    if (pages <= this.pages) return;
    const target = Math.max(pages, Math.min(Math.ceil(1.25 * this.pages) + 256, MAX_PAGES));
    try {
      this.memory.grow(target - this.pages);
    } catch {
      throw new OutOfMemoryError();
    }
    this.pages = target;
  }
}
