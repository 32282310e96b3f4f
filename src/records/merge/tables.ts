// Which table of the base is which table of each side, and what its columns are called in all three.

import type { ParsedFile } from '../file.ts';
import { addTo } from '../groups.ts';
import { readCells } from '../table/columns.ts';
import { TableHolder } from '../table/holder.ts';
import type { Lineages } from './lineage.ts';
import { SIDES, sameList, type Three } from './versions.ts';

export interface Table {
  /** The same in every version that has this table. */
  readonly key: string;
  /** The slot of each column. */
  readonly columns: readonly string[];
}

interface Found {
  readonly holder: TableHolder;
  readonly collection: string;
  readonly headers: readonly string[];
}

export function traceTables(files: Three<ParsedFile>, lineages: Lineages): Map<object, Table> {
  const tables = new Map<object, Table>();
  const earlier = tablesIn(files.base);
  const byHolder = new Map<object | undefined, Found>(earlier.map((found) => [found.holder, found]));
  for (const [index, found] of earlier.entries()) tables.set(found.holder, describe(found, `table ${index}`));
  const formerHome = ({ holder }: Found): Found | undefined => {
    const lineage = holder.records.map((record) => lineages.get(record)).find((some) => some?.base);
    return lineage?.base && byHolder.get(lineage.collections.base.holderOf(lineage.base));
  };
  for (const side of SIDES) {
    const [free, unmatched] = [new Set(earlier), new Set(tablesIn(files[side]))];
    const match = (find: (found: Found) => Found | undefined): void => {
      for (const found of unmatched) {
        const old = find(found);
        if (old === undefined || !free.delete(old)) continue;
        const table = tables.get(old.holder) as Table;
        // Values help to decide which column holds which field, so equal headers must not be mapped anew.
        tables.set(found.holder, sameList(old.headers, found.headers) ? table : describe(found, table.key));
        unmatched.delete(found);
      }
    };
    match(finder(free, placeOf));
    match(formerHome);
    match(finder(free, ({ collection, headers }) => [collection, ...headers].join('\n')));
    const counts = new Map<string, number>();
    for (const found of unmatched) {
      const place = placeOf(found);
      counts.set(place, (counts.get(place) ?? 0) + 1);
      tables.set(found.holder, describe(found, `new table ${counts.get(place)} ${place}`));
    }
  }
  return tables;
}

function tablesIn({ collections, page }: ParsedFile): Found[] {
  return [...collections].flatMap(([collection, { holders }]) =>
    holders
      .filter((holder) => holder instanceof TableHolder)
      .map((holder) => ({ holder, collection, headers: readCells(page, holder.line) })),
  );
}

function placeOf({ collection, holder }: Found): string {
  return `${collection}\n${holder.heading}`;
}

/** Hands out each of these tables once, to the first that asks with the same identity. */
function finder(tables: Iterable<Found>, identify: (found: Found) => string): (found: Found) => Found | undefined {
  const waiting = new Map<string, Found[]>();
  for (const found of [...tables].reverse()) {
    addTo(waiting, identify(found), found);
  }
  return (found) => waiting.get(identify(found))?.pop();
}

function describe({ holder, headers }: Found, key: string): Table {
  const columns = [...headers];
  for (const [slot, column] of holder.slots) columns[column] = slot;
  return { key, columns };
}
