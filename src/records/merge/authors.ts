// Takes one agent's changes out of an edit that several agents made together.
import { applyEdits, type Edit } from '../../markdown/edits.ts';
import { type AnyChange, versionsOf } from '../changes.ts';
import type { Collection } from '../collection.ts';
import { compareFiles } from '../compare.ts';
import { behalfIn, isPerson } from '../context.ts';
import type { ParsedFile } from '../file.ts';
import { foldName, idsAndWords, sameName } from '../names.ts';
import type { AnyRecord, Holder } from '../shape.ts';
import { type PlannedChange, writeChanges } from '../write.ts';

export function textWithChangesBy(agent: string, before: ParsedFile, after: ParsedFile): string {
  const { changes, pairs } = compareFiles(before, after);
  const isOwn = ownership(agent, changes, after);
  const own = changes.filter(isOwn);
  if (before.page.source === '') {
    // A new file brings its headings and headers along.
    const others = changes.flatMap((change): AnyChange[] =>
      change.type === 'add' && !isOwn(change) ? [{ ...change, type: 'remove', before: change.after }] : [],
    );
    return own.length === 0 ? '' : writeChanges(after, others).after.page.source;
  }
  const planned = own.map((change): PlannedChange => {
    if (change.type !== 'add') return change;
    return { ...change, verbatim: holderIn(after.collection(change.collection), change.after).verbatim(change.after) };
  });
  const written = writeChanges(before, planned).after;
  // The writer spells values its own way. The agent's own words, with their notes and padding, take their place.
  const edited = new Set(
    pairs.flatMap((pair) => (isNamed(agent, pair.collection, pair.after, pair.before) ? pair.after : [])),
  );
  for (const change of own) if (change.type === 'set') edited.add(change.after);
  const edits = compareFiles(written, after).pairs.flatMap(
    ({ collection, before: ours, after: theirs, isChanged }): Edit[] => {
      if (isChanged || !edited.has(theirs)) return [];
      const [old, now] = [
        holderIn(collection, ours).verbatim(ours),
        holderIn(after.collection(collection.model.name), theirs).verbatim(theirs),
      ];
      const text = after.page.source.slice(theirs.position.start.offset, theirs.position.end.offset);
      return old.frame === now.frame
        ? [{ start: ours.position.start.offset ?? 0, end: ours.position.end.offset ?? 0, text }]
        : [];
    },
  );
  return applyEdits(written.page.source, edits);
}

function holderIn(collection: Collection, record: AnyRecord): Holder {
  return collection.holderOf(record) as Holder;
}

/** A change is an agent's if its record names the agent, or names nobody while a new entry of the agent names it. */
function ownership(agent: string, changes: readonly AnyChange[], file: ParsedFile): (change: AnyChange) => boolean {
  const isSigned = (change: AnyChange): boolean => {
    const collection = file.collection(change.collection);
    if (change.type === 'add') return isNamed(agent, collection, change.after);
    return isNamed(agent, collection, change.type === 'remove' ? change.before : change.after, change.before);
  };
  const said = changes.flatMap((change) => {
    const isEntry = change.type === 'add' && file.collection(change.collection).model.key.length === 0;
    return isEntry && isSigned(change) ? Object.values(change.after).filter((value) => typeof value === 'string') : [];
  });
  const mentioned = new Set(idsAndWords(said.join('\n')));
  const { settings } = file.grammar;
  const isRelayed = (value: unknown): boolean => typeof value === 'string' && behalfIn(value, settings) !== null;
  const relayed = new Set(
    changes.flatMap((change) =>
      change.type === 'set' && isRelayed(change.to) && !isRelayed(change.from) ? change.after : [],
    ),
  );
  // The mark of a person's word does not say who wrote it down. The likely ones are the asker and the coordinator.
  const mayHaveRelayed = (collection: Collection, record: AnyRecord): boolean =>
    relayed.has(record) &&
    [writerOf(collection, record, true), settings.coordinator].some((one) => sameName(one, agent));
  return (change) => {
    if (isSigned(change)) return true;
    // What others add to a record that has an author but no holder, such as an answer, is a person's to save.
    const collection = file.collection(change.collection);
    const { roles, fields } = collection.model;
    const isUnheld =
      roles.author !== undefined && fields.filter(({ codec }) => codec.identity === foldName).length === 1;
    if (change.type === 'set' && isUnheld && (isPerson(agent, settings) || mayHaveRelayed(collection, change.after)))
      return true;
    return (
      mentioned.has(change.record) && versionsOf(change).every((record) => writerOf(collection, record, true) === null)
    );
  };
}

/** `before` is given for a record that is not new. */
function isNamed(agent: string, collection: Collection, record: AnyRecord, before?: AnyRecord): boolean {
  const { key, names } = collection.model;
  const writer =
    writerOf(collection, record, before === undefined) ?? (before ? writerOf(collection, before, false) : null);
  if (writer !== null || key.length > 0) return sameName(writer, agent);
  // An entry with no author of its own starts with a name: `Ann started T1`, `Ann: Hello`.
  const text = String(record[names.text ?? '']);
  return (
    sameName(text.slice(0, agent.length), agent) &&
    /^(?::| \(| \p{Ll})/u.test(text.slice(agent.length, agent.length + 3))
  );
}

/** A new record is its author's. One with a key is later changed by whom it is for, which may be nobody in particular. */
function writerOf({ model: { fields, roles, key } }: Collection, record: AnyRecord, isNew: boolean): string | null {
  const author = fields[roles.author ?? -1];
  const holder = fields.find((field) => field !== author && field.codec.identity === foldName);
  const field = author && (isNew || key.length === 0) ? author : holder;
  return (record[field?.name ?? ''] as string | null | undefined) ?? null;
}
