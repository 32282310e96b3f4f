import { lineEnding } from '../markdown/lines.ts';
import type { Collection } from './collection.ts';
import { refuse } from './diagnostic.ts';
import { ParsedFile } from './file.ts';
import type { AnyRecord, Holder } from './shape.ts';
import { type PlannedChange, writeChanges } from './write.ts';

/** Another file's text with these records added, in their own lines wherever that file's shape allows. */
export function transferRecords(
  from: ParsedFile,
  collection: Collection,
  records: readonly AnyRecord[],
  text: string,
): string {
  const { name } = collection.model;
  const changes = records.map((record): PlannedChange => {
    const verbatim = (collection.holderOf(record) as Holder).verbatim(record);
    return { type: 'add', collection: name, record: collection.nameOf(record), after: record, verbatim };
  });
  const frame = changes[0]?.verbatim?.frame ?? '';
  const ending = lineEnding(from.page.lines, 0);
  // An empty archive takes the log's line ending, and its table header if it has one.
  const start =
    text.trim() !== '' ? text : frame.includes('\n') ? `${frame}\n`.replaceAll('\n', ending) : `# Archive${ending}`;
  const archive = new ParsedFile(from.grammar, start);
  const fault = archive.page.findings.find(
    ({ code }) => code === archive.page.exceeded?.code || code === from.grammar.nothingFound.code,
  );
  if (fault) refuse({ code: fault.code, message: `In the archive: ${fault.message}` });
  return writeChanges(archive, changes).after.page.source;
}
