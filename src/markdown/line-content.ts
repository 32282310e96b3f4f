import * as char from './characters.ts';

/** The shape of content that can be nothing but text. */
export const PROSE = 'x';

/**
 * The shortest text that has the same effect on blocks as source[start, end), a line's content after its prefix.
 * HTML, definitions and table delimiters depend on other lines, and are left to the caller.
 */
export function reduceContent(source: string, start: number, end: number): string {
  if (start === end) return '';
  const code = source.charCodeAt(start);
  switch (code) {
    case char.HASH: {
      const marksEnd = char.skipRun(source, start, end, code);
      return marksEnd - start <= 6 && (marksEnd === end || char.isSpace(source.charCodeAt(marksEnd))) ? '#' : PROSE;
    }
    case char.BACKTICK:
    case char.TILDE:
      return reduceFence(source, start, end);
    case char.EQUALS:
      return isUnderline(source, start, end) ? '=' : PROSE;
    case char.DASH:
      if (isUnderline(source, start, end)) return isRule(source, start, end) ? '---' : '--';
      return isRule(source, start, end) ? '___' : PROSE;
    case char.ASTERISK:
    case char.UNDERSCORE:
      return isRule(source, start, end) ? '___' : PROSE;
    default:
      return PROSE;
  }
}

function reduceFence(source: string, start: number, end: number): string {
  const code = source.charCodeAt(start);
  const marksEnd = char.skipRun(source, start, end, code);
  if (marksEnd - start < 3) return PROSE;
  const marks = source.slice(start, marksEnd);
  if (char.skipSpaces(source, marksEnd, end) === end) return marks;
  return code === char.BACKTICK && source.slice(marksEnd, end).includes('`') ? PROSE : marks + PROSE;
}

function isUnderline(source: string, start: number, end: number): boolean {
  return char.skipSpaces(source, char.skipRun(source, start, end, source.charCodeAt(start)), end) === end;
}

/** Whether the text is three or more of its first character, among spaces. */
export function isRule(source: string, start: number, end: number): boolean {
  const mark = source.charCodeAt(start);
  let count = 0;
  for (let at = start; at < end; at++) {
    const code = source.charCodeAt(at);
    if (code === mark) count++;
    else if (!char.isSpace(code)) return false;
  }
  return count >= 3 && mark !== char.PLUS;
}

/** Whether the text has only the characters of a table's delimiter row, and more of them than a rule has. */
export function mayBeDelimiter(source: string, start: number, end: number): boolean {
  let hasDash = false;
  let hasDivider = false;
  for (let at = start; at < end; at++) {
    const code = source.charCodeAt(at);
    if (code === char.DASH) hasDash = true;
    else if (code === char.PIPE || code === char.COLON) hasDivider = true;
    else if (!char.isSpace(code)) return false;
  }
  return hasDash && hasDivider;
}

/** Whether a link label opens at `start` and is followed by a colon, on this line or a later one. */
export function mayBeDefinition(source: string, start: number): boolean {
  // The search ends at the next bracket, so all searches together read the text once.
  for (let at = start + 1; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === char.BACKSLASH) at++;
    else if (code === char.LEFT_BRACKET) return false;
    else if (code === char.RIGHT_BRACKET) return source.charCodeAt(at + 1) === char.COLON;
  }
  return false;
}
