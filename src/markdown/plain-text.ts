import type { Nodes } from 'mdast';
import { memoize } from './memo.ts';
import { parseInline } from './remark.ts';

/** remark's inline parser is quadratic, so a longer text is read in parts. */
const LONGEST_PART = 2000;

/** An underscore inside a word is no markup. Space around a line ending is. */
const MARKUP = /[*`~[<&\\\r\0]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|\s\n|\n\s/;

/** In a tag, an entity or an address, the very letters count. */
const SPELLING_COUNTS = /[<&@]/;
/** In a link, a space or a dot can end the target. */
const GAPS_COUNT = /\]\(|:\/\/|www\./i;
const WORD = /[\p{L}\p{N}\uE000-\uF8FF]+/gu;
const PHRASE = /[\p{L}\p{N}\uE000-\uF8FF]+(?:[ ,.:/-]+[\p{L}\p{N}\uE000-\uF8FF]+)*/gu;
const LINK_START = /(?:https?|www)$/i;

/** Private-use characters stand for words: to remark, they are neither space nor punctuation. */
const FIRST_PLACEHOLDER = 0xe000;
const PLACEHOLDER = /[\uE000-\uF8FF]/g;

const LINE_BREAK_TAG = /^<br\s*\/?>$/i;

/**
 * Inline Markdown as a reader sees it, trimmed. Emphasis, code marks, link targets, escapes and comments go, an image
 * gives its alt text and `<br>` a newline. Other tags stay, since `Array<string>` is more common than HTML here, and so
 * do block marks such as a leading `#`. Markup may stay where it spans the parts of a text over 2,000 characters.
 */
export function plainText(markdown: string): string {
  if (!MARKUP.test(markdown)) return markdown.trim();
  let text = '';
  for (let start = 0; start < markdown.length; ) {
    const part = nextPart(markdown, start);
    const words = part.trim();
    const indent = part.length - part.trimStart().length;
    text += part.slice(0, indent) + stripPart(words) + part.slice(indent + words.length);
    start += part.length;
  }
  return text.trim();
}

/** Ends a part where markup is least likely to be open. */
function nextPart(markdown: string, start: number): string {
  const part = markdown.slice(start, start + LONGEST_PART);
  if (start + part.length === markdown.length) return part;
  for (const gap of ['\n\n', '\n', '. ', ' ']) {
    const at = part.lastIndexOf(gap);
    if (at >= LONGEST_PART / 2) return part.slice(0, at + gap.length);
  }
  return part;
}

/** `**A1**` and `**B2**` have one skeleton, so remark is asked once for a whole column of ids. */
function stripPart(markdown: string): string {
  if (SPELLING_COUNTS.test(markdown)) return askRemark(markdown);
  const hasLink = GAPS_COUNT.test(markdown);
  const words: string[] = [];
  const skeleton = markdown.replace(hasLink ? WORD : PHRASE, (word) => {
    // A word that may start a bare link keeps its letters.
    if (hasLink && LINK_START.test(word)) return word.replace(PLACEHOLDER, (own) => holdPlace(words, own));
    return holdPlace(words, word);
  });
  return askRemark(skeleton).replace(PLACEHOLDER, (held) => words[held.charCodeAt(0) - FIRST_PLACEHOLDER] ?? held);
}

function holdPlace(words: string[], word: string): string {
  return String.fromCharCode(FIRST_PLACEHOLDER + words.push(word) - 1);
}

const askRemark = memoize((markdown) => parseInline(markdown).children.map(textOf).join('\n\n'));

function textOf(node: Nodes): string {
  if (node.type === 'break') return '\n';
  if (node.type === 'image') return node.alt ?? '';
  if (node.type === 'html' && node.value.startsWith('<!--')) return '';
  if (node.type === 'html' && LINE_BREAK_TAG.test(node.value)) return '\n';
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}
