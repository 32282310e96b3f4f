import { lineEnding } from '../markdown/lines.ts';
import type { Collection } from './collection.ts';
import { refuse } from './diagnostic.ts';
import { ParsedFile } from './file.ts';
import { fingerprint } from './match.ts';
import type { AnyRecord, Holder, Verbatim } from './shape.ts';
import { type PlannedChange, writeChanges } from './write.ts';

/** An archive's text with these records added, oldest first, in their own lines wherever its shape allows. */
export function transferRecords(
  from: ParsedFile,
  log: Collection,
  records: readonly AnyRecord[],
  text: string,
): string {
  const { name } = log.model;
  const verbatimOf = (record: AnyRecord): Verbatim => (log.holderOf(record) as Holder).verbatim(record);
  if (text.trim() === '') return newArchive(records.map(verbatimOf)).join(lineEnding(from.page.lines, 0));
  const archive = new ParsedFile(from.grammar, text);
  const codes = [archive.page.exceeded?.code, from.grammar.nothingFound.code];
  const fault = archive.page.findings.find(({ code }) => codes.includes(code));
  if (fault) refuse({ code: fault.code, message: `In the archive: ${fault.message}` });
  const changes = records.slice(alreadyArchived(archive.collection(name), log, records)).map(
    (after): PlannedChange => ({
      type: 'add',
      collection: name,
      record: log.nameOf(after),
      after,
      verbatim: verbatimOf(after),
    }),
  );
  return writeChanges(archive, changes).after.page.source;
}

function newArchive(records: readonly Verbatim[]): string[] {
  const lines = records.flatMap(({ frame, lines: own }, index) => {
    const isTable = frame.includes('\n');
    const continues = frame === records[index - 1]?.frame;
    if (continues && (isTable || frame.startsWith('bullets'))) return own;
    return ['', ...(isTable ? frame.split('\n') : []), ...own];
  });
  return ['# Archive', ...lines, ''];
}

/** How many of the records end the archive already, as after a crash between writing it and the log. */
function alreadyArchived(archive: Collection, log: Collection, records: readonly AnyRecord[]): number {
  // Where a log repeats itself, an equal entry in the archive may be another one.
  if (new Set(log.records.map((record) => fingerprint(log.model, record))).size < log.records.length) return 0;
  const held = archive.direction().order === 'newest-first' ? archive.records.toReversed() : archive.records;
  const [ending, starting] = [held.slice(-records.length), records].map((list) =>
    list.map((record) => fingerprint(archive.model, record)),
  );
  const overlap = ending?.slice(ending.indexOf(starting?.[0] ?? '')) ?? [];
  return overlap.every((print, index) => print === starting?.[index]) ? overlap.length : 0;
}
