// The three-way merge of any format.
import * as z from 'zod/mini';
import { lineStart } from '../../markdown/lines.ts';
import { type Grammar, ParsedFile } from '../file.ts';
import { argument } from '../validate.ts';
import { type Clash, isDispute, type MergeResult, type Piece, printMarkers, settleFor } from './conflict.ts';
import { unwrap } from './envelope.ts';
import { type Lineage, type Lineages, traceRecords } from './lineage.ts';
import { brokenRules, declaredClashes, type MergeBook, type Objection, ruleCheck, sharedNewIds } from './meaning.ts';
import { misreadRecords } from './proof.ts';
import { mergeUnits } from './resolve.ts';
import { traceTables } from './tables.ts';
import { spansOf, unitsOf } from './units.ts';
import { mapThree, prevailing, SIDES, type Side, type Three, VERSIONS } from './versions.ts';

export interface MergeOptions {
  /** The length of a conflict marker. Seven unless set. */
  markerSize?: number;
}

const optionsSchema = z.object({ markerSize: z._default(z.int().check(z.minimum(1), z.maximum(1000)), 7) });

export function mergeTexts(grammar: Grammar, book: MergeBook, texts: Three<string>, options: unknown): MergeResult {
  const { markerSize } = argument(optionsSchema, options ?? {}, 'options');
  const side = prevailing(texts);
  if (side) return { ok: true, text: texts[side], conflicts: [] };
  const { bodies, mark, ending, close } = unwrap(texts);
  const result = printMarkers([mark, ...mergeBodies(grammar, book, bodies, ending)], markerSize, ending);
  return { ...result, text: close(result.text) };
}

function mergeBodies(grammar: Grammar, book: MergeBook, bodies: Three<string>, ending: string): Piece[] {
  const files = readVersions(grammar, bodies);
  const [limit] = VERSIONS.flatMap((version) => (files[version].page.exceeded ? files[version].page.findings : []));
  if (limit) return disputeAll(bodies, { code: limit.code, message: limit.message });
  const lineages = traceRecords(files);
  const tables = traceTables(files, lineages);
  const units = mapThree(files, (file) =>
    unitsOf(file, { first: 0, last: file.page.lines.starts.length - 1, inner: spansOf(file, lineages, tables) }),
  );
  const found: Objection[] = [...declaredClashes(book, files, lineages), ...sharedNewIds(files, lineages)];
  const merge = (): Piece[] => {
    const verdicts = new Map<Lineage, Clash>();
    for (const { clash, about } of found.toReversed()) for (const lineage of about) verdicts.set(lineage, clash);
    return mergeUnits(units, { ending, verdicts });
  };
  let pieces = merge();
  const late = faultsOf(pieces, book, files, lineages);
  for (const verdict of late) found.push(verdict);
  if (late.length > 0) pieces = merge();
  return found[0] && !pieces.some(isDispute) ? disputeAll(bodies, found[0].clash) : pieces;
}

/** What only the merged text shows. */
function faultsOf(
  pieces: readonly Piece[],
  book: MergeBook,
  files: Three<ParsedFile>,
  lineages: Lineages,
): Objection[] {
  const read = (side: Side): ParsedFile => new ParsedFile(files.ours.grammar, settleFor(side, pieces));
  const newErrors = ruleCheck(book, files);
  const merged = read('ours');
  const errors = newErrors(merged);
  if (!pieces.some(isDispute)) {
    return errors.size > 0 ? brokenRules([...errors.values()], lineages) : [...misreadRecords(merged, lineages)];
  }
  // Beside other conflicts, an error counts if it stays however those are decided.
  const others = errors.size > 0 ? newErrors(read('theirs')) : errors;
  return brokenRules(
    [...errors].flatMap(([identity, error]) => (others.has(identity) ? error : [])),
    lineages,
  );
}

function readVersions(grammar: Grammar, bodies: Three<string>): Three<ParsedFile> {
  const files = mapThree(bodies, (body) => new ParsedFile(grammar, body));
  const { lines, source, conflicts } = files.base.page;
  if (conflicts.length === 0 || SIDES.some((side) => files[side].page.conflicts.length > 0)) return files;
  // Git's merge of several ancestors leaves conflicts in the base. What each side made of them is new.
  const starts = [0, ...conflicts.map(({ last }) => lineStart(lines, last + 1))];
  const settled = starts.map((start, index) =>
    source.slice(start, lineStart(lines, conflicts[index]?.first ?? Infinity)),
  );
  return { ...files, base: new ParsedFile(grammar, settled.join('')) };
}

/** For a clash that no record can be blamed for: one conflict from the first line that differs to the last. */
function disputeAll(bodies: Three<string>, clash: Clash): Piece[] {
  const [ours = [], theirs = []] = SIDES.map((side) => bodies[side].split(/(?<=\n|\r(?!\n))/));
  const shorter = Math.min(ours.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shorter && ours[head] === theirs[head]) head++;
  while (head + tail < shorter && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const middle = (lines: string[]): string => lines.slice(head, lines.length - tail).join('');
  const dispute = { ours: middle(ours), theirs: middle(theirs), clash };
  return [ours.slice(0, head).join(''), dispute, ours.slice(ours.length - tail).join('')];
}
