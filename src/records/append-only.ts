// The rules of every log: entries stay as they are, and new ones go at the new end.

import type { AnyChange, Assignment } from './changes.ts';
import { isEmpty } from './codec.ts';
import type { Collection } from './collection.ts';
import type { Situation } from './context.ts';
import { type Finding, listed, quote } from './diagnostic.ts';
import { ParsedFile } from './file.ts';
import { fingerprint } from './match.ts';
import { foldLabel, foldName, isBlank, sameName } from './names.ts';
import { compareInTime, forEachStep } from './order.ts';
import type { AnyRecord } from './shape.ts';

const REDACTED = /\[redacted(?: by [^\]\n]+)?\]/i;
const LINK_TARGET = /\]\([^()\s]{0,2000}\)/g;
const SLEEP_TIME = /^[\s,;·|(—–-]*(?:sleep|slept|asleep|until)(?: time| at)?:? ?[\d:TZ -]+\)?\.?$/i;

/** What stands in place of a redacted text. */
export function redactionMark(person: string): string {
  return `[redacted by ${person}]`;
}

/** Whether a text, or parts of it, only gave way to marks. */
export function isRedaction({ from, to }: { from?: unknown; to?: unknown }): boolean {
  if (typeof to !== 'string' || !REDACTED.test(to)) return false;
  const [old, kept] = [String(from ?? ''), to.split(REDACTED)];
  let offset = 0;
  const staysInOrder = kept.every((part) => {
    offset = old.indexOf(part, offset);
    if (offset === -1) return false;
    offset += part.length;
    return true;
  });
  const gainsMark = kept.length > old.split(REDACTED).length || kept[0] === '';
  return staysInOrder && gainsMark && old.startsWith(kept[0] ?? '') && old.endsWith(kept.at(-1) ?? '');
}

export function* appendOnlyFindings(
  file: ParsedFile,
  log: Collection,
  later: Collection,
  changes: readonly AnyChange[],
  context: Situation,
): Generator<Finding> {
  const removed = changes.flatMap((change) => (change.type === 'remove' ? change.before : []));
  const lost = removed.length === 0 ? [] : notArchived(file, log, notDoubled(later, removed), context.archive ?? '');
  if (lost[0]) {
    const names = listed(
      lost.map((entry) => quote(log.nameOf(entry))),
      3,
    );
    const count = lost.length === 1 ? 'an entry' : `${lost.length} entries`;
    const message = `This edit loses ${count} of the log: ${names}. Read the file again, keep every entry, and add yours as a new one.`;
    yield { code: 'log-rewritten', message, at: lost[0] };
  }
  const redacted = new Set(
    changes.flatMap((change) => (change.type === 'set' && isRedaction(change) ? change.after : [])),
  );
  for (const at of context.isPerson ? [] : redacted) {
    yield { code: 'human-only', message: 'Only a person may redact a log entry. Ask one to do it.', at };
  }
  const faulty = new Set(log.page.findings.flatMap(({ at, field }) => (field === log.model.names.date ? at : [])));
  for (const change of changes) {
    if (change.type === 'move') {
      yield {
        code: 'log-rewritten',
        message: `The entry ${quote(change.record)} was moved. Put it back in its place.`,
        at: change.after,
      };
    }
    if (change.type !== 'set' || (redacted.has(change.after) && isRedacting(change))) continue;
    const fixesStamp = faulty.has(change.before) && (change.field === log.model.names.date || change.from === null);
    if (fixesStamp || addresses(log, change) || fixesLinks(change) || completesLatest(log, change, context)) continue;
    const message = `The ${change.field} of the entry ${quote(change.record)} was changed. Restore it, and put the correction in a new entry. A person may replace a secret with [redacted].`;
    yield { code: 'log-rewritten', message, at: change.after, field: change.field };
  }
  yield* misplaced(log, later, changes, context);
}

/** Removing the second copy of an entry loses nothing. */
function notDoubled({ model, records }: Collection, removed: readonly AnyRecord[]): AnyRecord[] {
  const staying = new Set(records.map((entry) => fingerprint(model, entry)));
  return removed.filter((entry) => !staying.has(fingerprint(model, entry)));
}

function notArchived(file: ParsedFile, log: Collection, removed: readonly AnyRecord[], archive: string): AnyRecord[] {
  const content = (entry: AnyRecord): string => JSON.stringify(log.model.fields.map(({ name }) => entry[name]));
  const held = new Map<string, number>();
  for (const entry of new ParsedFile(file.grammar, archive).collection(log.model.name).records) {
    held.set(content(entry), (held.get(content(entry)) ?? 0) + 1);
  }
  return removed.filter((entry) => {
    const count = held.get(content(entry)) ?? 0;
    held.set(content(entry), count - 1);
    return count <= 0;
  });
}

function isRedacting({ from, to, field }: Assignment): boolean {
  return isRedaction({ from, to }) || (isEmpty(to) && field.startsWith('fields.'));
}

/** Whether an entry that was for nobody only gains the names that it lacked. */
function addresses(log: Collection, { before, field, from }: Assignment): boolean {
  const { to, author } = log.model.names;
  return to !== undefined && isEmpty(before[to]) && isEmpty(from) && (field === to || field === author);
}

export function fixesLinks({ from, to }: Pick<Assignment, 'from' | 'to'>): boolean {
  return (
    typeof from === 'string' &&
    typeof to === 'string' &&
    from.replace(LINK_TARGET, ']()') === to.replace(LINK_TARGET, ']()')
  );
}

/** Whether an agent only finishes its own latest entry: with its sleep time, or with more lines under it. */
function completesLatest(log: Collection, { before, field, from, to }: Assignment, { actor }: Situation): boolean {
  const [old, now] = [isBlank(String(from ?? '')) ? '' : String(from), String(to ?? '')];
  if (!now.startsWith(old)) return false;
  const added = now.slice(old.length);
  const isCompletion =
    field === log.model.names.text
      ? added.startsWith('\n') || SLEEP_TIME.test(added)
      : field === log.model.names.time
        ? old !== '' && /^ ?(?:[-–→]|->)/.test(added)
        : old === '' && /\b(?:sleep|slept|end|ended)\b/.test(foldLabel(field));
  if (!isCompletion) return false;
  const authorOf = (entry: AnyRecord): string | null => (entry[log.model.names.author ?? ''] as string | null) ?? null;
  const author = authorOf(before);
  const isSameAuthor = (entry: AnyRecord): boolean => author === null || sameName(authorOf(entry), author);
  const latest =
    log.direction().order === 'newest-first' ? log.records.find(isSameAuthor) : log.records.findLast(isSameAuthor);
  // A log with no authors starts each one-line entry with its agent's name.
  const text = String(before[log.model.names.text ?? '']);
  const isOwnUnsigned =
    log.model.names.author !== undefined ||
    /^- |\n/.test(text) ||
    foldName(text.slice(0, 100)).startsWith(foldName(actor ?? ''));
  return latest === before && (author === null ? isOwnUnsigned : actor === null || sameName(author, actor));
}

function* misplaced(
  log: Collection,
  later: Collection,
  changes: readonly AnyChange[],
  { span }: Situation,
): Generator<Finding> {
  const added = new Set(changes.flatMap((change) => (change.type === 'add' ? change.after : [])));
  if (added.size === 0 || added.size === later.records.length || log.page.conflicts.length > 0) return;
  const firstOld = later.records.findIndex((entry) => !added.has(entry));
  const lastOld = later.records.findLastIndex((entry) => !added.has(entry));
  const { order, isKnown } = log.direction();
  const { date = '' } = log.model.names;
  const runsOn = (index: number): boolean =>
    compareInTime(log.model, later.records[index], later.records[index + 1]) * (order === 'newest-first' ? -1 : 1) <= 0;
  for (const [index, entry] of later.records.entries()) {
    // Between two commits, a merge may have sorted an entry in by its time.
    if (!added.has(entry) || (span && entry[date] !== null && runsOn(index - 1) && runsOn(index))) continue;
    if (
      index < firstOld
        ? order === 'newest-first' || !isKnown
        : index > lastOld && (order === 'oldest-first' || !isKnown)
    )
      continue;
    const place =
      order === 'newest-first'
        ? 'newest first. Move the new entry to its top'
        : 'oldest first. Move the new entry to its end';
    yield { code: 'log-misplaced', message: `This log runs ${place}.`, at: entry };
  }
}

export function logOrderFindings(log: Collection): Finding[] {
  const findings: Finding[] = [];
  const { order } = log.direction();
  forEachStep(log.model, log.records, (step, at) => {
    if (step < 0 !== (order === 'newest-first')) return;
    const message = `This log runs ${order.replace('-', ' ')}, but this entry is ${step < 0 ? 'later' : 'earlier'} than the one above. Check the clock and time zone of whoever wrote it.`;
    findings.push({ code: 'log-order', severity: 'warning', message, at });
  });
  return findings;
}
