// The three-way merge of any format.
import * as z from 'zod/mini';
import { lineEnding, lineStart, splitLines } from '../../markdown/lines.ts';
import { type Grammar, ParsedFile } from '../file.ts';
import { argument } from '../validate.ts';
import { type Clash, isDispute, type MergeResult, type Piece, printMarkers, settleFor } from './conflict.ts';
import { type Lineage, traceRecords } from './lineage.ts';
import { brokenRules, declaredClashes, type MergeBook, ruleCheck, sharedNewIds, type Verdict } from './meaning.ts';
import { misreadRecords } from './proof.ts';
import { mergeUnits } from './resolve.ts';
import { traceTables } from './tables.ts';
import { spansOf, unitsOf } from './units.ts';
import { mapThree, preferred, prevailing, SIDES, type Three, VERSIONS } from './versions.ts';

export interface MergeOptions {
  /** The length of a conflict marker. Seven unless set. */
  markerSize?: number;
}

const optionsSchema = z.object({ markerSize: z._default(z.int().check(z.minimum(1), z.maximum(1000)), 7) });

export function mergeTexts(grammar: Grammar, book: MergeBook, texts: Three<string>, options: unknown): MergeResult {
  const { markerSize } = argument(optionsSchema, options ?? {}, 'options');
  const side = prevailing(texts);
  if (side) return { ok: true, text: texts[side], conflicts: [] };
  // A BOM, the line ending and the end of the file are each one choice for the whole text.
  const parts = mapThree(texts, takeApart);
  const choose = (part: 'mark' | 'ending' | 'tail'): string =>
    preferred(mapThree(parts, (own) => (own.body === '' ? parts.ours : own)[part]));
  const ending = choose('ending');
  const bodies = mapThree(parts, ({ body, ending: own }) => {
    return body === '' ? '' : (own === ending ? body : body.replace(/\r\n?|\n/g, ending)) + ending;
  });
  const pieces = mergeBodies(grammar, book, bodies, ending);
  const result = printMarkers([choose('mark'), ...pieces], markerSize, ending);
  const end = result.text.endsWith(ending) ? -ending.length : undefined;
  return { ...result, text: result.text.slice(0, end) + choose('tail').replace(/\r\n?|\n/g, ending) };
}

/** The body runs to the end of the last line that is not blank. */
function takeApart(text: string): Record<'mark' | 'body' | 'tail' | 'ending', string> {
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const filled = text.trimEnd().length;
  const spaces = text.slice(filled).search(/[\r\n]|$/);
  const end = filled === 0 ? mark.length : filled + spaces;
  const firstLine = text.slice(0, text.search(/[\r\n]|$/) + 2);
  return {
    mark,
    body: text.slice(mark.length, end),
    tail: text.slice(end),
    ending: lineEnding(splitLines(firstLine), 0),
  };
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
  const found: Verdict[] = [...declaredClashes(book, files, lineages), ...sharedNewIds(files, lineages)];
  const merge = (): Piece[] => {
    const verdicts = new Map<Lineage, Clash>();
    for (const { clash, about } of found.toReversed()) for (const lineage of about) verdicts.set(lineage, clash);
    return mergeUnits(units, { ending, verdicts });
  };
  let pieces = merge();
  const isClean = !pieces.some(isDispute);
  // Beside other conflicts, an error counts if it stays however those are decided.
  const newErrors = ruleCheck(book, files);
  const outcomes = (isClean ? SIDES.slice(0, 1) : SIDES).map(
    (side) => new ParsedFile(files.ours.grammar, settleFor(side, pieces)),
  );
  const [errors = new Map(), others = errors] = outcomes.map(newErrors);
  const broken = brokenRules(
    [...errors].flatMap(([identity, error]) => (others.has(identity) ? error : [])),
    lineages,
  );
  const late = isClean && broken.length === 0 ? [...misreadRecords(outcomes[0] as ParsedFile, lineages)] : broken;
  for (const verdict of late) found.push(verdict);
  if (late.length > 0) pieces = merge();
  return found[0] && !pieces.some(isDispute) ? disputeAll(bodies, found[0].clash) : pieces;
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
