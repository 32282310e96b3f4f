// The places of a role card: its first sentence, its folder and its named sections.
import { printField, readEachField, rewriteField } from '../field-lines.ts';
import type { Field, Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';
import { insertBlock } from './body.ts';
import { endOfText, type Part, partsOf, topPart } from './parts.ts';
import { namedSection, type Place } from './places.ts';
import { printPath, sentencePlaces } from './sentence.ts';

/** Further down, a `Directory:` line is about something else. */
const FOLDER_LINES = 100;

/** A `Folder:` field, and otherwise the folder of the start path. */
function folderPlace(page: Page, { label, labels }: Field, startPath = ''): Place {
  const whole = { first: partsOf(page)[0]?.first ?? 0, last: Math.min(page.lines.starts.length, FOLDER_LINES) - 1 };
  const [line] = readEachField(page, whole, (name) => labels.includes(foldBareLabel(name)));
  if (line) {
    const text = /^`([^`]+)`/.exec(line.value)?.[1] ?? line.value;
    const rewrite: Place['rewrite'] = (folder) => [rewriteField(page, line, folder && printPath(folder, line.value))];
    return { text, span: line, rewrite };
  }
  const part = topPart(page);
  const before = endOfText(part);
  return {
    text: startPath.slice(0, Math.max(startPath.lastIndexOf('/'), startPath.lastIndexOf('\\'), 0)) || undefined,
    rewrite: (folder) => [insertBlock(page, before, [printField(label, printPath(folder), ['', ': ', ''])])],
  };
}

/** The outermost headings with the best of these labels. `1. Plan` and `Plan (this week)` are `Plan`. */
function headed(page: Page, { labels }: Field): Part[] {
  const parts = partsOf(page).filter((part) => part.heading && (part !== topPart(page) || partsOf(page).length === 2));
  const folded = parts.map(({ title }) =>
    foldBareLabel(title.split(/ [—–-] |[:：]/, 1)[0] as string).replace(/^(?:\d+ )+/, ''),
  );
  const label = labels.find((candidate) => folded.includes(candidate));
  const found = parts.filter((_, index) => folded[index] === label);
  const depth = found.reduce((least, part) => Math.min(least, part.depth), 6);
  return found.filter((part) => part.depth === depth);
}

export function cardPlaces(page: Page, { fields }: Model, sections: readonly string[]): Record<string, Place> {
  const places: Record<string, Place> = sentencePlaces(page);
  const named = new Set(fields.flatMap((field) => (sections.includes(field.name) ? headed(page, field) : [])));
  for (const field of fields) {
    if (field.name === 'folder') places.folder = folderPlace(page, field, places.startPath?.text);
    if (sections.includes(field.name)) places[field.name] = namedSection(page, field.label, headed(page, field), named);
  }
  return places;
}
