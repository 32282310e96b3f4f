// What a git command would do to a history and a work tree that several agents share.
import { fromFolder, type ShellCommand } from './shell.ts';

export interface GitRisk {
  /** `history` is never an agent's to change. `stage` and `discard` depend on whose files the paths reach. */
  kind: 'history' | 'stage' | 'discard';
  /** Such as `git push`, for a message. */
  label: string;
  /** Where git runs, relative to where the line began. */
  folder: string;
  /** The files and folders that it reaches, relative to where the line began. Null for the whole work tree. */
  paths: string[] | null;
  /** Whether it also removes files that git ignores, as it does a STATUS.md. */
  takesIgnored: boolean;
}

const GLOBAL_VALUES = new Set(['-C', '-c', '--git-dir', '--work-tree', '--namespace', '--config-env']);
const HISTORY = new Set(['push', 'reset', 'rebase', 'filter-branch', 'filter-repo', 'update-ref', 'revert']);
const FORCED_BY_F = new Set(['checkout', 'switch', 'branch', 'tag', 'add', 'rm', 'mv', 'fetch', 'pull', 'worktree']);

/** The options whose value is the next word: short ones as letters, then long ones. */
const VALUES: Record<string, string[]> = {
  commit: ['mFCct', '--message', '--file', '--author', '--date', '--trailer'],
  stash: ['m', '--message'],
  tag: ['mF', '--message'],
  restore: ['s', '--source'],
  clean: ['e', '--exclude'],
  checkout: ['b'],
  switch: ['c', '--create'],
};

interface Arguments {
  flags: Set<string>;
  operands: string[];
  /** The words after `--`, if it is there. */
  paths: string[] | null;
}

function readArguments(subcommand: string, words: readonly string[]): Arguments {
  const [letters = '', ...long] = Object.hasOwn(VALUES, subcommand) ? (VALUES[subcommand] ?? []) : [];
  const [flags, operands] = [new Set<string>(), [] as string[]];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    if (word === '--') return { flags, operands, paths: words.slice(index + 1) };
    if (word.startsWith('--')) {
      flags.add(word.endsWith('=false') ? word : word.replace(/=.*/s, ''));
      if (long.includes(word)) index++;
    } else if (word.startsWith('-')) {
      const cluster = [...word.slice(1)];
      const valued = cluster.findIndex((letter) => letters.includes(letter));
      for (const letter of valued === -1 ? cluster : cluster.slice(0, valued + 1)) flags.add(`-${letter}`);
      if (valued === cluster.length - 1 && valued !== -1) index++;
    } else {
      operands.push(word);
    }
  }
  return { flags, operands, paths: null };
}

function historyFlag(subcommand: string, { flags }: Arguments): string | undefined {
  const rewriting = [
    ...(subcommand === 'clean' || HISTORY.has(subcommand) ? [] : ['--force']),
    ...(FORCED_BY_F.has(subcommand) ? ['-f'] : []),
    ...(subcommand === 'commit' ? ['--amend'] : []),
    ...(subcommand === 'pull' ? ['--rebase', '-r'] : []),
    ...(subcommand === 'branch' ? ['-D', '-M'] : []),
    ...(subcommand === 'checkout' ? ['-B'] : []),
    ...(subcommand === 'switch' ? ['-C', '--discard-changes'] : []),
  ];
  return rewriting.find((flag) => flags.has(flag));
}

/** Another branch changes every agent's files. A new one that starts here changes none. */
function isSwitch(subcommand: string, { flags, operands }: Arguments): boolean {
  return subcommand === 'switch' && (operands.length > 0 || !(flags.has('-c') || flags.has('--create')));
}

/** With paths, a reset only unstages. A lone word may be a commit. */
function isUnstaging(subcommand: string, { operands, paths }: Arguments): boolean {
  return subcommand === 'reset' && (paths === null ? operands.length > 1 : paths.length > 0);
}

function reachOf(subcommand: string, { flags, operands, paths }: Arguments): Pick<GitRisk, 'kind' | 'paths'> | null {
  const has = (...names: string[]): boolean => names.some((name) => flags.has(name));
  const named = [...operands, ...(paths ?? [])];
  const orEverything = (some: string[]): string[] | null => (some.length > 0 ? some : null);
  if (has('--dry-run') || (subcommand !== 'commit' && has('-n'))) return null;
  switch (subcommand) {
    case 'add':
    case 'stage':
      return { kind: 'stage', paths: orEverything(named) };
    case 'commit':
      return { kind: 'stage', paths: has('-a', '--all') ? null : named };
    case 'reset':
      return { kind: 'stage', paths: paths ?? operands.filter((word) => word !== 'HEAD') };
    case 'restore':
      return { kind: has('--staged', '-S') && !has('--worktree', '-W') ? 'stage' : 'discard', paths: named };
    case 'rm':
    case 'mv':
      return { kind: 'discard', paths: named };
    case 'checkout':
      // Without `--`, a word is a branch or a path, and only the files can tell which.
      return { kind: 'discard', paths: paths ?? operands };
    case 'clean':
      return { kind: 'discard', paths: named.length > 0 ? named : ['.'] };
    case 'stash': {
      const [action = 'push', ...rest] = operands;
      if (['list', 'show', 'create', 'apply', 'pop'].includes(action)) return null;
      return { kind: 'discard', paths: action === 'push' ? orEverything([...rest, ...(paths ?? [])]) : null };
    }
    default:
      return null;
  }
}

/** A pattern reaches the whole folder above its first wildcard or variable. */
function fixedPart(pathspec: string): string {
  const wildcard = pathspec.search(/[*?[{$]/);
  return wildcard === -1 ? pathspec : pathspec.slice(0, pathspec.lastIndexOf('/', wildcard) + 1) || '.';
}

function readCall(command: ShellCommand): { subcommand: string; folder: string; given: Arguments } | null {
  if (command.program !== 'git') return null;
  const { args } = command;
  // A folder that only the shell knows, such as the project's, is taken to be the first, so that the rules still apply.
  const known = command.folder.replace(/^\$[^/]*\//, '');
  let folder = known.includes('$') ? '.' : known;
  let index = 0;
  for (; args[index]?.startsWith('-'); index++) {
    const value = args[index + 1] ?? '.';
    if (args[index] === '-C' && !value.includes('$')) folder = fromFolder(folder, value);
    if (GLOBAL_VALUES.has(args[index] ?? '')) index++;
  }
  const subcommand = args[index] ?? '';
  const given = readArguments(subcommand, args.slice(index + 1));
  return given.flags.has('--help') || given.flags.has('-h') ? null : { subcommand, folder, given };
}

/** The folder in which a command makes a commit, or null if it makes none. */
export function commitFolder(command: ShellCommand): string | null {
  const call = readCall(command);
  if (call === null || !['commit', 'cherry-pick', 'revert', 'merge', 'am'].includes(call.subcommand)) return null;
  return ['--dry-run', '--abort', '--no-commit'].some((flag) => call.given.flags.has(flag)) ? null : call.folder;
}

/** The risk that a command carries in a shared repository, or null if it is not git or carries none. */
export function gitRisk(command: ShellCommand): GitRisk | null {
  const call = readCall(command);
  if (call === null) return null;
  const { subcommand, folder, given } = call;
  const label = `git ${subcommand}`;
  const flag = historyFlag(subcommand, given);
  if (flag !== undefined)
    return { kind: 'history', label: `${label} ${flag}`, folder, paths: null, takesIgnored: false };
  if ((HISTORY.has(subcommand) && !isUnstaging(subcommand, given)) || isSwitch(subcommand, given))
    return { kind: 'history', label, folder, paths: null, takesIgnored: false };
  const reach = reachOf(subcommand, given);
  if (reach === null || reach.paths?.length === 0) return null;
  // Pathspec magic, such as `:/` or `:!seo`, counts from the top or inverts the match.
  const specs = reach.paths?.some((path) => path.startsWith(':')) ? null : reach.paths;
  // Staging loses nothing, so a path that only the shell knows gets the benefit of the doubt.
  const known = specs?.filter((path) => reach.kind !== 'stage' || !path.startsWith('$'));
  const paths = known?.map((path) => fromFolder(folder, fixedPart(path))) ?? null;
  return { kind: reach.kind, label, folder, paths, takesIgnored: takesIgnored(subcommand, given, command.args) };
}

function takesIgnored(subcommand: string, { flags }: Arguments, args: readonly string[]): boolean {
  if (subcommand === 'stash') return flags.has('-a') || flags.has('--all');
  const sparesBoards = (flags.has('-e') || flags.has('--exclude')) && args.some((word) => word.endsWith('STATUS.md'));
  return subcommand === 'clean' && (flags.has('-X') || (flags.has('-x') && !sparesBoards));
}
