// Diagnostics and edits as text for people and agents.
import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { type Lines, lineText, splitLines } from '../markdown/lines.ts';
import { displayWidth } from '../markdown/width.ts';
import type { Diagnostic } from './diagnostic.ts';

export interface ReportOptions {
  /** Shown before each line and column, unless the diagnostic has a path of its own. */
  path?: string;
  /** The text that the positions refer to. With it, each faulty line is shown with a caret. */
  source?: string;
}

const SHOWN = 120;

/** Text in which no character can steer a terminal or reorder what it shows. */
export function printable(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}

/** `path:line:column`, the level and code, what was found, the line with a caret, and the next step. */
export function formatDiagnostics(
  diagnostics: readonly (Diagnostic & { path?: string })[],
  options: ReportOptions = {},
): string {
  const lines = options.source === undefined ? undefined : splitLines(options.source);
  const reports = diagnostics.map(({ code, severity, message, position, related = [], path = options.path }) => {
    const place = ({ start }: Diagnostic['position']): string =>
      `${path === undefined ? '' : `${path}:`}${start.line}:${start.column}`;
    // A message ends with its next step, which starts after the last full stop that is outside quotes.
    const step = message
      .replace(/"[^"]*"/g, (quoted) => '"'.repeat(quoted.length))
      .search(/(?<=\.) (?=\p{Lu})(?!.*\. \p{Lu})/u);
    return [
      `${place(position)}: ${severity} ${code}: ${step === -1 ? message : message.slice(0, step)}`,
      ...(lines ? showLine(lines, position) : []),
      ...related.map((other) => `  see ${place(other.position)}: ${other.message}`),
      ...(step === -1 ? [] : [`  next:${message.slice(step)}`]),
    ].join('\n');
  });
  return printable(reports.join('\n\n'));
}

function showLine(lines: Lines, { start, end }: Diagnostic['position']): string[] {
  const line = lineText(lines, start.line - 1);
  const at = start.column - 1;
  const from = at > SHOWN - 20 ? at - SHOWN / 2 : 0;
  const part = (first: number, last: number): string =>
    line.slice(first, Math.min(last, from + SHOWN)).replaceAll('\t', ' ');
  const before = (from > 0 ? '…' : '') + part(from, at);
  const marked = part(at, end.line === start.line ? end.column - 1 : line.length);
  const gutter = `  ${start.line} | `;
  return [
    gutter + before + part(at, line.length) + (line.length > from + SHOWN ? '…' : ''),
    `${'| '.padStart(gutter.length)}${' '.repeat(displayWidth(printable(before)))}${'^'.repeat(Math.max(displayWidth(marked), 1))}`,
  ];
}

export interface DiffOptions {
  /** Adds the `---` and `+++` lines. */
  path?: string;
  /** Unchanged lines around each change. Three unless set. */
  context?: number;
}

/** Past this many changed lines the search for the shortest diff is quadratic, so the whole text is shown instead. */
const LONGEST_SEARCH = 2000;

/** A unified diff, safe to print, or an empty string if the texts are equal. */
export function formatDiff(before: string, after: string, { path, context = 3 }: DiffOptions = {}): string {
  if (before === after) return '';
  const patch = structuredPatch('', '', before, after, '', '', { context, maxEditLength: LONGEST_SEARCH });
  const hunks = patch?.hunks ?? [wholeText(before, after)];
  const body = formatPatch({ oldFileName: '', newFileName: '', oldHeader: '', newHeader: '', hunks }, OMIT_HEADERS);
  // A CRLF ending is harmless in a terminal, and `git apply` needs it.
  return `${path === undefined ? '' : `--- a/${path}\n+++ b/${path}\n`}${body}`
    .split('\r\n')
    .map(printable)
    .join('\r\n');
}

function wholeText(before: string, after: string): ReturnType<typeof structuredPatch>['hunks'][number] {
  const [removed, added] = [structuredPatch('', '', before, '').hunks[0], structuredPatch('', '', '', after).hunks[0]];
  const lines = [...(removed?.lines ?? []), ...(added?.lines ?? [])];
  return { oldStart: 1, oldLines: removed?.oldLines ?? 0, newStart: 1, newLines: added?.newLines ?? 0, lines };
}
