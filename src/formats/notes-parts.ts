// What notes and role cards share: their records, operations, queries and length rule.
import * as z from 'zod/mini';
import { textCodec } from '../records/codec.ts';
import type { Context } from '../records/context.ts';
import { type Finding, type Located, quote } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import type { Editor } from '../records/operation.ts';
import { boxCodec, checklistText } from '../records/outline/checklist.ts';
import { fieldText } from '../records/outline/fields.ts';
import { named, refuseUnknown, sectionsAt, single, within, withSubsections } from '../records/outline/lookup.ts';
import { subtreeEnd } from '../records/outline/parts.ts';
import { argument, filledText } from '../records/validate.ts';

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
type Notes = Omit<DocumentOf<string, Schemas, { frontMatter: z.output<typeof frontMatterSchema> }>, 'kind'>;
type NotesEditor = Pick<Editor<Notes>, 'doc' | 'set' | 'setFields' | 'add' | 'remove' | 'refuse'>;

export type NotesSection = Notes['sections'][number];
export type NotesField = Notes['fields'][number];
export type NotesItem = Notes['items'][number];

/** A section's title, or the titles on the way down to it where one alone could mean several. */
export type SectionPath = string | readonly string[];

export interface SectionContext extends Context {
  /** The section in which to look, and to add. */
  section?: SectionPath;
}

const title = z.string().check(z.trim());
const pathSchema = z.union([title, z.array(title).check(z.minLength(1))]);
const itemSchema = z.object({ text: filledText, section: z.nullish(pathSchema) });

function pathOf(path: SectionPath): string[] {
  return [argument(pathSchema, path, 'section')].flat();
}

function findSection({ sections }: Notes, path: readonly string[]): NotesSection | undefined {
  const step = "Give its parent's title too, as in ['Parent', 'Title'], or change it with update";
  return single(sectionsAt(sections, path), 'section', path.join(' > '), step);
}

function existingSection(doc: Notes, path: readonly string[]): NotesSection {
  const titles = (): string[] => doc.sections.flatMap((item) => item.title || []);
  return findSection(doc, path) ?? refuseUnknown('section', path.join(' > '), titles());
}

/** Adds a section at the end of its parent, or of the file. */
function addSection(file: NotesEditor, path: readonly string[], text: string): void {
  const { sections } = file.doc;
  const name = path.at(-1) as string;
  if (path.length > 1) {
    const parent = existingSection(file.doc, path.slice(0, -1));
    const last = sections[subtreeEnd(sections, sections.indexOf(parent)) - 1];
    file.add('sections', { title: name, depth: parent.depth + 1, text }, last);
  } else if (name !== '') {
    const headed = sections.filter(({ depth }) => depth > 0);
    const below = headed[0]?.depth === 1 ? headed.slice(1) : headed;
    const depth = below.length === 0 ? 2 : below.reduce((least, item) => Math.min(least, item.depth), 6);
    file.add('sections', { title: name, depth, text }, sections.at(-1));
  } else if (text !== '') file.add('sections', { title: '', depth: 0, text }, null);
}

function inSection<Item extends Located>(doc: Notes, records: Item[], path: SectionPath | undefined): Item[] {
  return path === undefined ? records : within(records, existingSection(doc, pathOf(path)));
}

/** Adds a field or item to a section. Where its title does not tell the section from another, its text takes the line. */
function addTo(file: NotesEditor, home: NotesSection, name: 'fields' | 'items', record: object, line: string): void {
  const records: readonly Located[] = file.doc[name];
  const isRepeated = file.doc.sections.some((other) => other !== home && other.title === home.title);
  if (isRepeated && within(records, home).length === 0) {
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
  const items = inSection(file.doc, file.doc.items, context?.section);
  const matches = typeof wanted === 'number' ? [items[wanted] ?? []].flat() : named(items, ({ text }) => text, wanted);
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
  /** Replaces a section's own text, or adds the section. Its subsections stay. */
  setSection(file: NotesEditor, title: SectionPath, body: string): void {
    const path = pathOf(title);
    const text = argument(z.string(), body, 'body').trim();
    const found = findSection(file.doc, path);
    if (found === undefined) addSection(file, path, text);
    else if (found.depth === 0 && text === '') file.remove(found);
    else file.set(found, { text });
  },
  /** Sets a `Key: value` line, or else the front matter's key of that name, or adds a line. Null removes it. */
  setField(file: NotesEditor, name: string, value: string | null, context: SectionContext): void {
    const { doc } = file;
    const label = argument(filledText, name, 'name');
    const text = argument(z.nullable(title), value, 'value');
    const matches = named(inSection(doc, doc.fields, context?.section), (field) => field.name, label);
    const found = single(matches, 'field', label, 'Give its section in the context, or change it with update');
    const key = found || context?.section !== undefined ? undefined : keyNamed(doc, label);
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
      const home = context?.section === undefined ? homeOfFields(doc) : existingSection(doc, pathOf(context.section));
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
    return found ? withSubsections(doc.sections, doc.sections.indexOf(found)) : null;
  },
  /** A field's value, or else that of the front matter's key, or null. Of several with this name, the first. */
  field({ doc }: { doc: Notes }, name: string, options: { section?: SectionPath } = {}): string | null {
    const [home] = options.section === undefined ? [] : sectionsAt(doc.sections, pathOf(options.section));
    if (options.section !== undefined && home === undefined) return null;
    const [found] = named(home ? within(doc.fields, home) : doc.fields, (field) => field.name, name);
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
