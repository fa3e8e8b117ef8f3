/** `npm test`: from a fresh clone to every check. */
import { installAndBuild } from './prepare.js';
import { npm } from './system.js';

installAndBuild();
for (const script of ['check:format', 'check:lint', 'check:types', 'check:layers', 'test:unit', 'test:app']) {
  npm('run', script);
}
