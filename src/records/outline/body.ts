// The text under a heading: read, and written so that it stays under that heading.
import type { Block, InnerBlock, LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { decodeBlock, encodeBlock, encodeLine, headingLine } from '../../markdown/escape.ts';
import { lineEnd, lineEnding, lineStart } from '../../markdown/lines.ts';
import { Page } from '../page.ts';
import { type Part, partsOf, perPage, startOfText } from './parts.ts';

export function readBody(page: Page, body: LineRange | null): string {
  return body === null ? '' : decodeBlock(page.slice(body)).trim();
}

export function linesOf(page: Page, { first, last }: LineRange): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => page.text(first + index));
}

/** Whether the file puts text straight under its headings. */
export const isTight: (page: Page) => boolean = perPage((page) => {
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

export function printSection(depth: number, title: string, text: string, tight: boolean): string[] {
  const body = text === '' ? [] : printBody(text, []);
  if (depth === 0) return body;
  const heading = headingLine(depth, encodeLine(title)).trimEnd();
  return body.length === 0 || tight ? [heading, ...body] : [heading, '', ...body];
}

/** Replaces the lines of a body that differ. A body may run on through subsections. */
export function rewriteBody(page: Page, part: Part, body: LineRange | null, text: string): Edit {
  const { lines } = page;
  const top = startOfText(part);
  if (body === null) return insertBlock(page, top, printBody(text, []));
  if (text === '') return removeLines(lines, { first: top, last: body.last });
  const old = linesOf(page, body);
  const fresh = printBody(text, old, page.text(body.last + 1));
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
function printBody(text: string, old: readonly string[], nextLine = ''): string[] {
  const spellings = new Map(old.map((line) => [decodeBlock(line), line]));
  const given = text.split('\n');
  const keepingOld = (lines: readonly string[]): string[] =>
    lines.map((line, index) => {
      const plain = given[index] as string;
      if (index === 0 && plain === decodeBlock(old[0] ?? '').trimStart()) return old[0] as string;
      if (index === given.length - 1 && plain === decodeBlock(old.at(-1) ?? '').trimEnd()) return old.at(-1) as string;
      return spellings.get(plain) ?? line;
    });
  const isSafe = (lines: readonly string[]): boolean => staysInPlace(lines, text, old, nextLine);
  const asGiven = keepingOld(given);
  if (!text.includes('\r') && isSafe(asGiven)) return asGiven;
  const escaped = encodeBlock(text);
  const partlyEscaped = keepingOld(escaped);
  return isSafe(partlyEscaped) ? partlyEscaped : escaped;
}

/** Whether the lines read back as the text, add no heading, and leave the next heading alone. */
function staysInPlace(lines: readonly string[], text: string, old: readonly string[], nextLine: string): boolean {
  const written = lines.join('\n');
  if (decodeBlock(written).trim() !== text || written.startsWith('---')) return false;
  const probe = new Page(`${written}\n${nextLine.trim() === '' ? '\n' : ''}# Next`);
  if (probe.conflicts.length > 0 || probe.blocks.at(-2)?.type === 'thematicBreak') return false;
  const headings = probe.blocks
    .flatMap((block): readonly (Block | InnerBlock)[] => ('inner' in block ? block.inner : [block]))
    .filter(({ type }) => type === 'heading');
  const next = headings.pop();
  const oldLines = new Set(old);
  const isOld = (heading: LineRange): boolean => linesOf(probe, heading).every((line) => oldLines.has(line));
  return next?.first === probe.lines.starts.length - 1 && headings.every(isOld);
}
