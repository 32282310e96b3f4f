import * as z from 'zod/mini';
import { defineFormat } from '../records/define-format.ts';
import { readPlaces } from '../records/file-fields.ts';
import { jsonCodec, wholeFrontMatter } from '../records/outline/places.ts';
import {
  checkLength,
  frontMatterSchema,
  maxLinesSchema,
  NOTES_OPERATIONS,
  NOTES_QUERIES,
  NOTES_RECORDS,
} from './notes-parts.ts';

export type { NotesField, NotesItem, NotesSection, SectionContext } from './notes-parts.ts';
export type { SectionPath } from './notes-sections.ts';

/** Any file of front matter, headed sections, `Key: value` fields and checklists, such as HANDOVER.md or todo.md. */
export const NotesFile = /* @__PURE__ */ defineFormat({
  kind: 'notes',
  title: 'Notes',
  records: NOTES_RECORDS,
  fields: {
    schema: z.object({ frontMatter: frontMatterSchema }),
    codecs: { frontMatter: jsonCodec },
    reader: readPlaces((page) => ({ frontMatter: wholeFrontMatter(page) })),
  },
  options: z.object({ maxLines: z._default(maxLinesSchema, null) }),
  checks: [checkLength],
  operations: NOTES_OPERATIONS,
  queries: NOTES_QUERIES,
});

export type NotesDocument = ReturnType<typeof NotesFile.parse>;
