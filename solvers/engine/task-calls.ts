/** A call of a task, as bytes that any thread can read: JSON in which heap arrays stand as addresses. */

const ARRAY_TYPES = { Float32Array, Float64Array, Int32Array, Uint8Array };

export const TASKS = new Map<string, (argument: never) => void>();

export function encodeCall(name: string, argument: unknown): Uint8Array {
  const text = JSON.stringify([name, argument], (_key, value: unknown) =>
    ArrayBuffer.isView(value)
      ? { heapArray: [value.constructor.name, value.byteOffset, (value as Uint8Array).length] }
      : value,
  );
  return new TextEncoder().encode(text);
}

export function decodeCall(bytes: Uint8Array): () => void {
  type Stored = { heapArray?: [keyof typeof ARRAY_TYPES, number, number] } | null;
  const [name, argument] = JSON.parse(new TextDecoder().decode(bytes.slice()), (_key, value: Stored) => {
    if (!value?.heapArray) return value;
    const [type, address, length] = value.heapArray;
    return new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, address, length);
  }) as [string, never];
  const task = TASKS.get(name);
  if (!task) throw new Error(`The task ${name} is not defined on this thread.`);
  return () => task(argument);
}
