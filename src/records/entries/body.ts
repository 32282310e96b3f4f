// What stands under an entry's first line, without its field lines.
import { decodeBlock, decodeLine } from '../../markdown/escape.ts';
import { lineStart } from '../../markdown/lines.ts';
import type { FieldLine } from '../field-lines.ts';
import type { Page } from '../page.ts';
import type { Spot } from './find.ts';

export function readBody(page: Page, spot: Spot, fields: readonly FieldLine[]): string {
  const written =
    fields.length === 0
      ? page.slice({ first: spot.body, last: spot.last })
      : withoutFields(page, spot, withEmptiedHeader(page, fields, spot.last));
  return decodeBody(page, spot, written);
}

function withoutFields(page: Page, spot: Spot, fields: readonly FieldLine[]): string {
  const between = (first: number, last: number): string => (first > last ? '' : page.slice({ first, last }));
  const pieces: string[] = [];
  let first = spot.body;
  for (const field of fields) {
    pieces.push(between(first, field.first - 1));
    first = field.last + 1;
  }
  pieces.push(between(first, spot.last));
  return pieces.filter((piece) => piece.trim() !== '').join('\n');
}

function decodeBody(page: Page, spot: Spot, source: string): string {
  if (spot.shape === 'headings') return decodeBlock(source);
  const indent = spot.start - lineStart(page.lines, spot.first);
  const dedent = (line: string): string => line.slice(Math.min(indent, line.length - line.trimStart().length));
  return decodeLine(
    source
      .split(/\r\n?|\n/)
      .map(dedent)
      .join('\n'),
  );
}

/** The header of a two-column table goes with its rows, if all of them are fields. */
function withEmptiedHeader(page: Page, fields: readonly FieldLine[], limit: number): readonly FieldLine[] {
  const rows = fields.filter(({ first }) => page.kindOf(first) === 'table');
  const [top] = rows;
  if (top === undefined) return fields;
  const below = top.first + rows.length;
  const isWhole =
    page.kindOf(top.first - 3) !== 'table' &&
    rows.at(-1)?.first === below - 1 &&
    (below > limit || page.kindOf(below) !== 'table');
  return isWhole ? fields.map((field) => (field === top ? { ...top, first: top.first - 2 } : field)) : fields;
}
