// What each host's tools do, in one vocabulary.
import { patchEdits } from './patch.ts';
import { type FileEdit, type Prediction, replaceIn } from './predict.ts';
import { fromFolder, type ShellCommand, shellCommands } from './shell.ts';
import { readPaths } from './shell-files.ts';

/** What a tool call does. Every list is empty for a tool that touches no file. */
export interface ToolCall {
  edits: FileEdit[];
  commands: ShellCommand[];
  reads: string[];
}

export type Fields = Readonly<Record<string, unknown>>;

// Payloads are narrowed by hand, because loading zod would take longer than the whole hook on an unrelated file.
export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function editOf(input: Fields, apply: FileEdit['apply']): Partial<ToolCall> {
  const path = stringOf(input.file_path ?? input.notebook_path);
  return path ? { edits: [{ path, apply }] } : {};
}

function replace(before: Prediction, input: Fields): Prediction {
  const [search, replacement] = [stringOf(input.old_string), stringOf(input.new_string)];
  if (search === undefined || replacement === undefined) return undefined;
  const everywhere =
    input.replace_all === true || input.allow_multiple === true || Number(input.expected_replacements) > 1;
  return replaceIn(before, { search, replacement, everywhere });
}

function patchesIn({ program, args, input, folder }: ShellCommand): FileEdit[] {
  if (!/^apply_?patch$/.test(program)) return [];
  return patchEdits(args[0] ?? input).map(({ path, from, apply }) => ({
    path: fromFolder(folder, path),
    ...(from !== undefined && { from: fromFolder(folder, from) }),
    apply,
  }));
}

function shell(input: Fields): ToolCall {
  const folder = stringOf(input.dir_path ?? input.workdir) || '.';
  const commands = shellCommands(stringOf(input.command) ?? '').map((command) => ({
    ...command,
    folder: command.folder === '.' ? folder : fromFolder(folder, command.folder),
  }));
  return { commands, edits: commands.flatMap(patchesIn), reads: commands.flatMap(readPaths) };
}

const write = (input: Fields): Partial<ToolCall> => editOf(input, () => stringOf(input.content));
const edit = (input: Fields): Partial<ToolCall> => editOf(input, (before) => replace(before, input));
const read = (input: Fields): Partial<ToolCall> => ({
  reads: [input.file_path, input.path, input.dir_path].flatMap((path) => stringOf(path) || []),
});

const TOOLS = new Map<unknown, (input: Fields) => Partial<ToolCall>>([
  ['Write', write],
  ['write_file', write],
  ['Edit', edit],
  ['replace', edit],
  ['MultiEdit', (input) => editOf(input, (before) => [input.edits].flat().map(fieldsOf).reduce(replace, before))],
  ['NotebookEdit', (input) => editOf(input, () => undefined)],
  ['apply_patch', (input) => ({ edits: patchEdits(stringOf(input.command) ?? '') })],
  ['Bash', shell],
  ['PowerShell', shell],
  ['run_shell_command', shell],
  ['Read', read],
  ['Grep', read],
  ['read_file', read],
  ['grep_search', read],
]);

export function readToolCall(name: unknown, input: unknown): ToolCall {
  return { edits: [], commands: [], reads: [], ...TOOLS.get(name)?.(fieldsOf(input)) };
}
