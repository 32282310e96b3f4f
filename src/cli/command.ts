// What a subcommand is, and the flags that subcommands share.
export const FLAGS = {
  as: { type: 'string', value: 'name', help: 'Who acts. BLACKBOARD_AGENT unless given' },
  file: { type: 'string', value: 'path', help: 'The file, where the workspace has several of its kind' },
  json: { type: 'boolean', help: 'Print the result as JSON' },
  'dry-run': { type: 'boolean', help: 'Show the change, and write nothing' },
  'on-behalf-of': { type: 'string', value: 'person', help: 'The person whose word this carries out' },
  for: { type: 'string', value: 'name', help: 'The agent for whom the coordinator or a person acts' },
  next: { type: 'boolean', help: 'Take the first ready task' },
  all: { type: 'boolean', help: 'Take every record that holds the text' },
  reason: { type: 'string', value: 'text', help: 'Why, for the log' },
  note: { type: 'string', value: 'text', help: 'A remark that is written with the change' },
  owner: { type: 'string', value: 'name', help: 'The agent that the task is planned for' },
  'depends-on': { type: 'string', value: 'ids', help: 'The tasks that must be done first, with commas' },
  to: { type: 'string', value: 'names', help: 'The addressees, with commas' },
  due: { type: 'string', value: 'date', help: 'The last day, as YYYY-MM-DD' },
  'blocked-by': { type: 'string', value: 'text', help: 'What holds the agent up' },
  question: { type: 'string', value: 'text', help: 'What the decision settles' },
  supersedes: { type: 'string', value: 'id', help: 'The decision that this one replaces' },
  component: { type: 'string', value: 'name', help: 'The component at fault' },
  severity: { type: 'string', value: 'level', help: 'How grave the finding is' },
  state: { type: 'string', value: 'text', help: 'What the agent is doing now' },
  plan: { type: 'string', value: 'text', help: 'The current plan' },
  handoff: { type: 'string', value: 'text', help: 'What the next session must know' },
  memory: { type: 'string', value: 'text', help: 'A lesson to keep' },
  log: { type: 'string', value: 'text', help: 'What the session did' },
  since: { type: 'string', value: 'ref', help: 'Judge the edits made since this branch or commit' },
  staged: { type: 'boolean', help: 'With --since, judge what is staged in place of the work tree' },
  include: { type: 'string', value: 'paths', help: 'Further files or folders to commit whole, with commas' },
  budget: { type: 'string', value: 'characters', help: 'The longest that the briefing may be' },
  write: { type: 'boolean', help: "Write the board to the layout's file" },
  layout: { type: 'string', value: 'name', help: 'status, ops, team or folders' },
  agents: { type: 'string', value: 'names', help: 'The agents, with commas' },
  coordinator: { type: 'string', value: 'name', help: "The agent that may act on anyone's record" },
  person: { type: 'string', value: 'name', help: 'The accountable person' },
  goal: { type: 'string', value: 'text', help: 'What the workspace is for' },
  hooks: { type: 'string', value: 'hosts', help: 'Install the hook for claude, codex or gemini, with commas' },
  command: { type: 'string', value: 'line', help: 'The shell line that hosts run as the hook' },
  host: { type: 'string', value: 'name', help: 'claude, codex or gemini. Told from the payload unless given' },
} as const;

export type FlagName = keyof typeof FLAGS;
export type Flags = { [Name in FlagName]?: (typeof FLAGS)[Name]['type'] extends 'string' ? string : boolean };

export interface Call {
  /** The words after the subcommand's name. As many are there as its `words` require. */
  words: string[];
  flags: Flags;
}

export interface Output {
  /** What `--json` prints. `ok` is false for a refusal or a lint error. */
  data: { ok: boolean; diagnostics?: readonly { code: string }[]; [key: string]: unknown };
  /** For standard output. */
  text?: string;
  /** Diagnostics and other remarks, for standard error. */
  remarks?: string;
}

export interface Command {
  /** Such as `<id> [reason...]`. Angle brackets mark a required word, and dots take all further words. */
  words: string;
  summary: string;
  flags: readonly FlagName[];
  /** Null if the command has printed for itself. */
  run(call: Call): Promise<Output | null>;
}

/** Wrong use of the command, as against a refusal by the rules. */
export class UsageError extends Error {
  readonly code = 'wrong-use';
}

export function listIn(flag: string | undefined): string[] {
  return (flag ?? '').split(',').flatMap((item) => item.trim() || []);
}

export function oneOf<Word extends string>(words: readonly Word[], given: string, what: string): Word {
  const word = words.find((other) => other === given);
  if (word === undefined) throw new UsageError(`"${given}" is not ${what}. Use one of: ${words.join(', ')}.`);
  return word;
}

export function countIn(given: string, what: string): number {
  if (!/^[1-9]\d{0,14}$/.test(given)) throw new UsageError(`"${given}" is not ${what}. Give a whole number above 0.`);
  return Number(given);
}
