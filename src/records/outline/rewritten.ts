// The stretches of a file whose whole text a change replaces. The records in them follow from that text.

import { type Edit, sortEdits } from '../../markdown/edits.ts';
import type { AnyChange } from '../changes.ts';
import { type Collection, FILE_FIELDS } from '../collection.ts';
import { type Located, refuse } from '../diagnostic.ts';
import type { ParsedFile } from '../file.ts';
import { firstNotBefore } from '../search.ts';
import type { AnyRecord } from '../shape.ts';
import { changesText, isUntitled, isView, sectionsOf } from './nesting.ts';

/** Offsets, with both ends included. */
interface Span {
  start: number;
  end: number;
}

interface Expected {
  readonly before: AnyRecord | null;
  readonly values: unknown;
  /** The offset at which it stands or is inserted. */
  readonly rank: number;
}

function spanOf({ position }: Located): Span {
  return { start: position.start.offset ?? 0, end: position.end.offset ?? 0 };
}

/** The changes that need edits of their own. A record in a removed section goes with it. */
export function directChanges<Item extends AnyChange>(file: ParsedFile, changes: readonly Item[]): readonly Item[] {
  const sections = sectionsOf(file);
  if (sections === undefined) return changes;
  const stated = changes.filter(({ implied }) => !implied);
  const outer = stated.filter((change) => changesText(sections, change) || isView(file, change));
  const spansOf = (some: readonly Item[]): Span[] => joined(some.flatMap((change) => replacedBy(file, change)));
  const [replaced, removed] = [spansOf(outer), spansOf(outer.filter(({ type }) => type === 'remove'))];
  return stated.filter((change: AnyChange) => {
    if (change.type === 'add' || [sections.model.name, FILE_FIELDS].includes(change.collection)) return true;
    const { start } = spanOf(change.before);
    if (change.type === 'remove' && covers(removed, start)) return false;
    return covers(replaced, start) ? refuseClash() : true;
  });
}

export function refuseOverlaps(edits: readonly Edit[]): void {
  const sorted = sortEdits(edits);
  if (sorted.some((edit, index) => edit.start < (sorted[index - 1]?.end ?? 0))) refuseClash();
}

function refuseClash(): never {
  const message = 'This change rewrites a text and also something inside it. Make the two changes one after the other.';
  return refuse({ code: 'overlapping-changes', message });
}

/** Leaves out of a collection's proof what was expected and what is found in the rewritten stretches. */
export function outsideRewritten<Item extends Expected>(
  [file, after]: readonly [ParsedFile, ParsedFile],
  changes: readonly AnyChange[],
  edits: ReadonlyMap<string, readonly Edit[]>,
  collection: Collection,
  expected: readonly Item[],
): [expected: readonly Item[], found: readonly AnyRecord[]] {
  const { name } = collection.model;
  let found = after.collection(name).records;
  const sections = sectionsOf(file);
  if (sections === undefined || name === FILE_FIELDS) return [expected, found];
  let kept = expected;
  const isUntouched = ({ before, values }: Item): boolean => before !== null && values === undefined;
  const isTopChanged = expected[0] && !isUntouched(expected[0]) && (expected[0].before ?? found[0])?.depth === 0;
  if (collection === sections && !isTopChanged) {
    if (expected[0]?.before && isUntitled(file, expected[0].before)) kept = expected.slice(1);
    if (found[0] && isUntitled(after, found[0])) found = found.slice(1);
  }
  const outer = changes.filter(
    (change) => isView(file, change) || (collection !== sections && changesText(sections, change)),
  );
  if (outer.length === 0) return [kept, found];
  const writers = new Set(outer.map((change) => change.collection));
  const spans = joined([
    ...[...writers].flatMap((writer) => edits.get(writer) ?? []),
    ...outer.flatMap((change) => replacedBy(file, change)),
  ]);
  const isInside = ({ rank }: Item): boolean => covers(spans, Math.ceil(rank));
  if (kept.some((item) => !isUntouched(item) && isInside(item))) refuseClash();
  const moved = shifted(spans, sortEdits([...edits.values()].flat()));
  return [kept.filter((item) => !isInside(item)), found.filter((record) => !covers(moved, spanOf(record).start))];
}

function replacedBy(file: ParsedFile, change: AnyChange): Span[] {
  if (change.type === 'add') return [];
  if (change.type !== 'set') return [spanOf(change.before)];
  const position = file.collection(change.collection).holderOf(change.before)?.positionOf(change.before, change.field);
  return position && change.from ? [spanOf({ position })] : [];
}

/** In order, with those that touch as one. */
function joined(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** The same stretches in the edited text. */
function shifted(spans: readonly Span[], edits: readonly Edit[]): Span[] {
  let [next, shift] = [0, 0];
  const passWhile = (isAbove: (edit: Edit) => boolean): number => {
    for (let edit = edits[next]; edit && isAbove(edit); edit = edits[++next]) {
      shift += edit.text.length - (edit.end - edit.start);
    }
    return shift;
  };
  return spans.map(({ start, end }) => ({
    start: start + passWhile((edit) => edit.start < start),
    end: end + passWhile((edit) => edit.end <= end),
  }));
}

function covers(spans: readonly Span[], offset: number): boolean {
  return (spans[firstNotBefore(spans, ({ end }) => end < offset)]?.start ?? Number.POSITIVE_INFINITY) <= offset;
}
