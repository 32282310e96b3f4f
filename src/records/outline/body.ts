// The text under a heading: read, and written so that it stays under that heading.

import type { Block, InnerBlock, LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { decodeBlock, encodeBlock, encodeLine, headingLine } from '../../markdown/escape.ts';
import { lineEnd, lineEnding, lineStart } from '../../markdown/lines.ts';
import { oncePer } from '../lazy.ts';
import { Page } from '../page.ts';
import { footerIndex, looksLikeFooter } from './footer.ts';
import { type Part, partsOf, startOfText, type Titled } from './parts.ts';

/** Where a body goes. */
export interface Room {
  /** Whether a new heading may stand as one. None does unless this is given. */
  readonly admits?: (heading: Titled) => boolean;
  /** Whether it is the last section, whose end could be taken for the file's footer. */
  readonly endsFile?: boolean;
}

/** The lines that a body replaces. */
interface Old {
  readonly lines: readonly string[];
  readonly headings: ReadonlySet<string>;
  readonly nextLine: string;
}

const NOTHING: Old = { lines: [], headings: new Set(), nextLine: '' };

export function readBody(page: Page, body: LineRange | null): string {
  return body === null ? '' : decodeBlock(page.slice(body)).trim();
}

export function linesOf(page: Page, { first, last }: LineRange): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => page.text(first + index));
}

/** Whether the file puts text straight under its headings. */
export const isTight: (page: Page) => boolean = oncePer((page: Page) => {
  const filled = partsOf(page).filter(({ heading, body }) => heading && body);
  return filled.length > 0 && filled.every((part) => part.body?.first === startOfText(part));
});

/** Inserts lines as a block of their own, with a blank line towards any text that they would touch. */
export function insertBlock(page: Page, before: number, lines: readonly string[]): Edit {
  const isUnderHeading = page.kindOf(before - 1) === 'heading' && !lines[0]?.startsWith('#');
  const staysTight = isUnderHeading && isTight(page);
  const above = before === 0 || page.isBlankLine(before - 1) || staysTight ? [] : [''];
  const below = page.isBlankLine(before) ? [] : [''];
  return insertLines(page.lines, before, [...above, ...lines, ...below]);
}

export function printSection(depth: number, title: string, text: string, tight: boolean, room: Room = {}): string[] {
  const body = text === '' ? [] : printBody(text, NOTHING, room);
  if (depth === 0) return body;
  const heading = headingLine(depth, encodeLine(title)).trimEnd();
  return body.length === 0 || tight ? [heading, ...body] : [heading, '', ...body];
}

/** Replaces the lines of a body that differ. A body may run on through subsections. */
export function rewriteBody(page: Page, part: Part, body: LineRange | null, text: string, room: Room = {}): Edit {
  const { lines } = page;
  const top = startOfText(part);
  if (body === null) return insertBlock(page, top, printBody(text, NOTHING, room));
  if (text === '') return removeLines(lines, { first: top, last: body.last });
  const old = linesOf(page, body);
  const headings = new Set(old.filter((_, index) => page.kindOf(body.first + index) === 'heading'));
  const fresh = printBody(text, { lines: old, headings, nextLine: page.text(body.last + 1) }, room);
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const replaced = { first: body.first + head, last: body.last - tail };
  const added = fresh.slice(head, fresh.length - tail);
  if (added.length === 0) return removeLines(lines, replaced);
  if (replaced.last < replaced.first) return insertLines(lines, replaced.first, added);
  return {
    start: lineStart(lines, replaced.first),
    end: lineEnd(lines, replaced.last),
    text: added.join(lineEnding(lines, replaced.first)),
  };
}

/** Text is written as given where that is safe, so that tables and comments work. Old lines keep their spelling. */
function printBody(text: string, replaced: Old, room: Room): string[] {
  const old = replaced.lines;
  const spellings = new Map(old.map((line) => [decodeBlock(line), line]));
  const given = text.split('\n');
  const keepingOld = (lines: readonly string[]): string[] =>
    lines.map((line, index) => {
      const plain = given[index] as string;
      if (index === 0 && plain === decodeBlock(old[0] ?? '').trimStart()) return old[0] as string;
      if (index === given.length - 1 && plain === decodeBlock(old.at(-1) ?? '').trimEnd()) return old.at(-1) as string;
      return spellings.get(plain) ?? line;
    });
  const faultsOf = (lines: readonly string[]): Set<number> | null => strayHeadings(lines, text, replaced, room);
  const asGiven = keepingOld(given);
  const strays = text.includes('\r') ? null : faultsOf(asGiven);
  if (strays?.size === 0) return asGiven;
  const escaped = encodeBlock(text, looksLikeFooter);
  const withoutStrays = asGiven.map((line, index) => (strays?.has(index) ? (escaped[index] as string) : line));
  return [withoutStrays, keepingOld(escaped)].find((lines) => faultsOf(lines)?.size === 0) ?? escaped;
}

/** The lines of the headings that must not stand. Null if the text does not read back, or disturbs what follows it. */
function strayHeadings(lines: readonly string[], text: string, old: Old, room: Room): Set<number> | null {
  const written = lines.join('\n');
  if (decodeBlock(written).trim() !== text || written.startsWith('---') || /\r/.test(written)) return null;
  const probe = new Page(`${written}\n${old.nextLine.trim() === '' ? '\n' : ''}# Next`);
  const blocks = probe.blocks.slice(0, -1);
  const next = probe.blocks.at(-1);
  if (next?.type !== 'heading' || next.first !== probe.lines.starts.length - 1) return null;
  if (probe.conflicts.length > 0 || blocks.at(-1)?.type === 'thematicBreak') return null;
  if (room.endsFile && footerIndex(probe, blocks) < blocks.length) return null;
  const admitted = new Set<LineRange | null>(
    partsOf(probe).flatMap((part) => (part.heading?.last === part.first && room.admits?.(part) ? part.heading : [])),
  );
  const strays = blocks
    .flatMap((block): readonly (Block | InnerBlock)[] => ('inner' in block ? block.inner : [block]))
    .filter((block) => block.type === 'heading' && !admitted.has(block))
    .filter((heading) => !linesOf(probe, heading).every((line) => old.headings.has(line)));
  // Of an underlined heading, the underline is what makes it one.
  return new Set(strays.map(({ last }) => last));
}
