// The orchestrator's own prompts spell a run's paths with `$RUN_ID`, which would hide them from every gate.
import { join, resolve } from 'node:path';
import type { HookEvent } from '../../hooks/event.ts';
import { fromFolder, type ShellCommand } from '../../hooks/shell.ts';
import { POINTER, RUNS_FOLDER } from '../../orchestrator/places.ts';
import { currentRunId, findRunRoot } from '../run-root.ts';

function inCurrentRun(path: string, cwd: string): string | null {
  const at = path.includes('$') ? path.indexOf(`${RUNS_FOLDER}/`) : -1;
  if (at === -1) return null;
  const above = path.slice(0, at);
  const [id = '', ...rest] = path.slice(at + RUNS_FOLDER.length + 1).split('/');
  // A variable before the run's folder, such as `$CLAUDE_PROJECT_DIR`, is taken for the project.
  const root = findRunRoot(resolve(cwd, above.includes('$') ? '.' : above));
  const run = root && (id.includes('$') ? currentRunId(root) : id);
  return root && run ? join(root, RUNS_FOLDER, run, ...rest) : null;
}

/** The event with the current run wherever only the shell knows which run is meant. */
export function withRunFilledIn(event: HookEvent): HookEvent {
  // A line that sets the pointer means the run that it starts, and is judged for that.
  if (event.commands.some(({ outputs }) => outputs.some((path) => path.endsWith(POINTER)))) return event;
  const fill = (command: ShellCommand): ShellCommand => {
    const folder = inCurrentRun(command.folder, event.cwd) ?? command.folder;
    const filled = (word: string): string =>
      (word.includes('$') && inCurrentRun(fromFolder(folder, word), event.cwd)) || word;
    return { ...command, folder, args: command.args.map(filled), outputs: command.outputs.map(filled) };
  };
  return { ...event, commands: event.commands.map(fill) };
}
