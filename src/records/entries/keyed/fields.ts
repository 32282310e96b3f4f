// The labelled values under a keyed entry: field lines, several on one line, and subheadings such as `### Status`.
import { lineEnd, lineStart } from '../../../markdown/lines.ts';
import { type FieldLine, labelOf, onOneLine, readFieldLines, withValue } from '../../field-lines.ts';
import { fieldLabelled, type Model } from '../../model.ts';
import { foldBareLabel } from '../../names.ts';
import type { Page } from '../../page.ts';
import type { Spot } from '../find.ts';
import type { Part } from './parts.ts';

const SUBHEADING = /^(#{2,6} )(.{1,40}?):? *$/;
const SECTION_GAP = '\n\n';

export function isSection({ frame }: FieldLine): boolean {
  return frame[1] === SECTION_GAP;
}

/** By field. What the first line gives is not looked for, except that a label for an agent's work beats a bare title. */
export function keyedFields(
  page: Page,
  model: Model,
  spot: Pick<Spot, 'shape' | 'body' | 'last'>,
  parts: readonly Part[],
): Map<number, FieldLine> {
  const found = new Map<number, FieldLine>();
  if (spot.last < spot.body) return found;
  const { roles } = model;
  const isHeading = spot.shape === 'headings';
  const isWanted = (label: string): boolean => {
    const field = fieldLabelled(model, label);
    if (field === -1 || field === roles.time) return false;
    if (field === roles.text && roles.title !== undefined) return !isHeading;
    return (
      (field === roles.title && roles.name !== undefined) ||
      !parts.some((part) => part.field === field && part.end > part.start)
    );
  };
  const rank = (field: number, { label }: FieldLine): number =>
    model.fields[field]?.labels.indexOf(foldBareLabel(label)) ?? 0;
  const add = (line: FieldLine): void => {
    const field = fieldLabelled(model, line.label);
    const other = found.get(field);
    if (other && rank(field, other) <= rank(field, line)) return;
    found.delete(field);
    found.set(field, line);
  };
  const sections = isHeading ? readSections(page, spot, isWanted) : [];
  for (const line of readFieldLines(page, { first: spot.body, last: spot.last }, isWanted)) {
    // Under a heading, an indented field belongs to a list item.
    if (isHeading && /^(?: {2}|\t)/.test(line.frame[0])) continue;
    if (sections.some(({ first, last }) => first < line.first && line.first <= last)) continue;
    if (model.fields[fieldLabelled(model, line.label)]?.isProse) add(wrapped(page, line, spot.last));
    else for (const part of onOneLine(page, line, isWanted)) add(part);
  }
  if (sections.length === 0) return found;
  for (const section of sections) add(section);
  return new Map([...found].sort(([, a], [, b]) => a.start - b.start));
}

/** Free text runs on to the end of its paragraph, or to the next label. */
function wrapped(page: Page, line: FieldLine, limit: number): FieldLine {
  if (line.frame[2] !== '' || /[-+*] /.test(line.frame[0])) return line;
  let { last } = line;
  // A label that stands alone may have a blank line above its text.
  const isAbove =
    line.value === '' && last + 2 <= limit && page.isBlankLine(last + 1) && page.kindOf(last + 2) === undefined;
  if (isAbove && !page.isBlankLine(last + 2) && labelOf(page.text(last + 2)) === undefined) {
    for (last += 2; last < limit && !page.isBlankLine(last + 1) && page.kindOf(last + 1) === undefined; ) last++;
    return withValue(page, { ...line, last }, lineStart(page.lines, line.last + 2), lineEnd(page.lines, last));
  }
  while (last < limit && page.kindOf(last + 1) === undefined) {
    const next = page.text(last + 1);
    if (/^\s*(?:$|[-+*>] |\d+[.)] )/.test(next) || labelOf(next) !== undefined) break;
    last++;
  }
  return last === line.last ? line : withValue(page, { ...line, last }, line.start, lineEnd(page.lines, last));
}

function readSections(
  page: Page,
  { body, last: limit }: Pick<Spot, 'body' | 'last'>,
  isWanted: (label: string) => boolean,
): FieldLine[] {
  const sections: FieldLine[] = [];
  for (let first = body; first <= limit; first++) {
    if (page.kindOf(first) !== 'heading') continue;
    const [, marks, label] = SUBHEADING.exec(page.text(first)) ?? [];
    if (
      marks === undefined ||
      label === undefined ||
      !isWanted(label) ||
      sections.some((other) => other.label === label)
    )
      continue;
    const ends = (line: number): boolean =>
      page.kindOf(line) === 'heading' && !page.text(line).startsWith(`${marks.trim()}#`);
    let [top, last] = [first + 1, first];
    while (last < limit && !ends(last + 1)) last++;
    while (last > first && page.isBlankLine(last)) last--;
    while (top < last && page.isBlankLine(top)) top++;
    const end = lineEnd(page.lines, last);
    const line: FieldLine = { first, last, label, value: '', start: end, end, frame: [marks, SECTION_GAP, ''] };
    sections.push(last === first ? line : withValue(page, line, lineStart(page.lines, top), end));
    first = last;
  }
  return sections;
}
