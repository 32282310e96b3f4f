// The links and anchors of a text. remark judges each link, in a skeleton of the few characters that can matter.
import type { Nodes } from 'mdast';
import type { Position } from 'unist';
import type { Block } from './blocks.ts';
import { splitRow } from './cells.ts';
import { type Lines, lineEnd, lineStart, lineText, spanPosition } from './lines.ts';
import { memoize } from './memo.ts';
import { readOutline } from './outline.ts';
import { plainText } from './plain-text.ts';
import { parseBlocks, parseInline } from './remark.ts';

export interface Link {
  /** The target, with Markdown's escapes undone. */
  readonly url: string;
  readonly position: Position;
}

interface Found {
  readonly url: string;
  readonly start: number;
  readonly end: number;
}

type Span = readonly [start: number, end: number];

/** remark's inline parser is quadratic, so a longer text is read in parts. */
const LONGEST_SPAN = 2000;
const STARTS_PARAGRAPH = /^[\s>]*(?:$|(?:[-+*]|\d{1,9}[.)])\s)/;
/** In a tag or an entity, the very letters count. A bare address may swallow the bracket that touches it. */
const SPELLING_COUNTS = /<|&#?\w{1,32};|(?:\/\/|www\.)[^\s[]{0,500}\[/i;
const INERT = /[^[\]()`\\!"'\s^]+(?: +[^[\]()`\\!"'\s^]+)*/g;
const FIRST_PLACEHOLDER = 0xe000;

/** Inline links, images and definitions, in file order. Those in code and comments are no links. */
export function readLinks(source: string): Link[] {
  if (!source.includes('](') && !source.includes(']:')) return [];
  const { lines, blocks } = readOutline(source);
  const links: Link[] = [];
  for (const block of blocks) {
    const [from, to] = [lineStart(lines, block.first), lineEnd(lines, block.last)];
    const isDefinition = block.type === 'definition';
    if (!isDefinition && !source.slice(from, to).includes('](')) continue;
    for (const [first, last] of isDefinition ? [[from, to] as Span] : inlineSpans(lines, block)) {
      for (let at = first, text = ''; at < last; at += text.length) {
        text = last - at > LONGEST_SPAN ? upToSafeCut(source.slice(at, at + LONGEST_SPAN)) : source.slice(at, last);
        for (const { url, start, end } of isDefinition ? linksUnder(parseBlocks(text)) : inlineLinks(text))
          links.push({ url, position: spanPosition(lines, at + start, at + end) });
      }
    }
  }
  return links;
}

/** Ends a part before a link or code span that may run on past it. */
function upToSafeCut(part: string): string {
  const before = (text: string, cut: number): string => (cut >= LONGEST_SPAN / 2 ? text.slice(0, cut) : text);
  const text = before(part, part.lastIndexOf('['));
  return text.split('`').length % 2 === 0 ? before(text, text.lastIndexOf('`')) : text;
}

/** The paragraphs, headings and cells of a block. */
function* inlineSpans(lines: Lines, block: Block): Generator<Span> {
  if (block.type === 'code' || block.type === 'html' || block.type === 'frontMatter') return;
  const kinds = new Map<number, string>();
  for (const { type, first, last } of 'inner' in block ? block.inner : [block])
    for (let line = first; line <= last; line++) kinds.set(line, type);
  const isProse = (line: number): boolean => (kinds.get(line) ?? 'paragraph') === 'paragraph';
  for (let line = block.first; line <= block.last; line++) {
    const start = lineStart(lines, line);
    if (kinds.get(line) === 'heading') yield [start, lineEnd(lines, line)];
    else if (kinds.get(line) === 'table') {
      const cells = lineText(lines, line).includes('](') ? splitRow(lines.source, start, lineEnd(lines, line)) : [];
      for (let cell = 0; cell < cells.length; cell += 2) yield [cells[cell] as number, cells[cell + 1] as number];
    } else if (isProse(line)) {
      const continues = (next: number): boolean =>
        next <= block.last && isProse(next) && !STARTS_PARAGRAPH.test(lineText(lines, next).slice(0, 200));
      while (continues(line + 1) && lineEnd(lines, line + 1) - start <= LONGEST_SPAN) line++;
      yield [start, lineEnd(lines, line)];
    }
  }
}

/** Each run of plain words stands as one character, or two if it has a space, so most links share a few skeletons. */
function inlineLinks(whole: string): readonly Found[] {
  if (!whole.includes('](')) return [];
  if (SPELLING_COUNTS.test(whole) || /\\[^[\]()`\\]/.test(whole)) return askRemark(whole);
  const from = whole.search(/!?\[|[`\\]/);
  const text = whole.slice(from, whole.includes('`') ? undefined : whole.lastIndexOf(')') + 1);
  const runs: { text: string; at: number; saved: number }[] = [];
  let saved = 0;
  const skeleton = text.replace(INERT, (run: string, offset: number) => {
    const stand = String.fromCharCode(FIRST_PLACEHOLDER + runs.length) + (run.includes(' ') ? ' x' : '');
    const at = offset - saved;
    saved += run.length - stand.length;
    runs.push({ text: run, at, saved });
    return stand;
  });
  const real = (offset: number): number => from + offset + (runs.findLast(({ at }) => at < offset)?.saved ?? 0);
  return askRemark(skeleton).map(({ url, start, end }) => ({
    url: url.replace(/[\uE000-\uF8FF]/g, (held) => runs[held.charCodeAt(0) - FIRST_PLACEHOLDER]?.text ?? held),
    start: real(start),
    end: real(end),
  }));
}

const askRemark = memoize((markdown) =>
  linksUnder(parseInline(markdown)).filter(({ end }) => markdown[end - 1] === ')'),
);

function linksUnder(root: Nodes): Found[] {
  const found: Found[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { start, end } = node.position ?? {};
    if ('url' in node && start && end) found.push({ url: node.url, start: start.offset ?? 0, end: end.offset ?? 0 });
    if ('children' in node) pending.push(...node.children.toReversed());
  }
  return found;
}

const HTML_ANCHOR = /<[a-z][^<>]{0,300}?\s(?:id|name)=["']?([^"'\s<>]+)/gi;

/** What a link may name after `#`, in lower case: each heading as GitHub spells it, and the ids of HTML tags. */
export function readAnchors(source: string): Set<string> {
  const { lines, blocks } = readOutline(source);
  const anchors = new Set<string>();
  const repeats = new Map<string, number>();
  const add = (heading: string): void => {
    const text = plainText(heading.slice(0, LONGEST_SPAN)).replace(/<\/?[a-z][^<>]*>/gi, '');
    const slug = text
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    const count = repeats.get(slug) ?? 0;
    repeats.set(slug, count + 1);
    anchors.add(count === 0 ? slug : `${slug}-${count}`);
  };
  for (const block of blocks) {
    if (block.type === 'heading') add(source.slice(block.textStart, block.textEnd));
    for (const { type, first } of 'inner' in block ? block.inner : [])
      if (type === 'heading') add(lineText(lines, first).replace(/^[\s>*+\d.)-]*#* */, ''));
  }
  for (const [, id = ''] of source.matchAll(HTML_ANCHOR)) anchors.add(id.toLowerCase());
  return anchors;
}
