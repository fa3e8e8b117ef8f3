import type { Command } from 'commander';
import { describeMethods } from '../../solvers/methods/list';
import type { MethodInfo } from '../../solvers/methods/method';
import { describeRange } from '../../solvers/methods/parameters';

export function addMethodsCommand(program: Command): void {
  program
    .command('methods')
    .description('list the methods and their parameters')
    .option('--json', 'print the declarations as JSON')
    .action(({ json }: { json?: boolean }) => {
      const methods = describeMethods();
      console.log(json ? JSON.stringify(methods, null, 2) : methods.map(describe).join('\n\n'));
    });
}

function describe({ id, name, summary, citation, accepts, parameters }: MethodInfo): string {
  const lines = Object.entries(parameters).flatMap(([key, parameter]) => [
    `  ${key.padEnd(14)} ${parameter.help}`,
    `  ${''.padEnd(14)} Takes ${describeRange(parameter)}; default ${parameter.default ?? 'auto'}.`,
  ]);
  const title = `${id}: ${name}${citation ? ` (${citation})` : ''}`;
  return [title, `  ${summary}`, `  For: ${accepts.join(', ')}.`, ...lines].join('\n');
}
