// A file cut at its headings.

import type { Block, Heading, LineRange } from '../../markdown/blocks.ts';
import { decodeLine } from '../../markdown/escape.ts';
import { lineStart } from '../../markdown/lines.ts';
import { oncePer } from '../lazy.ts';
import type { Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';

export interface Titled {
  readonly title: string;
  /** 0 for the text above the first heading. */
  readonly depth: number;
}

/** A heading and its own blocks. The range ends with the last of them. */
export interface Part extends LineRange, Titled {
  /** Null above the first heading. */
  readonly heading: Heading | null;
  readonly blocks: readonly Block[];
  /** The blocks without the rules that only separate them from the next heading. Null if none is left. */
  readonly body: LineRange | null;
}

/** The first part is what stands above the first heading, and may be empty. */
export const partsOf: (page: Page) => readonly Part[] = oncePer(cut);

/** In a banner between two lines of `=`, Markdown takes the upper line for part of the heading. */
export function titleStart(page: Page, { first, last, textStart }: Heading): number {
  return last > first + 1 && /^={3,}\s*$/.test(page.text(first)) ? lineStart(page.lines, first + 1) : textStart;
}

export function bodyOf(blocks: readonly Block[]): LineRange | null {
  const final = blocks.findLast(({ type }) => type !== 'thematicBreak');
  return final ? { first: (blocks[0] as Block).first, last: final.last } : null;
}

function cut(page: Page): Part[] {
  const parts: Part[] = [];
  let heading: Heading | null = null;
  let blocks: Block[] = [];
  let top = 0;
  const close = (): void => {
    const first = heading?.first ?? blocks[0]?.first ?? top;
    parts.push({
      first,
      last: blocks.at(-1)?.last ?? heading?.last ?? first - 1,
      heading,
      title: heading
        ? decodeLine(page.source.slice(titleStart(page, heading), heading.textEnd).replace(/\r\n?/g, '\n'))
        : '',
      depth: heading?.depth ?? 0,
      blocks,
      body: bodyOf(blocks),
    });
  };
  for (const block of page.blocks) {
    if (block.type === 'frontMatter') top = block.last + 1;
    else if (block.type !== 'heading') blocks.push(block);
    else {
      close();
      heading = block;
      blocks = [];
    }
  }
  close();
  return parts;
}

/** Where the file's own matter goes: under its title, or else above the first heading. */
export function topPart(page: Page): Part {
  const [above, first] = partsOf(page) as [Part, ...Part[]];
  return above.body === null && first?.depth === 1 ? first : above;
}

/** The first heading, if it is the only one of depth 1. */
export function fileTitle<Item extends Titled>(sections: readonly Item[]): Item | undefined {
  const first = sections.find(({ depth }) => depth > 0);
  return first === sections.findLast(({ depth }) => depth === 1) ? first : undefined;
}

/** The index after the last subsection of `sections[index]`. Text above the first heading has none. */
export function subtreeEnd(sections: readonly { depth: number }[], index: number): number {
  const depth = sections[index]?.depth || Number.POSITIVE_INFINITY;
  let end = index + 1;
  while ((sections[end]?.depth ?? 0) > depth) end++;
  return end;
}

/** The parts in which a collection is looked for: all, or those under the headings that its `section` matches. */
export function partsFor(page: Page, { spec: { section } }: Model): readonly Part[] {
  const parts = partsOf(page);
  if (section === undefined) return parts;
  let end = 0;
  return parts.filter((part, index) => {
    if (index >= end && part.heading && section.match(foldBareLabel(part.title))) end = subtreeEnd(parts, index);
    return index < end;
  });
}

export function hasConflict(page: Page, { first, last }: LineRange): boolean {
  for (let line = first; line <= last; line++) if (page.isConflicted(line)) return true;
  return false;
}

/** The line after a part's text, where a new block goes. */
export function endOfText({ body, heading, last }: Part): number {
  return (body?.last ?? heading?.last ?? last) + 1;
}

export function startOfText({ heading, first }: Part): number {
  return heading ? heading.last + 1 : first;
}
