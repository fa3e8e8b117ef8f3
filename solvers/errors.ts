/** A fault in what the user gave, as opposed to a bug. Its message is one sentence meant for them. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
