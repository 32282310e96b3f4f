import { StatusFile } from '../formats/status/index.ts';
import { hasError } from '../records/diagnostic.ts';
import { inFile } from '../workspace/diagnostics.ts';
import { isRecognized } from '../workspace/formats.ts';
import { type Command, listIn, UsageError } from './command.ts';
import { openProject, pathOfKind, requireText, showDiagnostics } from './project.ts';
import { formatAt, writersOf } from './write.ts';

type Move = 'complete' | 'block' | 'release' | 'cancel' | 'unblock' | 'reopen';

const writer = writersOf('status');

/** Words after the id are the reason or the note, so that they need no flag. */
function move(name: Move, done: string, summary: string): Command {
  const remark = name === 'complete' ? 'note' : 'reason';
  return writer({
    words: `<id> [${remark}...]`,
    summary,
    flags: [remark],
    done,
    operate: (format, text, { words: [id = '', said], flags, context }) =>
      format[name](text, id, { ...context, [remark]: [said, flags[remark]].filter(Boolean).join(' ') || undefined }),
  });
}

const ready: Command = {
  words: '',
  summary: 'List the tasks that can start now',
  flags: ['owner', 'file', 'json'],
  async run({ flags }) {
    const project = await openProject(flags);
    const path = pathOfKind(project, 'status');
    const format = formatAt(project, path, StatusFile);
    const doc = format.parse(requireText(project, path));
    const tasks = format.ready(doc, { owner: flags.owner });
    // A damaged row is not listed, and that must not pass in silence.
    const diagnostics = inFile(path, doc.diagnostics);
    const lines = tasks.map(({ id, title, owner }) => [id, title.replace(/\s+/g, ' '), owner ?? []].flat().join('\t'));
    return {
      data: { ok: isRecognized(doc) && !hasError(diagnostics), path, tasks, diagnostics },
      text: lines.join('\n'),
      remarks: showDiagnostics(project, diagnostics) || (tasks.length === 0 ? 'No task is ready.' : ''),
    };
  },
};

export const taskCommands: Record<string, Command> = {
  ready,
  claim: writer({
    words: '[id]',
    summary: 'Start a task, or with --next the first ready one',
    flags: ['next', 'for', 'note'],
    done: 'Claimed',
    operate(format, text, { words: [id], flags, context }) {
      if ((id === undefined) !== (flags.next === true)) throw new UsageError("Give either a task's id or --next.");
      const claim = { ...context, for: flags.for, note: flags.note };
      return id === undefined ? format.claimNext(text, claim) : format.claim(text, id, claim);
    },
  }),
  done: move('complete', 'Finished', 'Finish a task'),
  submit: writer({
    words: '<id> [note...]',
    summary: 'Hand a task in for review',
    done: 'Submitted',
    operate: (format, text, { words: [id = '', note], context }) =>
      format.move(text, id, 'review', { ...context, note }),
  }),
  block: move('block', 'Blocked', 'Mark a task as blocked. It needs a reason'),
  release: move('release', 'Released', 'Give a claim back'),
  cancel: move('cancel', 'Cancelled', 'Give a task up for good. It needs a reason'),
  unblock: move('unblock', 'Unblocked', 'Set a blocked task back to pending'),
  reopen: move('reopen', 'Reopened', 'Set a finished task back to pending'),
  add: writer({
    words: '<title...>',
    summary: 'Add a task',
    flags: ['owner', 'depends-on'],
    done: 'Added',
    operate: (format, text, { words: [title = ''], flags, context }) =>
      format.addTask(text, { title, owner: flags.owner, dependsOn: listIn(flags['depends-on']) }, context),
  }),
  note: writer({
    words: '<text...>',
    summary: "Add an entry to the board's log",
    done: 'Noted',
    operate: (format, text, { words: [message = ''], context }) => format.note(text, message, context),
  }),
  acknowledge: writer({
    words: '',
    summary: 'Log that you have read the protocol',
    done: 'Acknowledged',
    operate: (format, text, { context }) => format.acknowledge(text, context),
  }),
};
