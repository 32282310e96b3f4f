// The everyday writes of the files other than the task board.
import * as z from 'zod/mini';
import { isEveryone } from '../formats/agents.ts';
import type { FindingSeverity } from '../formats/findings.ts';
import { listed, quote } from '../records/diagnostic.ts';
import type { SessionEnd, Workspace } from '../workspace/index.ts';
import { addressed } from '../workspace/operations.ts';
import { type Command, type Flags, listIn, UsageError } from './command.ts';
import { openProject } from './project.ts';
import { contextOf, WRITE_FLAGS, writeAcross, writersOf } from './write.ts';

const requests = writersOf('requests');
const decisions = writersOf('decisions');
const findings = writersOf('findings');

function addressees({ to }: Flags): string[] {
  if (listIn(to).length === 0) throw new UsageError('Nobody is addressed. Add --to <names>.');
  return listIn(to);
}

function dueDate({ due }: Flags): string | undefined {
  if (due === undefined || z.iso.date().safeParse(due).success) return due;
  throw new UsageError(`${quote(due)} is not a date. Give --due as YYYY-MM-DD.`);
}

const SESSION_FLAGS = ['state', 'plan', 'handoff', 'memory', 'log'] as const;

/** The library's refusal would also name the parts that have no flag. */
function sessionIn(flags: Flags, workspace: Workspace): SessionEnd {
  const { state: now, 'blocked-by': blockedBy, plan, handoff, memory, log } = flags;
  if (now === undefined && blockedBy !== undefined) throw new UsageError('--blocked-by needs --state. Give both.');
  const layout = workspace.requireLayout();
  const taken = SESSION_FLAGS.filter((name) => layout.session?.[name]);
  const given = SESSION_FLAGS.filter((name) => flags[name] !== undefined);
  const stray = given.find((name) => !taken.includes(name));
  const advice = `Give some of: ${listed(taken.map((name) => `--${name}`))}.`;
  if (stray) throw new UsageError(`The ${layout.name} layout has no place for --${stray}. ${advice}`);
  if (given.length === 0) throw new UsageError(`There is nothing to write back. ${advice}`);
  return { state: now === undefined ? now : { now, blockedBy }, plan, handoff, memory, log };
}

const append = writersOf('log')({
  words: '<text...>',
  summary: 'Append to a log, such as PROGRESS.md or your log.md',
  done: 'Logged',
  operate: (format, text, { words: [message = ''], context }) => format.append(text, message, context),
});

export const recordCommands: Record<string, Command> = {
  insight: writersOf('insights')({
    words: '<text...>',
    summary: 'Leave an insight for other agents, or for "all"',
    flags: ['to'],
    done: 'Left the insight',
    operate: (format, text, { words: [said = ''], flags, context }) =>
      format.add(text, { to: addressees(flags), text: said }, context),
  }),
  request: requests({
    words: '<text...>',
    summary: 'Ask agents, or "all", for work, with a row for each',
    flags: ['to', 'due'],
    done: 'Requested',
    operate(format, text, { words: [said = ''], flags, context, workspace }) {
      const named = addressees(flags);
      const to = named.some(isEveryone) ? addressed(workspace, named, context.actor) : named;
      return format.add(text, { to, text: said, due: dueDate(flags) }, context);
    },
  }),
  reply: requests({
    words: '<id> <status> [note...]',
    summary: 'Set your row of a request: open, in_progress, done, blocked, declined',
    flags: ['for'],
    done: 'Updated',
    operate: (format, text, { words: [id = '', status, note], flags, context }) =>
      format.setStatus(text, id, status as 'open', { ...context, for: flags.for, note }),
  }),
  state: writersOf('state')({
    words: '<now...>',
    summary: 'Write your line of the state file',
    flags: ['blocked-by', 'for'],
    done: 'Wrote the state',
    operate: (format, text, { words: [now = ''], flags, context }) =>
      format.setState(text, { now, blockedBy: flags['blocked-by'] }, { ...context, for: flags.for }),
  }),
  ask: decisions({
    words: '<question...>',
    summary: 'Put a question to a person',
    done: 'Asked',
    operate: (format, text, { words: [question = ''], context }) => format.ask(text, question, context),
  }),
  answer: decisions({
    words: '<id> <answer...>',
    summary: 'Settle an open question, as a person or on behalf of one',
    done: 'Answered',
    operate: (format, text, { words: [id = '', answer = ''], context }) => format.answer(text, id, answer, context),
  }),
  decide: decisions({
    words: '<decision...>',
    summary: 'Record a decision that is settled',
    flags: ['question', 'supersedes'],
    done: 'Recorded',
    operate(format, text, { words: [answer = ''], flags: { question, supersedes }, context }) {
      if (supersedes === undefined) return format.record(text, { question, answer }, context);
      return format.supersede(text, supersedes, { question, answer }, context);
    },
  }),
  finding: findings({
    words: '<text...>',
    summary: "Report a validator's finding",
    flags: ['component', 'severity'],
    done: 'Reported',
    operate: (format, text, { words: [said = ''], flags: { component, severity }, context }) =>
      format.report(text, { text: said, component, severity: severity as FindingSeverity }, context),
  }),
  resolve: findings({
    words: '<id> [note...]',
    summary: 'Mark a finding as resolved',
    done: 'Resolved',
    operate: (format, text, { words: [id = '', note], context }) => format.resolve(text, id, { ...context, note }),
  }),
  log: {
    ...append,
    async run(call) {
      const {
        words: [log],
        flags,
      } = call;
      const rotates = flags.file === undefined && (await openProject(flags)).workspace.layout?.files.log?.archive;
      if (!rotates) return append.run(call);
      return writeAcross(flags, 'Logged', (workspace) => workspace.endSession({ log }, contextOf(flags)));
    },
  },
  'add-agent': {
    words: '<name...>',
    summary: 'Add an agent with its files, as a person or on behalf of one',
    flags: WRITE_FLAGS,
    run: ({ words: [name = ''], flags }) =>
      writeAcross(flags, `Added ${name}`, (workspace) => workspace.addAgent(name, contextOf(flags))),
  },
  assign: {
    words: '<text...>',
    summary: 'Give agents a request, a to-do or a task, as the layout has it',
    flags: ['to', 'due', ...WRITE_FLAGS],
    run: ({ words: [text = ''], flags }) =>
      writeAcross(flags, 'Assigned', (workspace) =>
        workspace.assign({ to: addressees(flags), text, due: dueDate(flags) }, contextOf(flags)),
      ),
  },
  end: {
    words: '',
    summary: 'Write back at the end of a session: all of its files, or none',
    flags: [...SESSION_FLAGS, 'blocked-by', ...WRITE_FLAGS],
    run: ({ flags }) =>
      writeAcross(flags, 'Wrote back', (workspace) =>
        workspace.endSession(sessionIn(flags, workspace), contextOf(flags)),
      ),
  },
};
