import type { Answer, Argument, Bridge, CallName, Envelope } from '../src-main/api/contract';

declare global {
  interface Window {
    lacuna: Bridge;
  }
}

export type Arguments<Name extends CallName> = Argument<Name> extends undefined ? [] : [Argument<Name>];

export async function unwrap(pending: Promise<Envelope>): Promise<unknown> {
  const envelope = await pending;
  if ('error' in envelope) throw new Error(envelope.error);
  return envelope.value;
}

/** The argument must be plain data: a `$state` proxy cannot cross to the main process. */
export function call<Name extends CallName>(
  name: Name,
  ...[argument]: Arguments<Name>
): Promise<Answer<Name>> {
  return unwrap(window.lacuna.call(name, argument)) as Promise<Answer<Name>>;
}
