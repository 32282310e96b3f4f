// What a shell command says about the files that it reads and writes.
import { fromFolder, type ShellCommand } from './shell.ts';

const READERS = new Set('cat head tail less more grep rg wc diff nl cut sort uniq awk sed bat'.split(' '));
const HARMLESS = new Set('ls stat test [ echo printf sleep cd find git blackboard blackboard-md'.split(' '));
const WRITERS = new Set('rm mv tee touch truncate unlink'.split(' '));
const SCRIPT_OPTION = /^-[a-zA-Z]{0,3}[ef]$/;

/** The words that are neither an option nor the value of one of these. */
function operands({ args }: ShellCommand, valued = /^$/): string[] {
  return args.filter((word, index) => word !== '' && !word.startsWith('-') && !valued.test(args[index - 1] || '.'));
}

function editsInPlace({ program, args }: ShellCommand): boolean {
  return ['sed', 'perl'].includes(program) && args.some((word) => /^(?:-[a-zA-Z]{0,3}i|--in-place)/.test(word));
}

function operandsWritten(command: ShellCommand): string[] {
  if (WRITERS.has(command.program)) return operands(command, command.program === 'truncate' ? /^-s$/ : undefined);
  if (command.program === 'cp') return operands(command).slice(-1);
  if (!editsInPlace(command)) return [];
  // The script is the first operand, unless an option gives it.
  return operands(command, SCRIPT_OPTION).slice(command.args.some((word) => SCRIPT_OPTION.test(word)) ? 0 : 1);
}

function located({ folder }: ShellCommand, paths: readonly string[]): string[] {
  return paths.filter((path) => !/[$\0]|^\/dev\//.test(path)).map((path) => fromFolder(folder, path));
}

/** The paths that a command plainly writes or removes. A script can write others. */
export function writtenPaths(command: ShellCommand): string[] {
  return located(command, [...command.outputs, ...operandsWritten(command)]);
}

/** The words that may be paths that a command prints. */
export function readPaths(command: ShellCommand): string[] {
  return READERS.has(command.program) ? located(command, operands(command)) : [];
}

/** Whether a program that may do anything, such as `python`, is given this path. */
export function passesToScript(command: ShellCommand, path: string): boolean {
  const { program, args, input } = command;
  const isKnown = [READERS, HARMLESS, WRITERS].some((programs) => programs.has(program)) || program === 'cp';
  return !isKnown && [...args, input].some((text) => text.includes(path));
}

const NAMING_COMMANDS = ['claim', 'acknowledge'];

/** The name under which a `blackboard` command acts, and whether the command introduces that agent. */
export function actingName({ program, args, variables }: ShellCommand): { name: string; introduces: boolean } | null {
  if (!/^blackboard(?:-md)?$/.test(program) || args.includes('--dry-run')) return null;
  const joined = args.findLast((word) => word.startsWith('--as='))?.slice('--as='.length);
  const separate = args.includes('--as') ? args[args.lastIndexOf('--as') + 1] : undefined;
  const name = joined ?? separate ?? variables.BLACKBOARD_AGENT;
  if (!name || name.includes('$')) return null;
  return { name, introduces: NAMING_COMMANDS.some((word) => args.includes(word)) };
}
