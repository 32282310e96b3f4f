// What the operations that add a numbered record have in common.
import { redactionMark } from '../records/append-only.ts';
import type { CollectionName } from '../records/changes.ts';
import { behalfMark } from '../records/context.ts';
import type { Editor } from '../records/operation.ts';

interface Opening {
  id: string | null;
  date: string | null;
  from: string | null;
}

/** The id, date and author of a new record, each where the file has a place for it. A file without ids gets none. */
export function opening<Doc>(
  file: Editor<Doc>,
  collection: CollectionName<Doc>,
  records: readonly Opening[],
  firstId: string,
): Opening {
  const { actor } = file;
  const isNumbered = file.takes(collection, 'id') && (records.length === 0 || records.some(({ id }) => id !== null));
  return {
    id: isNumbered ? file.nextId(collection, firstId) : null,
    date: file.takes(collection, 'date') ? file.stamp(collection).date : null,
    from: file.takes(collection, 'from') ? actor : null,
  };
}

/** The mark that replaces a record's text. */
export function redaction(file: Pick<Editor<unknown>, 'actor' | 'context' | 'refuse'>): string {
  if (!file.context.isPerson)
    file.refuse({ code: 'human-only', message: 'Only a person may redact. Ask one to do it.' });
  return redactionMark(file.actor + behalfMark(file.context));
}
