import { splitRow } from './cells.ts';
import * as char from './characters.ts';
import { mayBeDefinition, mayBeDelimiter, PROSE, reduceContent } from './line-content.ts';
import { readPrefix } from './line-prefix.ts';
import { type Lines, lineEnd, lineStart } from './lines.ts';

/** HTML that runs on to a certain text, whatever lies between. */
interface HtmlKind {
  readonly opener: RegExp;
  readonly closer: RegExp;
}

const COMMENT: HtmlKind = { opener: /^<!--/, closer: /-->/ };
const CDATA: HtmlKind = { opener: /^<!\[CDATA\[/, closer: /\]\]>/ };
const DECLARATION: HtmlKind = { opener: /^<![a-z]/i, closer: />/ };
const HTML_KINDS: readonly HtmlKind[] = [
  COMMENT,
  CDATA,
  { opener: /^<\?/, closer: /\?>/ },
  DECLARATION,
  { opener: /^<(?:pre|script|style|textarea)(?:[ \t>]|$)/i, closer: /<\/(?:pre|script|style|textarea)>/i },
];
const TAG_THEN_TEXT = /^[^>"']*>[ \t]*[^ \t]/;
const TAG_START = /^<\/?[a-z][a-z0-9-]*(?:[ \t>]|\/>)/i;

/** A short label, a target and perhaps a title, with no character that needs a closer look. */
const WHOLE_DEFINITION = /^\[[^[\]\\ \t][^[\]\\]{0,450}\]:[ \t]*[^\p{Cc} "'()<>\\]+([ \t]+"[^"\\]*")?[ \t]*$/u;
/** A second word that opens no title, as in `[09:15]: work began`. */
const NO_DEFINITION = /^\[[^[\]\\]*\]:[ \t]*[^< \t][^ \t]*[ \t]+[^"'( \t]/;
const TITLE_START = /^["'(]/;
const ENDS_PARAGRAPH = /^(?:#|(?:[-+*]|1[.)]) x)$/;

const DELIMITER_CELL = /^[ \t]*:?-+:?[ \t]*$/;
/** A prefix that cannot turn out to be part of the first cell. */
const SURE_PREFIX = /^(?: *|> ?(?:> ?)*)$/;
const PLAIN_HEADER = '|x';
const PLAIN_DELIMITER = '|-';

/** Prose that is never folded into the lines around it. */
const LONE_PROSE = 'y';
const LONGEST_KEPT = 8192;

/** What earlier lines may have left open. Any of it may be mistaken, which only costs speed. */
interface Doubts {
  html: readonly HtmlKind[];
  /** `whole`: the line above may be a definition that only a title can extend. `open`: any text may belong to one. */
  definition: 'none' | 'whole' | 'open';
  /** The last line that was kept as written. */
  keptLine: number;
}

/**
 * The shape of each line from `from` on: the least text that gives the same blocks. Prose becomes `x`, a bullet `- x`,
 * a heading `#`. A line whose effect depends on its very words keeps them. Lines before `from` are blank.
 */
export function reduceLines(lines: Lines, from: number): string[] {
  const { source } = lines;
  const shapes: string[] = new Array(lines.starts.length).fill('');
  const doubts: Doubts = { html: [], definition: 'none', keptLine: -1 };
  for (let line = from; line < shapes.length; line++) {
    const start = lineStart(lines, line);
    const end = lineEnd(lines, line);
    if (start === end) doubts.definition = 'none';
    else {
      const settled = doubts.definition === 'none' && doubts.html.length === 0;
      shapes[line] = (settled && commonShape(source, start, end)) || reduceLine(lines, line, shapes, doubts);
    }
  }
  return shapes;
}

/** A short cut for nearly all lines: prose, rows and bullets that start in the first column. */
function commonShape(source: string, start: number, end: number): string | undefined {
  const code = source.charCodeAt(start);
  if (isLetter(code)) return PROSE;
  if (code === char.PIPE) return mayBeDelimiter(source, start, end) ? undefined : PROSE;
  if (code !== char.DASH || source.charCodeAt(start + 1) !== char.SPACE) return undefined;
  return isLetter(source.charCodeAt(start + 2)) ? '- x' : undefined;
}

function isLetter(code: number): boolean {
  return code > char.TILDE || ((code | 32) >= 97 && (code | 32) <= 122);
}

function reduceLine(lines: Lines, line: number, shapes: string[], doubts: Doubts): string {
  const { source } = lines;
  const end = lineEnd(lines, line);
  const { shape: prefix, end: start } = readPrefix(source, lineStart(lines, line), end);
  if (start === end && char.skipSpaces(prefix, 0, prefix.length) === prefix.length) {
    doubts.definition = 'none';
    return '';
  }

  const code = source.charCodeAt(start);
  let content: string | undefined = reduceContent(source, start, end);
  const opensDefinition = code === char.LEFT_BRACKET && mayBeDefinition(source, start);
  if (opensDefinition || doubts.definition !== 'none') {
    content = weighDefinition(prefix, source.slice(start, end), content, opensDefinition, doubts);
  }
  if (code === char.LESS_THAN || doubts.html.length > 0) content = weighHtml(source.slice(start, end), content, doubts);
  if (mayBeDelimiter(source, start, end)) {
    content = weighDelimiter(lines, line, shapes, content !== undefined && doubts.keptLine < line - 1);
  }
  if (content === undefined) doubts.keptLine = line;
  // The `>` of a quote may end a declaration, and then the next such line differs.
  else if (content === PROSE && prefix.includes('>') && doubts.html.includes(DECLARATION)) content = LONE_PROSE;
  return prefix + (content ?? asWritten(source.slice(start, end)));
}

// Each of these takes the content's shape so far and gives a better one, or undefined to keep the text as written.

function weighDefinition(prefix: string, text: string, shape: string, opens: boolean, doubts: Doubts) {
  const mayContinue =
    doubts.definition === 'open' || (doubts.definition === 'whole' && (TITLE_START.test(text) || prefix.includes('[')));
  if (!mayContinue || ENDS_PARAGRAPH.test(prefix + shape)) {
    doubts.definition = 'none';
    if (!opens || NO_DEFINITION.test(text)) return shape;
    const whole = WHOLE_DEFINITION.exec(text);
    if (whole) {
      doubts.definition = 'whole';
      return whole[1] ? '[x]: x "x"' : '[x]: x';
    }
  }
  doubts.definition = 'open';
  return undefined;
}

function weighHtml(text: string, shape: string | undefined, doubts: Doubts): string | undefined {
  const isTag = text.charCodeAt(0) === char.LESS_THAN;
  if (!isTag && !text.includes('>')) return shape;
  const opened = isTag ? HTML_KINDS.find((kind) => kind.opener.test(text)) : undefined;
  const open = opened && !doubts.html.includes(opened) ? [...doubts.html, opened] : doubts.html;
  const closed = open.filter((kind) => kind.closer.test(text));
  // remark does not take every `]]>` for an end.
  doubts.html = open.filter((kind) => kind === CDATA || !closed.includes(kind));

  if (shape === undefined || closed.some((kind) => kind !== COMMENT)) return undefined;
  const ending = closed.length > 0 ? ' -->' : '';
  if (opened) return opened === COMMENT ? `<!--${ending}` : undefined;
  if (!isTag) return shape + ending;
  // A tag alone on its line starts HTML if it is well formed. With text after it, only its name counts.
  const tagStart = mayBeLoneTag(text) ? undefined : TAG_START.exec(text)?.[0];
  return tagStart && `${tagStart} x${ending} x`;
}

function mayBeLoneTag(text: string): boolean {
  return text.trimEnd().endsWith('>') && !TAG_THEN_TEXT.test(text);
}

/** Also rewrites the line above, which may be the header. A pair that plainly matches becomes a one-column table. */
function weighDelimiter(lines: Lines, line: number, shapes: string[], mayReduce: boolean): string | undefined {
  const above = shapes[line - 1];
  if (!above) return undefined;
  const { source } = lines;
  const headerEnd = lineEnd(lines, line - 1);
  const header = readPrefix(source, lineStart(lines, line - 1), headerEnd);
  const isProse = above === header.shape + PROSE && SURE_PREFIX.test(header.shape);
  if (mayReduce && isProse && cellsMatch(lines, line, header.end)) {
    shapes[line - 1] = header.shape + PLAIN_HEADER;
    return PLAIN_DELIMITER;
  }
  keepAsWritten(lines, line - 1, shapes);
  // A delimiter that is a header in turn has to match its own header again.
  if (above === header.shape + PLAIN_DELIMITER && shapes[line - 2]) keepAsWritten(lines, line - 2, shapes);
  return undefined;
}

function keepAsWritten(lines: Lines, line: number, shapes: string[]): void {
  const end = lineEnd(lines, line);
  const prefix = readPrefix(lines.source, lineStart(lines, line), end);
  shapes[line] = prefix.shape + asWritten(lines.source.slice(prefix.end, end));
}

/** remark takes kilobytes for each word or cell, so it sees only the ends of a huge line, and what may close HTML. */
function asWritten(text: string): string {
  if (text.length <= LONGEST_KEPT) return text === PROSE ? LONE_PROSE : text;
  // The overlap catches a closer that a cut would split.
  const middle = text.slice(LONGEST_KEPT / 4, -LONGEST_KEPT / 4);
  const closers = HTML_KINDS.map((kind) => kind.closer.exec(middle)?.[0] ?? '');
  return text.slice(0, LONGEST_KEPT / 2) + closers.join('') + text.slice(-LONGEST_KEPT / 2);
}

function cellsMatch(lines: Lines, line: number, headerStart: number): boolean {
  const { source } = lines;
  const end = lineEnd(lines, line);
  const headerEnd = char.skipSpacesBack(source, headerStart, lineEnd(lines, line - 1));
  const cells = splitRow(source, readPrefix(source, lineStart(lines, line), end).end, end);
  for (let cell = 0; cell < cells.length; cell += 2) {
    if (!DELIMITER_CELL.test(source.slice(cells[cell], cells[cell + 1]))) return false;
  }
  return headerEnd - headerStart > 1 && splitRow(source, headerStart, headerEnd).length === cells.length;
}
