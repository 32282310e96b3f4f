import { type Command, FLAGS, type FlagName } from './command.ts';

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

function flagRows(names: readonly FlagName[]): string {
  const flags = names.map((name) => ({ name, ...FLAGS[name] }));
  return columns(flags.map((flag) => [`--${flag.name}${'value' in flag ? ` <${flag.value}>` : ''}`, flag.help]));
}

export function usageOf(name: string, { words }: Command): string {
  return `blackboard ${name} ${words}`.trim();
}

export function commandHelp(name: string, command: Command): string {
  return `Usage: ${usageOf(name, command)}\n\n${command.summary}.\n\n${flagRows(command.flags)}`;
}

export function overview(commands: Readonly<Record<string, Command>>): string {
  return [
    'Usage: blackboard <command> [flags]',
    columns(Object.entries(commands).map(([name, { words, summary }]) => [`${name} ${words}`, summary])),
    flagRows(['as', 'file', 'json', 'dry-run']),
    '"blackboard <command> --help" lists all flags of a command.',
  ].join('\n\n');
}
