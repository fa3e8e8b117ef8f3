/** Frees an unshared array now. The collector might not get to a large one before as much again is needed. */
export function release({ buffer }: ArrayBufferView): void {
  (buffer as ArrayBuffer).transfer(0);
}
