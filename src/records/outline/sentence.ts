// A role card's first sentence: `You are the <name> agent, start from <path>`.
import type { Edit } from '../../markdown/edits.ts';
import { encodeLine } from '../../markdown/escape.ts';
import { lineAt, lineStart } from '../../markdown/lines.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { literal } from '../../markdown/print.ts';
import { refuse } from '../diagnostic.ts';
import type { Page } from '../page.ts';
import { insertBlock } from './body.ts';
import { partsOf, startOfText, topPart } from './parts.ts';
import type { Place } from './places.ts';

const NAME = /\bYou are the[ \t]+([^\n\r,:;"“”]{1,120}?)[ \t-]agent\b(?! agent\b)/di;
const START = /[*_`]{0,2}[,.;:]?\s{1,8}(?:[—–-] |and |(\())?start(?:ing)? (?:from|at|in):?\s{1,8}/iy;
/** What follows "agent" where the sentence goes on, with the markup that closes there. */
const GOES_ON = /([*_`]{0,3})(?:[,;:]|[ \t]+(?=[^\s.!])|\s+\p{Ll})/uy;
const PATH = /`[^`\n\r]+`|\[[^\]\n\r]+\]\([^)\s]+\)|[^\s"”`]+/y;
const OPENS_LINE = /^(?:[^.\n]{1,80}[:：])?[\s>*_`"“'#-]*$/;
const QUOTED_AFTER_LABEL = /[:：][\s*_]*[>"“'`][\s*_"“]*$/;
const PLACEHOLDER = /^(?:<.*>|\{.*\})$/;
const PROSE = ['paragraph', 'blockquote', 'list', 'heading'];
const FIRST_LINES = 30;
const LONGEST_BLOCK = 2000;

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Path extends Span {
  /** The words that give the path, from the comma or the space before them. */
  readonly clause: Span;
}

interface Sentence {
  readonly name: Span;
  /** The offset after the word "agent". */
  readonly end: number;
  readonly path: Path | undefined;
}

/** The sentence opens the card's prose, or stands near the top in quotes after a label. */
function findSentence(page: Page): Sentence | null {
  const top = partsOf(page)[0]?.first ?? 0;
  let isFirst = true;
  let above = '';
  for (const block of page.blocks) {
    if (block.first > top + FIRST_LINES) break;
    if (!PROSE.includes(block.type)) continue;
    const text = page.slice(block).slice(0, LONGEST_BLOCK);
    const match = NAME.exec(text);
    if (match) {
      const offset = lineStart(page.lines, block.first);
      const lead = text.slice(0, match.index);
      const isPlaced = (isFirst && OPENS_LINE.test(lead)) || QUOTED_AFTER_LABEL.test(`${above}\n${lead}`.slice(-200));
      const isCode = page.kindOf(lineAt(page.lines, offset + match.index)) === 'code';
      const sentence = isPlaced && !isCode ? readSentence(text, match, offset) : null;
      if (sentence) return sentence;
    }
    isFirst &&= block.type === 'heading';
    above = text;
  }
  return null;
}

function readSentence(text: string, match: RegExpExecArray, offset: number): Sentence | null {
  const written = match[1] as string;
  const end = match.index + match[0].length;
  const path = findPath(text, end, offset);
  // With no path after it, "agent" may belong to another thought.
  const isProse = path === undefined && (written.includes('. ') || written.split(' ').length > 4);
  if (isProse || PLACEHOLDER.test(plainText(written))) return null;
  return { name: insideMarkup(written, offset + (match.indices?.[1]?.[0] ?? 0), '*_`'), end: offset + end, path };
}

function findPath(text: string, from: number, offset: number): Path | undefined {
  START.lastIndex = from;
  const lead = START.exec(text);
  if (lead === null) return undefined;
  PATH.lastIndex = START.lastIndex;
  const written = PATH.exec(text)?.[0];
  const token = lead[1] && !written?.startsWith('[') ? written?.replace(/\)[,.;:!*_]*$/, '') : written;
  if (token === undefined || /^(?:the|this|that|your|an?|here|what|where)$/i.test(token)) return undefined;
  // The marks that end the sentence are no part of the path, unless it is `.` or `..`.
  const bare = /^(?:\.\.?(?=[.,]?$)|.*[^.,;!'*_])/.exec(token)?.[0] ?? token;
  const path = insideMarkup(bare, offset + START.lastIndex, '*');
  const isBracketed = lead[1] !== undefined && text[path.end - offset] === ')';
  const start = offset + from + (isBracketed ? lead[0].search(/\s/) : 0);
  return { ...path, clause: { start, end: path.end + Number(isBracketed) } };
}

/** Markup around a value stays when the value changes, also where it closes only further on. */
function insideMarkup(written: string, start: number, marks: string): Span {
  let opening = 0;
  while (opening < written.length - 1 && marks.includes(written.charAt(opening))) opening++;
  const closer = [...written.slice(0, opening)].reverse().join('');
  return { start: start + opening, end: start + written.length - (written.endsWith(closer) ? opening : 0) };
}

/** A link stands for its text if that is a path, and otherwise for its target. */
function readPath(written: string): string {
  const [, label, target] = /^\[(.+)\]\((.+)\)$/.exec(written) ?? [];
  return label === undefined || /[./]/.test(label) ? plainText(written) : (target as string);
}

export function printPath(path: string, like = ''): string {
  const isBare = /^[\w./@-]*[a-zA-Z0-9/]$/.test(path) && plainText(path) === path && !like.startsWith('`');
  return isBare ? path : `\`${encodeLine(path)}\``;
}

function printName(name: string): string {
  return encodeLine(literal(name));
}

function printStart(path: string): string {
  return path === '' ? '' : `, start from ${printPath(path)}`;
}

/** In a sentence that goes on after "agent", the path stands in brackets. */
function addStart({ source }: Page, end: number, path: string): Edit {
  GOES_ON.lastIndex = end;
  const marks = GOES_ON.exec(source)?.[1];
  const at = end + (marks?.length ?? 0);
  return { start: at, end: at, text: marks === undefined ? printStart(path) : ` (start from ${printPath(path)})` };
}

export function sentencePlaces(page: Page): Record<'name' | 'startPath', Place> {
  const sentence = findSentence(page);
  if (sentence === null) return missingSentence(page);
  const { name, end, path } = sentence;
  const written = path && page.source.slice(path.start, path.end);
  return {
    name: {
      text: plainText(page.source.slice(name.start, name.end)),
      span: name,
      rewrite: (text) => [{ ...name, text: printName(text) }],
    },
    startPath: {
      text: written && readPath(written),
      span: path,
      rewrite(text) {
        if (path === undefined) return [addStart(page, end, text)];
        const { start, end: stop } = text === '' ? path.clause : path;
        return [{ start, end: stop, text: text && printPath(text, written) }];
      },
    },
  };
}

/** The name's place writes the whole sentence. */
function missingSentence(page: Page): Record<'name' | 'startPath', Place> {
  const message = 'A start path stands in the sentence that names the agent. Give a name as well.';
  const writeName: Place['rewrite'] = (name, textOf) => {
    const line = `You are the ${printName(name)} agent${printStart(textOf('startPath'))}.`;
    return [insertBlock(page, startOfText(topPart(page)), [line])];
  };
  const writePath: Place['rewrite'] = (_, textOf) => (textOf('name') ? [] : refuse({ code: 'unnamed-card', message }));
  return { name: { text: undefined, rewrite: writeName }, startPath: { text: undefined, rewrite: writePath } };
}
