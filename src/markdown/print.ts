import type { Root } from 'mdast';
import { defaultHandlers, type Options, toMarkdown } from 'mdast-util-to-markdown';
import { plainText } from './plain-text.ts';

/** Inline Markdown that displays as exactly this plain text. Names and ids are written with it. */
export function literal(text: string): string {
  if (plainText(text) === text) return text;
  // Strikethrough is GFM, which the printer does not know by itself.
  return toMarkdown({ type: 'text', value: text }, { unsafe: [{ character: '~' }, ...ALWAYS_ESCAPED] }).trimEnd();
}

const ALWAYS_ESCAPED = [...'*_`[<&'].map((character) => ({ character }));

/** The line of a new heading with this plain text. */
export function printHeading(depth: 1 | 2 | 3, text: string): string {
  const value = text.trim().replace(/\s+/g, ' ');
  return toMarkdown({ type: 'heading', depth, children: [{ type: 'text', value }] }).trimEnd();
}

export type KeptRoot = Root & { data?: { blackboardSource?: string } };

/**
 * Has remark-stringify print a tree's own source, where it would re-pad every row. As an extension of the printer this
 * works in any order of plugins, and leaves a pipeline that makes HTML alone.
 */
export const keepSource: Options = {
  handlers: {
    root: (tree: KeptRoot, ...rest) => tree.data?.blackboardSource ?? defaultHandlers.root(tree, ...rest),
  },
};
