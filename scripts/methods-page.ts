/** `npm run docs` writes the reference in docs/methods.md from the declarations; a test keeps it current. */
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { describeMethods } from '../solvers/methods/list';
import type { MethodInfo } from '../solvers/methods/method';
import { describeRange, type Parameters } from '../solvers/methods/parameters';
import { REGRESSION_PARAMETERS } from '../solvers/regression/parameters';

export const PAGE = 'docs/methods.md';
const MARKER = '<!-- Everything below is written by `npm run docs`. -->';

function table(parameters: Parameters): string {
  const rows = Object.entries(parameters).map(
    ([name, parameter]) =>
      `| \`${name}\` | ${describeRange(parameter)} | ${parameter.default ?? 'auto'} | ${parameter.help} |`,
  );
  return rows.length > 0
    ? ['| Parameter | Takes | Default | Meaning |', '|-|-|-|-|', ...rows].join('\n')
    : '';
}

function section({ id, name, summary, citation, accepts, parameters }: MethodInfo): string {
  const source = citation ? ` After ${citation}.` : '';
  return `### \`${id}\`: ${name}\n\n${summary}${source} For: ${accepts.join(', ')}.\n\n${table(parameters)}`;
}

export async function methodsPage(): Promise<string> {
  const methods = describeMethods();
  const families = [...new Set(methods.map(({ family }) => family))].flatMap((family) => [
    `## ${family}`,
    ...methods.filter((method) => method.family === family).map(section),
  ]);
  const [written] = readFileSync(PAGE, 'utf8').split(MARKER);
  const text = [written, MARKER, '### Its parameters', table(REGRESSION_PARAMETERS), ...families].join(
    '\n\n',
  );
  return format(text, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, await methodsPage());
