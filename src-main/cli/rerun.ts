import type { Command } from 'commander';

export function addRerunCommand(program: Command): void {
  program.command('rerun').description('repeat the runs of a project');
}
