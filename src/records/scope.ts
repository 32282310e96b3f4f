import type { Block, Heading } from '../markdown/blocks.ts';
import type { Model } from './model.ts';
import { foldBareLabel } from './names.ts';
import type { Page } from './page.ts';

/** A heading and the blocks under it, or the blocks of a whole file. */
export interface Home {
  readonly heading: Heading | null;
  readonly blocks: readonly Block[];
}

/** Blocks in which a collection is looked for. */
export interface Scope extends Home {
  /** Whether the block stands in a place kept for this collection, where a record needs no date to be one. */
  isKept(block: Block): boolean;
  /** Where a first record would go, if the scope is clearly meant for such records. */
  readonly home: Home | null;
}

/** A date or a whole sentence. Folding every entry's heading would cost more than reading the entry. */
const NAMES_NO_SECTION = /^[^(（]{0,60}?\d{4}|^[^(（]{60}/;
const PURPOSE = /\b(?:record|log|track|add|append|list|document|write)(?:s|ed|ged)?\b|\b(?:here|below|this file)\b/;
const LONGEST_INTRODUCTION = 4;

/** The collection's own sections if it has a title, and otherwise the whole file. */
export function findScopes(page: Page, model: Model): Scope[] {
  const sections = findSections(page, model);
  if (model.spec.section?.title !== undefined) return sections;
  const { blocks } = page;
  // A matching title, as in `# Session log`, says nothing about the sections below it.
  const kept = sections.filter(
    ({ heading, home }) => home && heading !== blocks.find(({ type }) => type === 'heading'),
  );
  const keptBlocks = new Set(kept.flatMap((section) => section.blocks));
  const isPlain = blocks.filter(({ type }) => type === 'heading').length <= 1;
  const isBare = isPlain && blocks.length <= LONGEST_INTRODUCTION + 1 && !blocks.some(({ type }) => type === 'table');
  const isHome = isBare && awaitsRecords(page, model);
  const isKept = (block: Block): boolean => isPlain || keptBlocks.has(block);
  return [{ heading: null, blocks, isKept, home: kept.at(-1) ?? (isHome ? { heading: null, blocks } : null) }];
}

/** Whether a short file is empty but for its title, or has a title that makes its prose an introduction. */
function awaitsRecords(page: Page, { name, key, spec: { section } }: Model): boolean {
  if (page.blocks.every(({ type }) => type === 'heading' || type === 'frontMatter' || type === 'html')) return true;
  // Under `# Decisions`, prose that does not say what the file is for may be the decisions themselves.
  const introduces = (block: Block): boolean => {
    const text = page.slice(block).toLowerCase();
    const isOnTopic = text.includes(name.replace(/s$/, ''));
    return (
      block.type === 'html' ||
      (isOnTopic && (block.type === 'heading' || (block.type !== 'list' && PURPOSE.test(text))))
    );
  };
  if (key.length > 0) return page.blocks[0]?.type === 'heading' && page.blocks.every(introduces);
  const title = page.blocks.find((block) => block.type === 'heading');
  const words = title ? foldBareLabel(page.headingText(title)).split(' ') : [];
  return section === undefined || words.some((word) => section.match(word) !== null);
}

function findSections(page: Page, { spec: { section } }: Model): Scope[] {
  const sections: Scope[] = [];
  const { blocks } = page;
  for (let index = 0; section && index < blocks.length; index++) {
    const heading = blocks[index];
    if (heading?.type !== 'heading' || NAMES_NO_SECTION.test(page.headingText(heading))) continue;
    const match = section.match(foldBareLabel(page.headingText(heading)));
    if (match === null) continue;
    let end = index + 1;
    while (end < blocks.length && !endsSection(blocks[end], heading, index === 0)) end++;
    const own = blocks.slice(index + 1, end);
    // A heading above another collection's table is about that table.
    if (own.some((block) => page.taken.has(block))) continue;
    const isCertain = match === 'certain';
    sections.push({ heading, blocks: own, isKept: () => isCertain, home: isCertain ? { heading, blocks: own } : null });
    index = end - 1;
  }
  return sections;
}

function endsSection(block: Block | undefined, heading: Heading, isTitle: boolean): boolean {
  return block?.type === 'heading' && (block.depth <= heading.depth || (isTitle && heading.depth === 1));
}
