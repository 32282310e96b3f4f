import type { Block } from '../../../markdown/blocks.ts';
import { plainText } from '../../../markdown/plain-text.ts';
import type { Model } from '../../model.ts';
import { looseId } from '../../names.ts';
import type { Page } from '../../page.ts';
import type { Scope } from '../../scope.ts';
import type { Holder } from '../../shape.ts';
import { findTables } from '../../table/find.ts';
import { TableHolder } from '../../table/holder.ts';
import type { Spot } from '../find.ts';
import { EntriesHolder } from '../holder.ts';
import { findKeyedHeadings } from './headings.ts';
import { findKeyedItems } from './items.ts';

export function findKeyedHolders(page: Page, model: Model, scope: Scope): Holder[] {
  const holders = findByShape(page, model, scope);
  if (holders.length > 0 || !model.shapes.includes('headings')) return holders;
  // With no other records, what stands under each day's heading is one.
  const spots = findKeyedHeadings(page, model, scope.blocks, true).map(({ spot }) => spot);
  return spots.length > 0 ? [new EntriesHolder(page, model, scope, spots)] : [];
}

/** A heading each, then tables, then list items. A later shape that repeats an id is an index of the earlier one. */
function findByShape(page: Page, model: Model, scope: Scope): Holder[] {
  const { shapes, key, roles } = model;
  const { blocks } = scope;
  const headings = shapes.includes('headings') ? findKeyedHeadings(page, model, blocks) : [];
  const spots = headings.map(({ spot }) => spot);
  takeBlocks(page, blocks, spots);
  const known = new Set(headings.flatMap(({ id }) => (id === undefined ? [] : looseId(id))));
  const holders: Holder[] = spots.length > 0 ? [new EntriesHolder(page, model, scope, spots)] : [];
  const keyName = key[0]?.name ?? '';
  for (const table of shapes.includes('table') ? findTables(page, model, blocks) : []) {
    const column = table.columns[keyName] ?? -1;
    if (known.size > 0 && roles.name === undefined) {
      table.rows = table.rows.filter(({ cells }) => !known.has(looseId(plainText(cells[column] ?? ''))));
      if (table.rows.length === 0) continue;
    }
    holders.push(new TableHolder(page, model, table));
  }
  if (!shapes.includes('bullets') || !blocks.some((block) => block.type === 'list' && !page.taken.has(block)))
    return holders;
  for (const { records } of holders) for (const record of records) known.add(looseId(String(record[keyName])));
  const items = findKeyedItems(page, model, blocks, holders.length > 0 ? known : null);
  return items.length > 0 ? [...holders, new EntriesHolder(page, model, scope, items)] : holders;
}

function takeBlocks(page: Page, blocks: readonly Block[], spots: readonly Spot[]): void {
  let index = 0;
  for (const block of spots.length > 0 ? blocks : []) {
    while ((spots[index]?.last ?? Infinity) < block.first) index++;
    if ((spots[index]?.first ?? Infinity) < block.first) page.taken.add(block);
  }
}
