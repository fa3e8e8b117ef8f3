/** What each part of the contract is made from. */
import { z } from 'zod';

export const id = z.string().max(100);
export const none = z.undefined();
export const onItem = z.object({ item: id });
export const onMask = onItem.extend({ mask: id });
export const onRun = onItem.extend({ run: id });

export type AnswerIn<Answers, Name> = Name extends keyof Answers ? Answers[Name] : unknown;

/** `Calls` has a schema for each call's argument. `Answers` has a type for each call that answers. */
export type HandlersOf<Calls, Answers> = {
  [Name in keyof Calls]: (
    argument: z.infer<Calls[Name]>,
  ) => AnswerIn<Answers, Name> | Promise<AnswerIn<Answers, Name>>;
};
