import type { ArrayType } from './engine/heap';

/** A zeroed array that passes between threads without being copied. */
export function sharedArray<T>(type: ArrayType<T>, length: number): T {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length);
}

interface Copyable<T> extends ArrayLike<number> {
  set(source: T): void;
}

export function sharedCopy<T extends Copyable<T>>(source: T): T {
  const copy = sharedArray(source.constructor as ArrayType<T>, source.length);
  copy.set(source);
  return copy;
}
