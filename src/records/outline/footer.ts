// What ends a file and belongs to no section: a closing note under a rule, and definitions of links and footnotes.

import type { Block, LineRange } from '../../markdown/blocks.ts';
import { oncePer } from '../lazy.ts';
import type { Page } from '../page.ts';
import { bodyOf, type Part, partsOf } from './parts.ts';

/** A note is in italics or small print, or says something about the file. */
export const FOOTER_NOTE =
  /^(?:> )?(?:[*_][^*_\s]|<(?:!--|sub>|small>)|\W{0,6}(?:last (?:updated?|modified|reviewed|edited)|updated|generated|maintained|see also|end of)\b)/i;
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
    FOOTER_NOTE.test(page.text(first)) &&
    !BOX.test(page.slice({ first, last }));
  while (start > 0 && end - start < LONGEST_NOTE && isNote(blocks[start - 1] as Block)) start--;
  return start < end && blocks[start - 1]?.type === 'thematicBreak' ? start - 1 : end;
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
