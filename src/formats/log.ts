import * as z from 'zod/mini';
import { nameCodec } from '../records/codec.ts';
import { behalfMark } from '../records/context.ts';
import { defineFormat } from '../records/define-format.ts';
import { nextId } from '../records/names.ts';
import { argument, filledText } from '../records/validate.ts';
import {
  AUTHOR_COLUMNS,
  ENTRY_COLUMNS,
  entryShape,
  matchLogHeading,
  type RotateOptions,
  redactEntry,
  rotateEntries,
} from './log-entries.ts';

const { date, time, text, fields } = entryShape;

export type { RotateOptions };

/** The next number, for a table that counts its rows. */
function nextNumber(
  entries: readonly { fields?: Record<string, string> | undefined }[],
): Record<string, string> | undefined {
  const header = Object.keys(entries.at(-1)?.fields ?? {}).find((name) => /^(?:#|id|no\.?|№)$/i.test(name));
  if (header === undefined) return undefined;
  return {
    [header]: nextId(
      entries.map((entry) => entry.fields?.[header] ?? ''),
      '',
    ),
  };
}

/** The next id with its separator, where every entry has one in place of a date: `D-018 — title`. */
function nextHeadingId(entries: readonly { date: string | null; text: string }[]): string | undefined {
  if (entries.length === 0 || entries.some(({ date }) => date !== null)) return undefined;
  const starts = entries.map((entry) => /^([A-Z]{1,8}-\d{1,8})(: | [—–−-] )/.exec(entry.text));
  if (starts.includes(null)) return undefined;
  return (
    nextId(
      starts.map((start) => start?.[1] ?? ''),
      '',
    ) + starts[0]?.[2]
  );
}

/** An append-only log, such as PROGRESS.md, log.md or history.log. */
export const LogFile = /* @__PURE__ */ defineFormat({
  kind: 'log',
  title: 'Log',
  records: {
    entries: {
      shape: ['bullets', 'headings', 'lines', 'table'],
      schema: z.object({ date, time, author: z.nullable(z.string()), text, fields }),
      columns: { ...ENTRY_COLUMNS, author: AUTHOR_COLUMNS },
      codecs: { author: nameCodec },
      section: { match: matchLogHeading },
      appendOnly: true,
    },
  },
  nothingFound: {
    code: 'no-entries',
    message:
      'No log was found: no dated list items, headings, lines or table rows. Add a "## Log" heading where the entries should go.',
  },
  operations: {
    /** Adds an entry at the log's new end, in the shape of its neighbours. */
    append(file, message: string) {
      const [other] = file.doc.entries;
      const { actor } = file;
      const said = argument(filledText, message, 'message') + behalfMark(file.context);
      const id = nextHeadingId(file.doc.entries);
      if (id !== undefined) return file.add('entries', { text: `${id}${actor}: ${said}` });
      const hasAuthor = other === undefined || file.layout.has(other, 'author');
      file.add('entries', {
        ...file.stamp('entries'),
        author: hasAuthor ? actor : null,
        text: hasAuthor ? said : `${actor}: ${said}`,
        fields: nextNumber(file.doc.entries),
      });
    },
    /** Moves all but the newest entries to an archive. Write the result's `archive` first, then its `text`. */
    rotate(file, archive: string, options: RotateOptions) {
      return rotateEntries(file, file.doc.entries, archive, options);
    },
    /** Replaces the text of `entries[index]` with a mark. Only a person may. */
    redact(file, index: number) {
      redactEntry(file, file.doc.entries, index);
    },
  },
});

export type LogDocument = ReturnType<typeof LogFile.parse>;
export type LogEntry = LogDocument['entries'][number];
