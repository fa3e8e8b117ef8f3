import { Command, CommanderError } from 'commander';
import { InputError } from '../../solvers/errors';
import { VERSION } from '../version';
import { addApplyCommand } from './apply';
import { addCheckCommand } from './check';
import { addCompareCommand } from './compare';
import { addCompleteCommand } from './complete';
import { addInfoCommand } from './info';
import { addMethodsCommand } from './methods';
import { addModelCommands } from './model';
import { addRegressCommand } from './regress';
import { addRerunCommand } from './rerun';
import { addStudyCommand } from './study';

const program = new Command('lacuna')
  .description('Fills the gaps in tables, ratings, pictures and tensors.')
  .version(VERSION)
  .showSuggestionAfterError(false)
  .configureOutput({
    outputError(message, write) {
      write(message.replace(/^error: (.)/, (_, first: string) => `lacuna: ${first.toUpperCase()}`));
    },
  })
  .exitOverride();
addCompleteCommand(program);
addCompareCommand(program);
addCheckCommand(program);
addRerunCommand(program);
addApplyCommand(program);
addStudyCommand(program);
addModelCommands(program);
addInfoCommand(program);
addRegressCommand(program);
addMethodsCommand(program);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', () => process.exit());
try {
  // Left to itself, commander misreads the arguments when Electron runs as Node.
  await program.parseAsync(process.argv);
} catch (error) {
  if (error instanceof InputError) console.error(`lacuna: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
