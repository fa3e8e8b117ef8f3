import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { methodsPage, PAGE } from '../../scripts/methods-page';

test('the methods reference matches the declarations (if not, run `npm run docs`)', async () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(await methodsPage());
});
