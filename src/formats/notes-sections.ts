// Finding, adding and replacing the sections of notes and role cards.
import * as z from 'zod/mini';
import { align } from '../records/merge/align.ts';
import { refuseUnknown, sectionsAt, single } from '../records/outline/lookup.ts';
import { fileTitle, type Titled } from '../records/outline/parts.ts';
import { headingOf, joinSections, type Section, splitSections, subsectionsOf } from '../records/outline/subsections.ts';
import { argument } from '../records/validate.ts';
import type { Notes, NotesEditor, NotesSection } from './notes-parts.ts';

/** A section's title, or the titles on the way down to it where one alone could mean several. */
export type SectionPath = string | readonly string[];

/** Whether a new heading would be taken for a section that the format looks up. */
type Reserves = (heading: Titled) => boolean;

export const trimmedText = z.string().check(z.trim());
export const pathSchema = z.union([trimmedText, z.array(trimmedText).check(z.minLength(1))]);

export function pathOf(path: SectionPath): string[] {
  return [argument(pathSchema, path, 'section')].flat();
}

export function findSection({ sections }: Notes, path: readonly string[]): NotesSection | undefined {
  const step = "Give its whole title, or its parent's too, as in ['Parent', 'Title'], or change it with update";
  return single(sectionsAt(sections, path), 'section', path.join(' > '), step);
}

export function existingSection(doc: Notes, path: readonly string[]): NotesSection {
  const titles = (): string[] => doc.sections.flatMap((item) => item.title || []);
  return findSection(doc, path) ?? refuseUnknown('section', path.join(' > '), titles());
}

/** Adds a section at the end of its parent, or of the file. */
export function addSection(file: NotesEditor, path: readonly string[], body: string, reserves?: Reserves): void {
  const { sections } = file.doc;
  const title = path.at(-1) as string;
  const parent = path.length > 1 ? existingSection(file.doc, path.slice(0, -1)) : undefined;
  if (parent === undefined && title === '') {
    if (body !== '') file.add('sections', { title, depth: 0, text: body }, null);
    return;
  }
  const depth = parent ? parent.depth + 1 : outerDepth(sections);
  const last = parent ? (subsectionsOf(sections, parent).at(-1) ?? parent) : sections.at(-1);
  const [text, ...subsections] = splitSections(body, (heading) => heading.depth > depth && !reserves?.(heading));
  for (const section of [{ title, depth, text }, ...subsections]) file.add('sections', section, last);
}

/** The depth of the outermost sections below the title. */
function outerDepth(sections: readonly Titled[]): number {
  const headed = sections.filter(({ depth }) => depth > 0);
  const below = headed[0]?.depth === 1 ? headed.slice(1) : headed;
  return below.length === 0 ? 2 : below.reduce((least, item) => Math.min(least, item.depth), 6);
}

export function setSection(file: NotesEditor, title: SectionPath, given: string, reserves?: Reserves): void {
  const path = pathOf(title);
  const body = argument(trimmedText, given, 'body');
  const found = findSection(file.doc, path);
  if (found === undefined) addSection(file, path, body, reserves);
  else if (found.depth > 0) replaceSection(file, found, body, reserves);
  else if (body === '') file.remove(found);
  else file.set(found, { text: body });
}

function replaceSection(file: NotesEditor, section: NotesSection, body: string, reserves?: Reserves): void {
  const { sections } = file.doc;
  const old = subsectionsOf(sections, section);
  file.target(section);
  if (body === joinSections(section.text, old)) return;
  const headings = new Set(old.map(headingOf));
  // A line that was escaped stays text.
  const prose = new Set([section, ...old].flatMap(({ text }) => text.split('\n')));
  const [text, ...fresh] = splitSections(body, (heading) => {
    const line = headingOf(heading);
    return headings.has(line) || (heading.depth > section.depth && !prose.has(line) && !reserves?.(heading));
  });
  file.set(section, { text });
  // Under the title stands the whole file, which a body that has none of its sections is not meant to replace.
  const keepsAll = section === fileTitle(sections) && !fresh.some((item) => headings.has(headingOf(item)));
  replaceSubsections(file, section, keepsAll ? [] : old, fresh);
}

/** Those that keep their heading are edited where they stand. */
function replaceSubsections(file: NotesEditor, parent: NotesSection, old: NotesSection[], fresh: Section[]): void {
  const matching = align(old.map(headingOf), fresh.map(headingOf));
  let follows = parent;
  for (const [index, section] of fresh.entries()) {
    const kept = old[matching[index] as number];
    if (kept) file.set(kept, { text: section.text });
    else file.add('sections', section, follows);
    follows = kept ?? follows;
  }
  const staying = new Set(matching);
  for (const [index, section] of old.entries()) if (!staying.has(index)) file.remove(section);
}
