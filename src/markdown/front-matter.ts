import { type Lines, lineStart, lineText } from './lines.ts';

const OPENING = /^---[ \t]*$/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/;
const BLANK_OR_COMMENT = /^[ \t]*(?:#|$)/;
/** The usual key, which spares a short process the compiling of the pattern below. */
const PLAIN_KEY = /^\w+: /;
const KEY = /^[ \t]*(?:"[^"]*"|'[^']*'|[\p{L}\p{N}_$][\p{L}\p{N}_$./ -]*):(?:[ \t]|$)/u;

/**
 * How many lines the front matter takes, with both fences, or 0.
 * It has to look like YAML, so that a text which opens with a `---` rule keeps its content.
 */
export function countFrontMatterLines(lines: Lines): number {
  if (!lines.source.startsWith('---', lineStart(lines, 0)) || !OPENING.test(lineText(lines, 0))) return 0;
  let hasKey = false;
  let hasComment = false;
  for (let line = 1; line < lines.starts.length; line++) {
    const text = lineText(lines, line);
    // Comments with no key are more likely headings between two rules.
    if (CLOSING.test(text)) return hasKey || !hasComment ? line + 1 : 0;
    if (hasKey) continue;
    if (BLANK_OR_COMMENT.test(text)) hasComment ||= text.includes('#');
    else if (PLAIN_KEY.test(text) || KEY.test(text)) hasKey = true;
    else return 0;
  }
  return 0;
}
