// A file's own fields wherever they stand: as keys of its front matter, as lines, or as rows that start with their label.

import { insertLines } from '../../markdown/edits.ts';
import { encodeCell } from '../../markdown/escape.ts';
import { isRow, printField, rewriteField } from '../field-lines.ts';
import { readPlaces } from '../file-fields.ts';
import { fieldLabelled, type Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { Holder } from '../shape.ts';
import { cellBounds, readCells } from '../table/columns.ts';
import { readLabelled } from './labelled.ts';
import { topPart } from './parts.ts';
import type { Place } from './places.ts';

export const readAnyLabelled: (page: Page, model: Model) => Holder[] = readPlaces((page, model) => {
  const places: Record<string, Place> = {};
  const lines = readLabelled(page, model, { first: 0, last: page.blocks.at(-1)?.last ?? -1 });
  for (const [name, line] of lines) {
    places[name] = { text: line.value, span: line, rewrite: (text) => [rewriteField(page, line, text)] };
  }
  for (const { first, last } of page.blocks.filter(({ type }) => type === 'table')) {
    for (let line = first + 2; line <= last; line++) {
      const [label = '', text] = readCells(page, line);
      const [, , start = 0, end = 0] = cellBounds(page, line);
      const name = model.fields[fieldLabelled(model, label)]?.name;
      if (name === undefined || text === undefined) continue;
      places[name] ??= {
        text,
        span: { start, end },
        rewrite: (value) => [{ start, end, text: ` ${encodeCell(value)} ` }],
      };
    }
  }
  const like = [...lines.values()].findLast((line) => !isRow(line));
  const top = topPart(page);
  const missing = model.fields.filter(({ name }) => !(name in places));
  let isFirst = like === undefined;
  for (const { name, label } of missing) {
    const rewrite: Place['rewrite'] = (text) => {
      const added = [...(isFirst ? [''] : []), printField(label, text, like?.frame ?? ['- ', ': ', ''])];
      isFirst = false;
      return [insertLines(page.lines, (like ?? top).last + 1, added)];
    };
    places[name] = { text: undefined, rewrite };
  }
  return places;
});
