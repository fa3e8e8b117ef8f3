/** `npm test`: from a fresh clone to every check. */
import { installAndBuild } from './prepare.js';
import { fail, failuresAmong } from './system.js';

installAndBuild();
const lanes = await Promise.all([
  failuresAmong('check:format', 'check:types', 'check:layers', 'check:lint', 'test:unit'),
  failuresAmong('test:app'),
]);
if (lanes.flat().length > 0) fail(`Failed: ${lanes.flat().join(', ')}.`);
