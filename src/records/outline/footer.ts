// What ends a file and belongs to no section or entry: closing notes, and definitions of links and footnotes.

import type { Block, LineRange } from '../../markdown/blocks.ts';
import { lineStart } from '../../markdown/lines.ts';
import { oncePer } from '../lazy.ts';
import type { Page } from '../page.ts';
import { firstNotBefore } from '../search.ts';
import { bodyOf, type Part, partsOf } from './parts.ts';

/** A note is in italics or small print, or says something about the file. */
const NOTE =
  /^(?:> )?(?:[*_][^*_\s]|<(?:!--|sub>|small>)|\W{0,6}(?:last (?:updated?|modified|reviewed|edited)|updated|generated|maintain(?:ed|er)|version\W{1,4}v?\d+|see also|end of)\b)/i;
/** These need no rule above them: a comment that marks where records go, and the file's own date in italics. */
const PLACE_MARK = /^<!--.{0,200}\b(?:add|append|new|end|above|below|insert)\b.{0,200}-->\s*$/i;
const FILE_DATE = /^([*_])last (?:updated?|modified|edited)\b[^*_\\]*\1\s*$/gim;
/** Work to tick off belongs to its section. */
const BOX = /\[.\] /;
const LONGEST_NOTE = 6;

/** The index at which the footer of these final blocks starts, or their number if they have none. */
export function footerIndex(page: Page, blocks: readonly Block[]): number {
  const end = blocks.findLastIndex(({ type }) => type !== 'definition' && type !== 'footnoteDefinition') + 1;
  let start = end;
  const isNote = ({ type, first, last }: Block): boolean =>
    (type === 'paragraph' || type === 'html' || type === 'blockquote') &&
    last - first < LONGEST_NOTE &&
    NOTE.test(page.text(first)) &&
    !BOX.test(page.slice({ first, last }));
  while (start > 0 && end - start < LONGEST_NOTE && isNote(blocks[start - 1] as Block)) start--;
  if (start < end && blocks[start - 1]?.type === 'thematicBreak') return start - 1;
  const standsAlone = ({ first, last }: Block): boolean =>
    first === last && (PLACE_MARK.test(page.text(first)) || page.text(first).trim() === fileDateOf(page));
  for (start = end; start > 0 && standsAlone(blocks[start - 1] as Block); ) start--;
  return start;
}

/** Whether a line of a value must be escaped, since it would be taken for a footer even with no rule above it. */
export function looksLikeFooter(line: string): boolean {
  return line.search(FILE_DATE) === 0;
}

/** Several such lines date their own sections. */
const fileDateOf = oncePer(({ source, blocks, lines }: Page) => {
  const isInItalics = ({ type, first }: Block): boolean =>
    type === 'paragraph' && '*_'.includes(source.charAt(lineStart(lines, first)));
  const [only, other] = (blocks.some(isInItalics) && source.match(FILE_DATE)) || [];
  return other === undefined ? only?.trim() : undefined;
});

const FOOTER_BLOCKS = new Set(['thematicBreak', 'html', 'definition', 'footnoteDefinition']);

export function mayHaveFooter(page: Page): boolean {
  return page.blocks.some(({ type }) => FOOTER_BLOCKS.has(type)) || fileDateOf(page) !== undefined;
}

/** The last of these lines that is not part of a footer. */
export function lastAboveFooter(page: Page, { first, last }: LineRange): number {
  if (last < first) return last;
  const [from, to] = [first, last + 1].map((line) => firstNotBefore(page.blocks, (block) => block.first < line));
  const blocks = page.blocks.slice(from, to);
  return (blocks[footerIndex(page, blocks)]?.first ?? last + 1) - 1;
}

/** The parts of a file, with the footer taken off the last one. */
export const sectionParts: (page: Page) => readonly Part[] = oncePer((page: Page) => {
  const parts = partsOf(page);
  const part = parts.at(-1) as Part;
  const blocks = part.blocks.slice(0, footerIndex(page, part.blocks));
  if (blocks.length === part.blocks.length) return parts;
  const last = blocks.at(-1)?.last ?? part.heading?.last ?? part.first - 1;
  return parts.with(-1, { ...part, last, blocks, body: bodyOf(blocks) });
});

export function aboveFooter(page: Page, part: Part): Part {
  return part === partsOf(page).at(-1) ? (sectionParts(page).at(-1) as Part) : part;
}

export function footerOf(page: Page): LineRange {
  return { first: (sectionParts(page).at(-1) as Part).last + 1, last: (partsOf(page).at(-1) as Part).last };
}
