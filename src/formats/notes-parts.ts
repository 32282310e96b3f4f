// What notes and role cards share: their records, operations, queries and length rule.
import * as z from 'zod/mini';
import { textCodec } from '../records/codec.ts';
import type { Context } from '../records/context.ts';
import { type Finding, type Located, quote } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import type { Editor } from '../records/operation.ts';
import { boxCodec, checklistText } from '../records/outline/checklist.ts';
import { fieldText } from '../records/outline/fields.ts';
import { named, refuseUnknown, sectionsAt, single, within } from '../records/outline/lookup.ts';
import { joinSections, subsectionsOf } from '../records/outline/subsections.ts';
import { argument, filledText } from '../records/validate.ts';
import {
  addSection,
  existingSection,
  findSection,
  pathOf,
  pathSchema,
  type SectionPath,
  setSection,
  trimmedText,
} from './notes-sections.ts';

const section = z.nullable(z.string());

export const frontMatterSchema = z.record(z.string(), z.json());

export const NOTES_RECORDS = {
  sections: {
    shape: 'sections',
    schema: z.object({ title: z.string(), depth: z.number(), text: z.string() }),
    key: 'title',
    repeats: true,
    codecs: { title: textCodec },
  },
  fields: {
    shape: 'fields',
    schema: z.object({ name: z.string(), value: z.string(), section }),
    key: 'name',
    repeats: true,
    codecs: { name: textCodec, section: textCodec },
  },
  items: {
    shape: 'checklist',
    schema: z.object({ text: z.string(), checked: z.boolean(), section }),
    key: 'text',
    repeats: true,
    codecs: { text: textCodec, checked: boxCodec, section: textCodec },
  },
} as const;

type Schemas = { -readonly [Name in keyof typeof NOTES_RECORDS]: (typeof NOTES_RECORDS)[Name]['schema'] };
export type Notes = Omit<DocumentOf<string, Schemas, { frontMatter: z.output<typeof frontMatterSchema> }>, 'kind'>;
export type NotesEditor = Pick<Editor<Notes>, 'doc' | 'target' | 'set' | 'setFields' | 'add' | 'remove' | 'refuse'>;

export type NotesSection = Notes['sections'][number];
export type NotesField = Notes['fields'][number];
export type NotesItem = Notes['items'][number];

export interface SectionContext extends Context {
  /** The section in which to look, and to add. */
  section?: SectionPath;
}

const itemSchema = z.object({ text: filledText, section: z.nullish(pathSchema) });

/** The records of a section with its subsections, or of the file. */
function inSection<Item extends Located>(doc: Notes, records: Item[], home: NotesSection | undefined): Item[] {
  return home ? within(records, home, subsectionsOf(doc.sections, home).at(-1)) : records;
}

/** The records of this name. Those in the section's own text come before those of its subsections. */
function namedIn<Item extends Located>(
  doc: Notes,
  records: Item[],
  home: NotesSection | undefined,
  nameOf: (record: Item) => string,
  name: string,
): Item[] {
  const own = home ? named(within(records, home), nameOf, name) : [];
  return own.length > 0 ? own : named(inSection(doc, records, home), nameOf, name);
}

function homeIn(doc: Notes, context: SectionContext | undefined): NotesSection | undefined {
  return context?.section === undefined ? undefined : existingSection(doc, pathOf(context.section));
}

/** Adds a field or item to a section. Where its title does not tell the section from another, its text takes the line. */
function addTo(file: NotesEditor, home: NotesSection, name: 'fields' | 'items', record: object, line: string): void {
  const records: readonly Located[] = file.doc[name];
  const isUnnamed =
    home.title === '' || file.doc.sections.some((other) => other !== home && other.title === home.title);
  if (isUnnamed && within(records, home).length === 0) {
    file.set(home, { text: `${home.text}\n\n${line}`.trim() });
    return;
  }
  const follows = records.findLast(({ position }) => position.start.line <= home.position.end.line) ?? null;
  file.add(name, { ...record, section: home.title || null } as NotesField, follows);
}

/** The section that holds all the fields, or else the first. */
function homeOfFields({ sections, fields }: Notes): NotesSection | undefined {
  const line = fields[0]?.position.start.line ?? 0;
  const first = sections.find(({ position }) => position.end.line >= line);
  return first && within(fields, first).length === fields.length ? first : sections[0];
}

function keyNamed({ frontMatter }: Notes, name: string): string | undefined {
  return named(Object.keys(frontMatter), (key) => key, name)[0];
}

function setFrontMatter(file: NotesEditor, key: string, value: unknown): void {
  const name = argument(filledText, key, 'key');
  const entries = new Map(Object.entries(file.doc.frontMatter));
  // To the differ, an empty key and a missing one are the same, so the call would succeed and change nothing.
  if (value == null && entries.get(name) === null)
    file.refuse({
      code: 'unwritable-value',
      message: `${quote(name)} is empty already. To drop its line, delete it by hand.`,
    });
  if (value != null) entries.set(name, argument(z.json(), value, 'value'));
  else if (!entries.delete(name)) refuseUnknown('key', name, [...entries.keys()]);
  file.setFields({ frontMatter: Object.fromEntries(entries) });
}

function setChecked(file: NotesEditor, item: string | number, checked: boolean, context: SectionContext): void {
  const wanted = argument(z.union([filledText, z.int()]), item, 'item');
  const home = homeIn(file.doc, context);
  const items = inSection(file.doc, file.doc.items, home);
  const matches =
    typeof wanted === 'number'
      ? [items[wanted] ?? []].flat()
      : namedIn(file.doc, items, home, ({ text }) => text, wanted);
  const found =
    single(matches, 'item', String(wanted), 'Give its section in the context, or its index in items') ??
    refuseUnknown(
      'item',
      String(wanted),
      items.map(({ text }) => text),
    );
  if (found.checked === checked) {
    const state = checked ? 'checked' : 'unchecked';
    file.refuse({
      code: `already-${state}`,
      message: `${quote(found.text)} is ${state} already. Read the file again before you decide.`,
      at: found,
    });
  }
  file.set(found, { checked });
}

export const NOTES_OPERATIONS = {
  /** Replaces a section with its subsections, or adds it. Deeper headings in the body are its new subsections. */
  setSection(file: NotesEditor, title: SectionPath, body: string): void {
    setSection(file, title, body);
  },
  /** Sets a `Key: value` line, or else the front matter's key of that name, or adds a line. Null removes it. */
  setField(file: NotesEditor, name: string, value: string | null, context: SectionContext): void {
    const { doc } = file;
    const label = argument(filledText, name, 'name');
    const text = argument(z.nullable(trimmedText), value, 'value');
    const given = homeIn(doc, context);
    const matches = namedIn(doc, doc.fields, given, (field) => field.name, label);
    const found = single(matches, 'field', label, 'Give its section in the context, or change it with update');
    const key = found || given ? undefined : keyNamed(doc, label);
    if (key !== undefined) setFrontMatter(file, key, text);
    else if (text === null)
      file.remove(
        found ??
          refuseUnknown(
            'field',
            label,
            doc.fields.map((field) => field.name),
          ),
      );
    else if (found) file.set(found, { value: text });
    else {
      const home = given ?? homeOfFields(doc);
      if (home) addTo(file, home, 'fields', { name: label, value: text }, fieldText(label, text));
      else file.add('fields', { name: label, value: text });
    }
  },
  /** Sets one key of the front matter and leaves the others as they are. Null removes it. */
  setFrontMatter,
  /** Adds an open item after the last one of its section, or of the file. A missing section is added. */
  addItem(file: NotesEditor, item: { text: string; section?: SectionPath | null }): void {
    const { text, section: given } = argument(itemSchema, item, 'item');
    if (given == null) {
      file.add('items', { text, checked: false }, file.doc.items.at(-1));
      return;
    }
    const home = findSection(file.doc, pathOf(given));
    if (home) addTo(file, home, 'items', { text, checked: false }, checklistText(text));
    else addSection(file, pathOf(given), checklistText(text));
  },
  /** Ticks the item with this text, or at this index. */
  checkItem(file: NotesEditor, item: string | number, context: SectionContext): void {
    setChecked(file, item, true, context);
  },
  uncheckItem(file: NotesEditor, item: string | number, context: SectionContext): void {
    setChecked(file, item, false, context);
  },
};

export const NOTES_QUERIES = {
  /** A section's text with its subsections, or null. Of several with this title, the first. */
  section({ doc }: { doc: Notes }, title: SectionPath): string | null {
    const [found] = sectionsAt(doc.sections, pathOf(title));
    return found ? joinSections(found.text, subsectionsOf(doc.sections, found)) : null;
  },
  /** A field's value, or else that of the front matter's key, or null. Of several with this name, the first. */
  field({ doc }: { doc: Notes }, name: string, options: { section?: SectionPath } = {}): string | null {
    const [home] = options.section === undefined ? [] : sectionsAt(doc.sections, pathOf(options.section));
    if (options.section !== undefined && home === undefined) return null;
    const [found] = namedIn(doc, doc.fields, home, (field) => field.name, name);
    if (found || home) return found?.value ?? null;
    const value = doc.frontMatter[keyNamed(doc, name) ?? ''] ?? null;
    return typeof value === 'object' ? null : String(value);
  },
};

export function* checkLength({
  doc,
  settings,
}: {
  doc: Notes;
  settings: { maxLines: number | null };
}): Iterable<Finding> {
  if (settings.maxLines === null) return;
  const count = doc.source.trimEnd().split(/\r\n?|\n/).length;
  if (count <= settings.maxLines) return;
  const message = `This file has ${count} lines, and agents read it at the start of every session. Shorten it to ${settings.maxLines}, or move details to a file that it links to.`;
  yield { code: 'card-too-long', severity: 'warning', message };
}

export const maxLinesSchema = z.nullable(z.int().check(z.positive()));
