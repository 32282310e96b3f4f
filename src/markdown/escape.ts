// One reversible encoding per context. A value stays inline Markdown as written; only what could change the
// structure around it is escaped. Backslashes before an escaped token are doubled, so that decoding is exact.
import { lineText } from './lines.ts';
import { readOutline } from './outline.ts';

interface Tokens {
  readonly raw: RegExp;
  readonly encoded: RegExp;
}

// A run of backslashes matches even with no token after it, so that it is scanned once.
function tokens(escaped: string, replaced: string): Tokens {
  const after = (token: string): RegExp => new RegExp(`(\\\\+)(${token})?|(${token})`, 'gi');
  return { raw: after(`${escaped}|[${replaced}]`), encoded: after(escaped) };
}

const LINE_TOKENS = '<br ?/?>|<!--|&#13;';
const CELL = tokens(`\\||${LINE_TOKENS}`, '\\n\\r');
const LINE = tokens(LINE_TOKENS, '\\n\\r');
const BLOCK = tokens('&#13;', '\\r');
const MAY_BE_ENCODED = /[\\<&]/;

function encode(value: string, { raw }: Tokens): string {
  return value.replace(raw, (match: string, run = '', afterRun?: string, alone?: string) => {
    const token = afterRun ?? alone;
    if (token === undefined) return match;
    return run + run + (token === '\n' ? '<br>' : token === '\r' ? '&#13;' : `\\${token}`);
  });
}

function decode(text: string, { encoded }: Tokens): string {
  return text.replace(encoded, (match: string, run = '', afterRun?: string, alone?: string) => {
    const token = afterRun ?? alone;
    if (token === undefined) return match;
    const half = run.slice(0, run.length >> 1);
    if (run.length % 2 === 1) return half + token;
    if (token === '|' || token === '<!--') return match;
    return half + (token === '&#13;' ? '\r' : '\n');
  });
}

/** Whether decoding could change anything in this text. */
export function mayBeEncoded(text: string): boolean {
  // On a long text three plain searches beat one pattern.
  return text.length > 200
    ? text.includes('\\') || text.includes('<') || text.includes('&')
    : MAY_BE_ENCODED.test(text);
}

export function encodeCell(value: string): string {
  return encode(value, CELL);
}

export function decodeCell(text: string): string {
  return mayBeEncoded(text) ? decode(text, CELL) : text;
}

const LEADING_REFERENCE = /^&#(\d{2,6});/;

/**
 * A value on one line. `shielded` writes its first character as a reference, which renders the same, for a place
 * where its start would be taken for something else: a list marker, a date, an author.
 */
export function encodeLine(value: string, shielded = false): string {
  const text = encode(value, LINE);
  const first = text.codePointAt(0);
  if (first === undefined || !(shielded || LEADING_REFERENCE.test(text))) return text;
  return `&#${String(first).padStart(2, '0')};${text.slice(first > 0xffff ? 2 : 1)}`;
}

export function decodeLine(text: string): string {
  if (!mayBeEncoded(text)) return text;
  const unshielded = text.replace(LEADING_REFERENCE, (_, code: string) => String.fromCodePoint(Number(code)));
  return decode(unshielded, LINE);
}

const OPENS_BLOCK = /^(?:[#><]|```|~~~|[-+*](?:[ \t]|$)|\d{1,9}[.)](?:[ \t]|$)|[-_*= \t]+$|\[[^\]]*\]:)/;

/** Whether text at the start of a line or list item would be something other than a paragraph. */
export function opensBlock(text: string): boolean {
  return OPENS_BLOCK.test(text);
}

/** A heading drops final `#` marks, unless a closing mark follows them. */
export function headingLine(depth: number, text: string): string {
  return `${'#'.repeat(depth)} ${text}${text.endsWith('#') ? ' #' : ''}`;
}

const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]+\S))){0,8}[ \t]*/;
// A bracket or bold mark before a digit could start a stamped entry.
const STRUCTURE =
  /^\\*(?:[#<>]|```|~~~|(?:[-+*]|\d{1,9}[.)])[ \t]|[-_*=|:][-_*=|: \t]*$|\[(?:\d|[^\]]*(?:\]:|$))|\*\*\[?\d)/;
const COLON = /[:：]/;

function closedFenceLines(value: string): Set<number> {
  const fenced = new Set<number>();
  const { lines, blocks } = readOutline(value);
  for (const { type, first, last } of blocks) {
    const fence = type === 'code' && last > first ? /^(?:`{3,}|~{3,})/.exec(lineText(lines, first))?.[0] : undefined;
    if (fence === undefined || lineText(lines, last).trimEnd() !== fence) continue;
    for (let line = first; line <= last; line++) fenced.add(line);
  }
  return fenced;
}

/**
 * A value as lines of its own. Paragraphs, lists, quotes and closed fences stay; headings, tables, rules and HTML
 * are escaped, and so is the colon of a line for which `isField` holds.
 */
export function encodeBlock(value: string, isField: (line: string) => boolean = () => false): string[] {
  const text = encode(value, BLOCK);
  const fenced = closedFenceLines(text);
  return text.split('\n').map((plain, index) => {
    const isCode = fenced.has(index);
    const colon = plain.search(COLON);
    const hidesColon = colon !== -1 && (plain[colon - 1] === '\\' || (!isCode && isField(plain)));
    const line = hidesColon ? `${plain.slice(0, colon)}\\${plain.slice(colon)}` : plain;
    const start = CONTAINERS.exec(line)?.[0].length ?? 0;
    const isEscaped = STRUCTURE.test(line.slice(start)) && (!isCode || line[start] === '\\');
    return isEscaped ? `${line.slice(0, start)}\\${line.slice(start)}` : line;
  });
}

function decodeBlockLine(text: string): string {
  if (!text.includes('\\')) return text;
  const start = CONTAINERS.exec(text)?.[0].length ?? 0;
  const isEscaped = text[start] === '\\' && STRUCTURE.test(text.slice(start));
  const line = isEscaped ? text.slice(0, start) + text.slice(start + 1) : text;
  const colon = line.search(COLON);
  return line[colon - 1] === '\\' ? line.slice(0, colon - 1) + line.slice(colon) : line;
}

/** Decodes whole lines of a file, with any line endings. */
export function decodeBlock(source: string): string {
  const text = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
  if (!text.includes('\\') && !text.includes('&#13;')) return text;
  return decode(text.split('\n').map(decodeBlockLine).join('\n'), BLOCK);
}
