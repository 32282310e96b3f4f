// Steps and duties that more than one layout uses.

import * as z from 'zod/mini';
import type { LogDocument } from '../../formats/log.ts';
import { announces, mentionsIn } from '../../formats/status/events.ts';
import { StatusFile } from '../../formats/status/index.ts';
import { isOwnedBy, statusInWords } from '../../formats/status/protocol.ts';
import type { StatusDocument } from '../../formats/status/schema.ts';
import { stampNow } from '../../records/clock.ts';
import type { Context } from '../../records/context.ts';
import { listed, refuse } from '../../records/diagnostic.ts';
import { argument, filledText } from '../../records/validate.ts';
import { added } from '../added.ts';
import { type Formats, isRecognized } from '../formats.ts';
import type { Assignment, Duty, DutyInput, Step, WorkspaceFile } from '../layout.ts';
import { AgentTable, MISSING } from '../root-file.ts';
import type { Area } from '../scaffold/answers.ts';
import type { Transaction } from '../transaction.ts';

const logSchema = z.strictObject({ action: filledText, wokeAt: z.optional(z.coerce.date()) });

/** The text of a session's log entry, and the context that stamps it with the session's start. */
export function logEntry(change: Transaction, log: unknown, context: Context): [string, Context] {
  const { action, wokeAt } = argument(logSchema, typeof log === 'string' ? { action: log } : log, 'log entry');
  if (wokeAt === undefined) return [action, context];
  const clock = change.workspace.situation(context);
  if (wokeAt > clock.now)
    refuse({ code: 'invalid-argument', message: 'The session cannot start after its end. Give an earlier wokeAt.' });
  const [woke, slept] = [stampNow({ ...clock, now: wokeAt }), stampNow(clock)];
  return [
    `${action} (sleep ${slept.date === woke.date ? '' : `${slept.date} `}${slept.time})`,
    { ...context, now: wokeAt },
  ];
}

/** The path of the one board with this key. Among several, which is meant would be a guess. */
export function onlyBoard(change: Transaction, key: string): string {
  const paths = change.workspace.files(key).map(({ path }) => path);
  if (paths.length <= 1) return paths[0] ?? change.pathOf(key);
  const message = `There are several boards: ${listed(paths)}. Use StatusFile on the one that you mean.`;
  return refuse({ code: 'ambiguous-board', message });
}

export function withDue({ text, due }: Assignment): string {
  return due === undefined ? text : `${text} (due ${due})`;
}

/** A directive as a task that is planned for each agent. */
export function assignTask(key: string): Step<Assignment> {
  return (change, assignment, context) => {
    for (const owner of assignment.to) {
      const task = { title: withDue(assignment), owner };
      const { id } = change.apply(onlyBoard(change, key), (board: Formats['status'], text) =>
        board.addTask(text, task, context),
      );
      change.extra.id ??= id;
    }
  };
}

/** Adds an agent to the root file's table. Says whether there is one. */
export function listInRoot(change: Transaction, area: Area, cells: object, context: Context): boolean {
  const path = change.pathOf('root');
  const text = change.workspace.text(path) ?? '';
  const doc = AgentTable.parse(text);
  if (!isRecognized(doc)) return false;
  const wanted = {
    folder: null,
    role: null,
    opening: null,
    owns: area.owns ?? MISSING,
    never: area.never ?? MISSING,
    ...cells,
  };
  // A table that a person wrote may lack some columns. The card holds those answers too.
  const hasColumn = ([field]: [string, unknown]): boolean =>
    doc.agents.length === 0 || doc.agents.some((row) => row[field as 'agent'] !== null);
  const row = { agent: area.name, ...Object.fromEntries(Object.entries(wanted).filter(hasColumn)) };
  change.apply(path, () =>
    AgentTable.update(text, (draft) => void draft.agents.push(row as never), { actor: context.actor }),
  );
  return true;
}

/** Creates files, and overwrites none. */
export function createFiles(change: Transaction, files: Readonly<Record<string, string>>): void {
  for (const [path, text] of Object.entries(files)) {
    const message = `${path} exists already. Choose another folder, or move that file away.`;
    if (change.workspace.exists(path)) change.refuse(path, { code: 'file-exists', message });
    change.write(path, text);
  }
}

/** A duty's files with the type of their documents. */
export function versions<Doc>({ before, after }: DutyInput): [Doc | null, Doc] {
  return [(before as WorkspaceFile<Doc> | null)?.doc ?? null, (after as WorkspaceFile<Doc>).doc];
}

export function newEntries<Entry extends { date: string | null; time: string | null; text: string }>(
  before: readonly Entry[] = [],
  after: readonly Entry[],
): Entry[] {
  return added(before, after, ({ date, time, text }) => `${date} ${time} ${text}`);
}

export function logDuty(file: string, roles?: readonly string[]): Duty {
  return {
    file,
    roles,
    *check(input) {
      const [before, after] = versions<LogDocument>(input);
      if (newEntries(before?.entries, after.entries).length > 0) return;
      yield {
        code: 'missing-log-entry',
        message: `${input.after.path} has no entry for this session. Add one that says what you did.`,
      };
    },
  };
}

/** Each of the agent's tasks whose status changed has a new log entry. */
export const loggedTasks: Duty = {
  file: 'status',
  *check(input) {
    const [before, after] = versions<StatusDocument>(input);
    if (before === null || (after.log.length === 0 && !/^#+ .*\blog\b/im.test(after.source))) return;
    const earlier = new Map(before.tasks.map((task) => [task.id, task]));
    const isLogged = mentionsIn(newEntries(before.log, after.log));
    for (const task of after.tasks) {
      const old = earlier.get(task.id);
      if (old === undefined || old.status === task.status || isLogged(task.id)) continue;
      if (!isOwnedBy(task.owner === null ? old : task, input.agent.name)) continue;
      if (announces(StatusFile.history(before, task.id).at(-1)?.entry, task)) continue;
      const message = `${task.id} is now ${statusInWords(task.status)}, and the log does not say so. Add an entry that names ${task.id}.`;
      yield { code: 'missing-log-entry', message, at: task, record: task.id };
    }
  },
};
