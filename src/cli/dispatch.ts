// From arguments to a subcommand, and from its output to the terminal and the exit status.
import { parseArgs } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../node/errors.ts';
import { type Call, type Command, FLAGS, type Flags, type Output, UsageError } from './command.ts';
import { gitCommands } from './git-commands.ts';
import { commandHelp, overview, usageOf } from './help.ts';
import { hook } from './hook.ts';
import { init } from './init.ts';
import { recordCommands } from './records.ts';
import { redact } from './redact.ts';
import { taskCommands } from './tasks.ts';
import { show } from './terminal.ts';
import { viewCommands } from './views.ts';

const COMMANDS: Record<string, Command> = {
  init,
  ...viewCommands,
  hook,
  ...taskCommands,
  ...recordCommands,
  redact,
  ...gitCommands,
};

const OPTIONS = { ...FLAGS, help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } } as const;
const WRONG_USE = ['wrong-use', 'invalid-argument'];
/** An agent may pass these to every subcommand, whether or not it has a use for them. */
const ALWAYS_TAKEN = ['as', 'dry-run'];

function readArguments(args: readonly string[]): {
  values: Flags & { help?: boolean; version?: boolean };
  positionals: string[];
} {
  try {
    return parseArgs({ args: [...args], options: OPTIONS, allowPositionals: true });
  } catch (error) {
    const unknown = /^Unknown option '([^']*)'/.exec(messageOf(error))?.[1];
    const advice =
      'See "blackboard <command> --help". Text that starts with a dash goes after all flags and "--", or for a flag after "=".';
    throw new UsageError(unknown ? `There is no flag ${unknown}. ${advice}` : messageOf(error));
  }
}

function commandNamed(name: string): Command {
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (command === undefined) throw new UsageError(`There is no command "${name}". See "blackboard --help".`);
  return command;
}

/** The words as the command's pattern takes them: those for a last one with dots are joined. */
function checkCall(name: string, command: Command, { words, flags }: Call): Call {
  const wrong = (fault: string): UsageError => new UsageError(`${fault} Usage: ${usageOf(name, command)}`);
  const stray = Object.keys(flags).find((flag) => ![...command.flags, ...ALWAYS_TAKEN].includes(flag));
  if (stray !== undefined) throw wrong(`"${name}" takes no --${stray}.`);
  const pattern = command.words.split(' ').filter(Boolean);
  const missing = pattern[words.length];
  if (missing?.startsWith('<')) throw wrong(`${missing} is missing.`);
  if (words.length <= pattern.length) return { words, flags };
  if (!command.words.includes('...')) throw wrong(`"${words[pattern.length]}" is one word too many.`);
  return { words: [...words.slice(0, pattern.length - 1), words.slice(pattern.length - 1).join(' ')], flags };
}

function said(text: string): Output {
  return { data: { ok: true, text }, text };
}

async function run(args: readonly string[]): Promise<Output | null> {
  const { values, positionals } = readArguments(args);
  const { help, version, ...flags } = values;
  const [name, ...words] = positionals;
  if (version) return said(manifest.version);
  if (help || name === 'help') {
    const topic = name === 'help' ? words[0] : name;
    return said(topic === undefined ? overview(COMMANDS) : commandHelp(topic, commandNamed(topic)));
  }
  if (name === undefined) throw new UsageError(`No command was given.\n\n${overview(COMMANDS)}`);
  const command = commandNamed(name);
  return command.run(checkCall(name, command, { words, flags }));
}

function failure(error: unknown): Output {
  const { code = 'internal-fault' } = error as { code?: string };
  const diagnostic = { code, severity: 'error', message: messageOf(error) };
  return { data: { ok: false, diagnostics: [diagnostic] }, remarks: `error ${code}: ${diagnostic.message}` };
}

/** The exit status is 0 for success, 1 for a refusal or a lint error, and 2 for wrong use. */
export async function dispatch(args: readonly string[]): Promise<void> {
  const output = await run(args).catch(failure);
  if (output === null) return;
  // Read from the words themselves, since they may not have parsed.
  show(output, (args.includes('--') ? args.slice(0, args.indexOf('--')) : args).includes('--json'));
  const { ok, diagnostics = [] } = output.data;
  // To a host, status 2 would block every tool call.
  const isWrongUse = args[0] !== 'hook' && diagnostics.some(({ code }) => WRONG_USE.includes(code));
  if (!ok) process.exitCode = isWrongUse ? 2 : 1;
}
