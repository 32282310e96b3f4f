import type { Lines } from './lines.ts';

/** Whole lines, counted from 0. `last` is included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

export interface Heading extends LineRange {
  readonly type: 'heading';
  readonly depth: number;
  /** Offsets of the heading's text, without its `#` marks, underline and outer spaces. */
  readonly textStart: number;
  readonly textEnd: number;
}

/** The header is line `first`, the delimiter follows, and every other line is a row. */
export interface Table extends LineRange {
  readonly type: 'table';
}

/** A block at any depth inside a list or quote whose lines are not prose. */
export interface InnerBlock extends LineRange {
  readonly type: 'code' | 'html' | 'table' | 'heading';
}

export interface List extends LineRange {
  readonly type: 'list';
  /** The outermost items, each without its trailing blank lines. */
  readonly items: readonly LineRange[];
  readonly inner: readonly InnerBlock[];
}

export interface Quote extends LineRange {
  readonly type: 'blockquote' | 'footnoteDefinition';
  readonly inner: readonly InnerBlock[];
}

export interface Leaf extends LineRange {
  readonly type: 'paragraph' | 'code' | 'html' | 'thematicBreak' | 'definition' | 'frontMatter';
}

export type Block = Heading | Table | List | Quote | Leaf;

/** The top-level blocks of a text. A text past a limit has none, and `exceeded` says which limit and where. */
export interface Outline {
  readonly lines: Lines;
  readonly blocks: readonly Block[];
  readonly exceeded: { readonly code: 'too-large' | 'too-deep'; readonly line: number } | null;
}
