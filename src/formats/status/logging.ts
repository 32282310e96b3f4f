// The sentences that operations add to the log. events.ts reads them.
import { behalfMark } from '../../records/context.ts';
import { quote } from '../../records/diagnostic.ts';
import type { Editor } from '../../records/operation.ts';
import { type Action, agentColumn, verbOf } from './events.ts';
import type { StatusDocument, StatusOptions, Task } from './schema.ts';

export type StatusEditor = Editor<StatusDocument, StatusOptions>;

/** Adds an entry that starts with the actor's name. A file without a log gets one. */
export function logEntry(file: StatusEditor, rest: string): void {
  const header = agentColumn(file.doc.log.at(file.layout.orderOf('log') === 'newest-first' ? 0 : -1));
  const fields = header === undefined ? undefined : { [header]: file.actor };
  file.add('log', { ...file.stamp('log'), text: file.actor + behalfMark(file.context) + rest, fields });
}

/** Logs what was done to a task. A file without a log gets none, unless a person's word must be recorded. */
export function logAction(
  file: StatusEditor,
  action: Action,
  object: string,
  remarks: readonly (string | undefined)[],
): void {
  const said = remarks.flatMap((remark) => remark?.trim() || []).join('; ');
  if (!file.layout.holds('log') && file.context.onBehalfOf === null) {
    const message = `This file has no log, so ${quote(said)} is not recorded. Add it as a note, which starts a log.`;
    if (said !== '') file.warn({ code: 'missing-log-entry', message });
    return;
  }
  logEntry(file, ` ${verbOf(action)} ${object}${said === '' ? '.' : `: ${said}`}`);
}

export function requireReason(file: StatusEditor, reason: string | undefined, at: Task, purpose: string): void {
  if (reason?.trim()) return;
  file.refuse({ code: 'missing-reason', message: `${purpose}, the log needs to say why. Give a reason.`, at });
}
