// Mending a damaged row brings back values that could not be read. Nobody changed those.
import type { AnyChange, Assignment } from './changes.ts';
import { isEmpty } from './codec.ts';
import type { Finding } from './diagnostic.ts';
import type { ParsedFile } from './file.ts';
import { idsAndWords } from './names.ts';
import { firstLine } from './shape.ts';

export function isRepair(change: AnyChange, before: ParsedFile): change is Assignment {
  if (
    change.type !== 'set' ||
    before.damageOf(change.before) === null ||
    before.page.isConflicted(firstLine(change.before))
  )
    return false;
  const withoutSpaces = (value: unknown): string => String(value).replaceAll(' ', '');
  const wasUnread = isEmpty(change.from) || before.textOf(change.before, change.field) === '';
  return (
    wasUnread || withoutSpaces(change.to).startsWith(withoutSpaces(change.from)) || change.field.startsWith('fields.')
  );
}

/** No rule can judge a value that replaces one which could not be read, so mending and changing take two edits. */
export function* replacedWhileMended(
  repairs: readonly Assignment[],
  before: ParsedFile,
  after: ParsedFile,
): Generator<Finding> {
  for (const { before: old, after: at, field, record } of repairs) {
    const [had, has] = [before.page.text(firstLine(old)), after.page.text(firstLine(at))].map(idsAndWords);
    const isNew = idsAndWords(after.textOf(at, field)).some((word) => !had?.includes(word));
    if (!isNew || had?.every((word) => has?.includes(word))) continue;
    const message = `This edit mends the row of ${record} and changes its ${field} at once. Mend it first with the values that it has, then make the change.`;
    yield { code: 'malformed-row', message, at, field };
  }
}
