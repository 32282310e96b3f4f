// The everyday writes of the files other than the task board.
import type { FindingSeverity } from '../formats/findings.ts';
import { type Command, type Flags, listIn, UsageError } from './command.ts';
import { contextOf, WRITE_FLAGS, writeAcross, writersOf } from './write.ts';

const requests = writersOf('requests');
const decisions = writersOf('decisions');
const findings = writersOf('findings');

function addressees({ to }: Flags): string[] {
  if (listIn(to).length === 0) throw new UsageError('Nobody is addressed. Add --to <names>.');
  return listIn(to);
}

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
    summary: 'Ask agents for work, with a row for each',
    flags: ['to', 'due'],
    done: 'Requested',
    operate: (format, text, { words: [said = ''], flags, context }) =>
      format.add(text, { to: addressees(flags), text: said, due: flags.due }, context),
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
  log: writersOf('log')({
    words: '<text...>',
    summary: 'Append to a log, such as PROGRESS.md or your log.md',
    done: 'Logged',
    operate: (format, text, { words: [message = ''], context }) => format.append(text, message, context),
  }),
  assign: {
    words: '<text...>',
    summary: 'Give agents a request, a to-do or a task, as the layout has it',
    flags: ['to', 'due', ...WRITE_FLAGS],
    run: ({ words: [text = ''], flags }) =>
      writeAcross(flags, 'Assigned', (workspace) =>
        workspace.assign({ to: addressees(flags), text, due: flags.due }, contextOf(flags)),
      ),
  },
  end: {
    words: '',
    summary: 'Write back at the end of a session: all of its files, or none',
    flags: ['state', 'blocked-by', 'plan', 'handoff', 'memory', 'log', ...WRITE_FLAGS],
    run({ flags }) {
      const { state: now, 'blocked-by': blockedBy, plan, handoff, memory, log } = flags;
      if (now === undefined && blockedBy !== undefined) throw new UsageError('--blocked-by needs --state. Give both.');
      const session = { state: now === undefined ? now : { now, blockedBy }, plan, handoff, memory, log };
      return writeAcross(flags, 'Wrote back', (workspace) => workspace.endSession(session, contextOf(flags)));
    },
  },
};
