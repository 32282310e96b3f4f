// Character codes, for the loops that run on every line.
export const TAB = 9;
export const SPACE = 32;
export const HASH = 35;
export const RIGHT_PAREN = 41;
export const ASTERISK = 42;
export const PLUS = 43;
export const DASH = 45;
export const DOT = 46;
export const ONE = 49;
export const COLON = 58;
export const LESS_THAN = 60;
export const EQUALS = 61;
export const GREATER_THAN = 62;
export const LEFT_BRACKET = 91;
export const BACKSLASH = 92;
export const RIGHT_BRACKET = 93;
export const CARET = 94;
export const UNDERSCORE = 95;
export const BACKTICK = 96;
export const PIPE = 124;
export const TILDE = 126;

export function isSpace(code: number): boolean {
  return code === SPACE || code === TAB;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

export function isBullet(code: number): boolean {
  return code === DASH || code === ASTERISK || code === PLUS;
}

/** The first offset from `start` that holds no space or tab, or `end`. */
export function skipSpaces(source: string, start: number, end: number): number {
  let at = start;
  while (at < end && isSpace(source.charCodeAt(at))) at++;
  return at;
}

/** Where source[start, end) ends without its trailing spaces and tabs. */
export function skipSpacesBack(source: string, start: number, end: number): number {
  let at = end;
  while (at > start && isSpace(source.charCodeAt(at - 1))) at--;
  return at;
}

/** The first offset from `start` that holds another character than `code`, or `end`. */
export function skipRun(source: string, start: number, end: number, code: number): number {
  let at = start;
  while (at < end && source.charCodeAt(at) === code) at++;
  return at;
}
