// What a shell command says about the files that it reads and writes.
import { fromFolder, type ShellCommand } from './shell.ts';

const READERS = new Set('cat head tail less more grep rg wc diff nl cut sort uniq awk sed bat'.split(' '));
const HARMLESS = new Set('ls stat test [ echo printf sleep cd find git blackboard blackboard-md'.split(' '));
const WRITERS = new Set('rm mv tee touch truncate unlink'.split(' '));
const SCRIPTED = new Set(['grep', 'rg', 'awk', 'sed']);
const BOARD = /(?:^|\/)status\.md$/i;
const SCRIPT_OPTION = /^-[a-zA-Z]{0,3}[ef]$/;
/** Those of grep and rg whose value is no path that they read. */
const SEARCH_OPTION = /^(?:-[a-zA-Z]{0,3}[ef]|-[ABCgmt]|--(?:exclude|exclude-dir|include|glob|type))$/;

/** The words that are neither an option nor the value of one of these. */
function operands({ args }: ShellCommand, valued = /^$/): string[] {
  return args.filter((word, index) => word !== '' && !word.startsWith('-') && !valued.test(args[index - 1] || '.'));
}

function editsInPlace({ program, args }: ShellCommand): boolean {
  return ['sed', 'perl'].includes(program) && args.some((word) => /^(?:-[a-zA-Z]{0,3}i|--in-place)/.test(word));
}

/** Without the script or pattern, which is the first operand unless an option gives it. */
function operandsAfterScript(command: ShellCommand): string[] {
  const valued = ['grep', 'rg'].includes(command.program) ? SEARCH_OPTION : SCRIPT_OPTION;
  return operands(command, valued).slice(command.args.some((word) => SCRIPT_OPTION.test(word)) ? 0 : 1);
}

/** The sources of `cp` or `mv`, and where they go. */
function transferOf(command: ShellCommand): { sources: string[]; target: string[] } {
  const [words, flag] = [operands(command, /^-t$/), command.args.indexOf('-t')];
  if (flag === -1) return { sources: words.slice(0, -1), target: words.slice(-1) };
  return { sources: words, target: command.args.slice(flag + 1, flag + 2) };
}

function operandsWritten(command: ShellCommand): string[] {
  if (WRITERS.has(command.program)) return operands(command, command.program === 'truncate' ? /^-s$/ : undefined);
  if (command.program === 'cp') return transferOf(command).target;
  return editsInPlace(command) ? operandsAfterScript(command) : [];
}

function located({ folder }: ShellCommand, paths: readonly string[]): string[] {
  return paths.map((path) => fromFolder(folder, path)).filter((path) => !/[$\0]|^\/dev\//.test(path));
}

/** The paths that a command plainly writes or removes. A script can write others. */
export function writtenPaths(command: ShellCommand): string[] {
  return located(command, [...command.outputs, ...operandsWritten(command)]);
}

/** What `cat` with a quoted here-document leaves in its one output, or undefined for any other command. */
export function textLeftBy(command: ShellCommand, before: string | null): string | undefined {
  const { program, args, outputs, input, isVerbatim, redirect } = command;
  if (program !== 'cat' || args.length > 0 || outputs.length !== 1 || !isVerbatim) return undefined;
  if (redirect === '>>') return (before ?? '') + input;
  return redirect === '>' ? input : undefined;
}

/** The files and folders that a command plainly removes. A board that moves under its own name is still a board. */
export function removedPaths(command: ShellCommand): string[] {
  if (command.program === 'rm' || command.program === 'unlink') return located(command, operands(command));
  if (command.program !== 'mv') return [];
  const { sources, target } = transferOf(command);
  const keepsName = target.every((path) => BOARD.test(path) || !/\.\w+$/.test(path));
  return located(
    command,
    sources.filter((path) => !(keepsName && BOARD.test(path))),
  );
}

/** The words that may be paths that a command prints. */
export function readPaths(command: ShellCommand): string[] {
  if (!READERS.has(command.program)) return [];
  return located(command, SCRIPTED.has(command.program) ? operandsAfterScript(command) : operands(command));
}

/** The Markdown files that a program that may do anything, such as `python`, is told of. It may only read them. */
export function mentionedPaths(command: ShellCommand): string[] {
  const { program, args, input } = command;
  if ([READERS, HARMLESS, WRITERS].some((programs) => programs.has(program)) || program === 'cp') return [];
  const words = [...args, input].flatMap((text) => text.split(/[\s'"`(),;=]/));
  return located(command, [...new Set(words.filter((word) => /\.(?:md|log|json)$/i.test(word)))]);
}

const TAKES_VALUE = /^--(?!(?:json|dry-run|next|write|staged|all|help|version)$)[a-z-]+$/;

/** The subcommand of a `blackboard` call and its words, wherever the flags stand. */
export function blackboardWords(command: ShellCommand): string[] {
  const { args } = command;
  return isBlackboard(command)
    ? args.filter((word, index) => !word.startsWith('-') && !TAKES_VALUE.test(args[index - 1] ?? ''))
    : [];
}

export function isBlackboard({ program }: ShellCommand): boolean {
  return program === 'blackboard' || program === 'blackboard-md';
}

const NAMING_COMMANDS = ['claim', 'acknowledge'];

/** The name under which a `blackboard` command acts, and whether the command introduces that agent. */
export function actingName(command: ShellCommand): { name: string; introduces: boolean } | null {
  const { args, variables } = command;
  if (!isBlackboard(command) || args.includes('--dry-run')) return null;
  const joined = args.findLast((word) => word.startsWith('--as='))?.slice('--as='.length);
  const separate = args.includes('--as') ? args[args.lastIndexOf('--as') + 1] : undefined;
  const name = joined ?? separate ?? variables.BLACKBOARD_AGENT;
  if (!name || name.includes('$')) return null;
  return { name, introduces: NAMING_COMMANDS.some((word) => args.includes(word)) };
}
