// A section's text holds other records, and a view repeats text that records hold. One edit is still one change.
import type { Position } from 'unist';
import { type AnyChange, valueIn } from '../changes.ts';
import type { Collection } from '../collection.ts';
import type { ParsedFile } from '../file.ts';
import { type AnyRecord, firstLine } from '../shape.ts';

export function sectionsOf({ collections }: ParsedFile): Collection | undefined {
  for (const collection of collections.values()) if (collection.model.shapes[0] === 'sections') return collection;
  return undefined;
}

export function isView(file: ParsedFile, change: AnyChange): boolean {
  return (
    change.type === 'set' && (file.collection(change.collection).model.spec.views?.includes(change.field) ?? false)
  );
}

/** Whether the change takes, brings or replaces the text of a section. */
export function changesText(sections: Collection, change: AnyChange): boolean {
  return change.collection === sections.model.name && (change.type !== 'set' || change.field === 'text');
}

/** Text above the first heading is a section only while there is some. */
export function isUntitled({ page }: ParsedFile, record: AnyRecord): boolean {
  return page.kindOf(firstLine(record)) !== 'heading';
}

type Side = 'before' | 'after';
const SIDES: readonly Side[] = ['before', 'after'];

/**
 * If the changes of the records inside sections explain the whole edit, they stand alone.
 * Otherwise the sections' changes are what is written, and those inside them are marked as implied.
 */
export function innermost(all: AnyChange[], before: ParsedFile, after: ParsedFile): AnyChange[] {
  const sections = sectionsOf(before);
  if (sections === undefined) return all;
  const files = { before, after };
  const renamed = new Set(all.map((change) => renaming(change, 'title')).filter(Boolean));
  // A record's `section` changes with the heading above it.
  const changes = all.filter((change) => !isView(before, change) && !renamed.has(renaming(change, 'section')));
  const outer = changes.filter((change) => changesText(sections, change));
  if (outer.length === 0) return changes;
  const inner = changes.filter((change) => !changesText(sections, change));
  const innerLines = markLines(inner, files);
  const restOf = (change: AnyChange, side: Side): string => {
    const { page } = files[side];
    const position = placeOf(change, side, files[side]);
    const rest: string[] = [];
    for (let line = (position?.start.line ?? 1) - 1; line < (position?.end.line ?? 0); line++) {
      const isOwn = !innerLines[side][line] && page.kindOf(line) !== 'heading';
      if (isOwn && !page.isBlankLine(line)) rest.push(page.text(line));
    }
    return rest.join('\n');
  };
  const isExplained = (change: AnyChange): boolean => {
    if (change.type === 'move') return false;
    if (change.type === 'add' && !isUntitled(after, change.after)) return false;
    if (change.type === 'remove' && !isUntitled(before, change.before)) return false;
    return isMarked(change, innerLines, files) && restOf(change, 'before') === restOf(change, 'after');
  };
  if (outer.every(isExplained)) return inner;
  const outerLines = markLines(outer, files);
  const isImplied = (change: AnyChange): boolean =>
    change.collection !== sections.model.name && isMarked(change, outerLines, files);
  return changes.map((change) => (isImplied(change) ? { ...change, implied: true } : change));
}

function renaming(change: AnyChange, field: string): string {
  return change.type === 'set' && change.field === field ? JSON.stringify([change.from, change.to]) : '';
}

function placeOf(change: AnyChange, side: Side, file: ParsedFile): Position | undefined {
  const record = (change as Partial<Record<Side, AnyRecord>>)[side];
  if (record === undefined || change.type !== 'set') return record?.position;
  const position = file.collection(change.collection).holderOf(record)?.positionOf(record, change.field);
  // A field with no value may have no line either.
  const isAbsent = position === record.position && change.field !== 'section' && valueIn(record, change.field) == null;
  return isAbsent ? undefined : position;
}

type Marks = Record<Side, Uint8Array>;

function markLines(changes: readonly AnyChange[], files: Record<Side, ParsedFile>): Marks {
  const mark = (side: Side): Uint8Array => {
    const marks = new Uint8Array(files[side].page.lines.starts.length);
    for (const change of changes) {
      const position = placeOf(change, side, files[side]);
      if (position) marks.fill(1, position.start.line - 1, position.end.line);
    }
    return marks;
  };
  return { before: mark('before'), after: mark('after') };
}

function isMarked(change: AnyChange, marks: Marks, files: Record<Side, ParsedFile>): boolean {
  return SIDES.some((side) => {
    const position = placeOf(change, side, files[side]);
    return position !== undefined && marks[side].subarray(position.start.line - 1, position.end.line).includes(1);
  });
}
