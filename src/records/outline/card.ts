// The places of a role card: its first sentence, its folder and its named sections.
import { printField, readEachField, rewriteField } from '../field-lines.ts';
import { lazy } from '../lazy.ts';
import type { Field, Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';
import { insertBlock } from './body.ts';
import { aboveFooter, sectionParts } from './footer.ts';
import { bareTitle, outermost } from './lookup.ts';
import { endOfText, partsOf, type Titled, topPart } from './parts.ts';
import { namedSection, type Place } from './places.ts';
import { printPath, sentencePlaces } from './sentence.ts';

/** Further down, a `Directory:` line is about something else. */
const FOLDER_LINES = 100;

/** A `Folder:` field outside the `notes`, which an agent rewrites, and otherwise the folder of the start path. */
function folderPlace(page: Page, { label, labels }: Field, notes: readonly Place[], startPath = ''): Place {
  const whole = { first: partsOf(page)[0]?.first ?? 0, last: Math.min(page.lines.starts.length, FOLDER_LINES) - 1 };
  const line = readEachField(page, whole, (name) => labels.includes(foldBareLabel(name))).find(
    ({ start }) => !notes.some(({ span }) => span && span.start <= start && start <= span.end),
  );
  if (line) {
    const text = /^`([^`]+)`/.exec(line.value)?.[1] ?? line.value;
    const rewrite: Place['rewrite'] = (folder) => [rewriteField(page, line, folder && printPath(folder, line.value))];
    return { text, span: line, rewrite };
  }
  const part = aboveFooter(page, topPart(page));
  const before = endOfText(part);
  return {
    text: startPath.slice(0, Math.max(startPath.lastIndexOf('/'), startPath.lastIndexOf('\\'), 0)) || undefined,
    rewrite: (folder) => [insertBlock(page, before, [printField(label, printPath(folder), ['', ': ', ''])])],
  };
}

function foldTitle({ title }: Titled): string {
  return foldBareLabel(bareTitle(title)).replace(/^(?:\d+ )+/, '');
}

/** The outermost headings with one of these labels, and of those the ones with the best. The title is none, unless it stands alone. */
function headed<Item extends Titled>(sections: readonly Item[], labels: readonly string[]): Item[] {
  const headings = sections.filter(({ depth }) => depth > 0);
  const hasTitle = headings.length > 1 && sections[0]?.depth === 1;
  const found = outermost(headings.slice(Number(hasTitle)).filter((section) => labels.includes(foldTitle(section))));
  const label = labels.find((candidate) => found.some((section) => foldTitle(section) === candidate));
  return found.filter((section) => foldTitle(section) === label);
}

/** Tells whether a new heading would become one of the named sections, each of which is given by its labels. */
export function namedHeadings(
  sections: readonly Titled[],
  named: readonly (readonly string[])[],
): (heading: Titled) => boolean {
  const depths = lazy(() => named.map((labels) => headed(sections, labels)[0]?.depth ?? 6));
  return (heading) =>
    named.some((labels, index) => labels.includes(foldTitle(heading)) && heading.depth <= (depths()[index] ?? 6));
}

/** `notes` are those of the named `sections` that hold passing work. */
export function cardPlaces(
  page: Page,
  { fields }: Model,
  sections: readonly string[],
  notes: readonly string[],
): Record<string, Place> {
  const places: Record<string, Place> = sentencePlaces(page);
  const parts = sectionParts(page);
  const filled = parts[0]?.body ? parts : parts.slice(1);
  const named = fields.filter(({ name }) => sections.includes(name));
  const found = named.map(({ labels }) => headed(filled, labels));
  const isNamed = namedHeadings(
    filled,
    named.map(({ labels }) => labels),
  );
  const surroundings = { parts, others: new Set(found.flat()), admits: (heading: Titled) => !isNamed(heading) };
  for (const [index, { name, label }] of named.entries())
    places[name] = namedSection(page, label, found[index] ?? [], surroundings);
  const folder = fields.find(({ name }) => name === 'folder') as Field;
  places.folder = folderPlace(
    page,
    folder,
    notes.flatMap((name) => places[name] ?? []),
    places.startPath?.text,
  );
  return places;
}
