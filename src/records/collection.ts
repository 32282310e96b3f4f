import { excerpt, quote } from './diagnostic.ts';
import { findEntries, reportHardSpaces } from './entries/find.ts';
import { EntriesHolder } from './entries/holder.ts';
import { findKeyedHolders } from './entries/keyed/holders.ts';
import { lazy } from './lazy.ts';
import type { Model } from './model.ts';
import { looseId } from './names.ts';
import { respellWithNote } from './note.ts';
import { type Direction, directionOf } from './order.ts';
import { readerOf } from './outline/shapes.ts';
import type { Page } from './page.ts';
import { findScopes, type Scope } from './scope.ts';
import { firstNotBefore } from './search.ts';
import { type AnyRecord, firstLine, type Holder } from './shape.ts';
import type { Respelling } from './spec.ts';
import { findTables } from './table/find.ts';
import { TableHolder } from './table/holder.ts';

/** The name under which a file's own fields are compared and written. */
export const FILE_FIELDS = 'file';

/** All records of one kind in one file, whatever their shapes. */
export class Collection {
  readonly page: Page;
  readonly model: Model;
  readonly holders: readonly Holder[];
  /** In file order. */
  readonly records: readonly AnyRecord[];
  readonly direction: () => Direction = lazy(() => this.directionOf(this.records));
  /** The same for the records of a text that starts as this one does. */
  readonly directionOf: (records: readonly AnyRecord[]) => Direction;
  readonly respell: ((respelling: Respelling) => void) | undefined;
  /** The first record with each key. It is built once the keys are final. */
  readonly byKey: () => ReadonlyMap<string, AnyRecord> = lazy(() => this.#index());
  readonly #holders = lazy(
    () => new Map(this.holders.flatMap((holder) => holder.records.map((record) => [record, holder]))),
  );

  constructor(page: Page, model: Model) {
    this.page = page;
    this.model = model;
    const reader = readerOf(model);
    const scopes = reader ? [] : findScopes(page, model);
    this.holders = reader?.(page, model) ?? findHolders(page, model, scopes);
    const [only, second] = this.holders;
    this.records = second
      ? this.holders.flatMap(({ records }) => records).sort((a, b) => firstLine(a) - firstLine(b))
      : (only?.records ?? []);
    this.directionOf = (records) => directionOf(page, model, records, scopes[0]?.heading?.first ?? 0);
    this.respell = model.spec.dialect?.link(this) ?? (model.spec.note && respellWithNote(model.spec.note));
    if (model.key.length > 0 && !model.spec.repeats) this.byKey();
  }

  /** Whether the file has a place for such records, even an empty one. */
  get isFound(): boolean {
    return this.holders.length > 0;
  }

  holderOf(record: AnyRecord): Holder | undefined {
    if (this.holders.length > 1) return this.#holders().get(record);
    return this.holders[0];
  }

  /** Whether this very object is one of the records. */
  owns(record: AnyRecord): boolean {
    return this.records[firstNotBefore(this.records, (other) => offsetOf(other) < offsetOf(record))] === record;
  }

  /** What tells records apart: their key, with names in any case. */
  identityOf(record: Readonly<Record<string, unknown>>): string {
    const { key } = this.model;
    const [only] = key;
    if (only && key.length === 1 && only.codec.identity === undefined) return this.handleOf(record);
    return key
      .map(({ name, codec }, index) => {
        const value = index === 0 ? this.handleOf(record) : record[name];
        return value == null ? '' : (codec.identity?.(value) ?? value);
      })
      .join('\n');
  }

  /** What an operation is given to find a record: its id, or its title if it has none. */
  handleOf(record: Readonly<Record<string, unknown>>): string {
    const { key, fields } = this.model;
    const id = record[key[0]?.name ?? ''];
    if (id != null) return String(id);
    return String(record[fields.find(({ name, isProse }) => isProse && record[name])?.name ?? ''] ?? '');
  }

  /** How diagnostics and changes name a record: by its key, or by the start of its content. */
  nameOf(record: Readonly<Record<string, unknown>>): string {
    const { key, fields, name } = this.model;
    if (name === FILE_FIELDS) return '';
    const values = (key.length > 0 ? key : fields).flatMap((field) => record[field.name] ?? []);
    if (key[0] && record[key[0].name] == null) values.unshift(excerpt(this.handleOf(record)));
    return key.length > 0 ? values.join(' ') : excerpt(values.join(' '), 80);
  }

  /**
   * The records with this key, or failing that with one that differs only in case or leading zeros.
   * The first part of a longer key finds every record that shares it.
   */
  matching(key: readonly string[]): AnyRecord[] {
    const given = Object.fromEntries(this.model.key.map(({ name }, index) => [name, key[index]]));
    const identify = (record: Readonly<Record<string, unknown>>): string =>
      key.length < this.model.key.length ? this.handleOf(record) : this.identityOf(record);
    const wanted = identify(given);
    const exact = this.records.filter((record) => identify(record) === wanted);
    const loose = looseId(wanted.trim());
    return exact.length > 0 ? exact : this.records.filter((record) => looseId(identify(record)) === loose);
  }

  get duplicate(): { code: string; repair: string } {
    return this.model.spec.duplicate ?? { code: 'duplicate-id', repair: 'Remove the copy, or give it its own id' };
  }

  #index(): Map<string, AnyRecord> {
    const index = new Map<string, AnyRecord>();
    for (const record of this.records) {
      const identity = this.identityOf(record);
      const first = index.get(identity);
      if (first === undefined) {
        index.set(identity, record);
        continue;
      }
      // Titles may repeat.
      if (this.model.spec.repeats || record[this.model.key[0]?.name ?? ''] === null) continue;
      // The two sides of a conflict are one fault, which is reported as that.
      if (this.page.isConflicted(firstLine(record)) && this.page.isConflicted(firstLine(first))) continue;
      this.page.findings.push({
        code: this.duplicate.code,
        message: `${quote(this.nameOf(record))} stands twice, also on line ${first.position.start.line}. ${this.duplicate.repair}.`,
        at: record,
        field: this.model.key[0]?.name,
        related: [{ message: 'The first one.', at: first }],
      });
    }
    return index;
  }
}

/** Several records of a JSON file may share a line. */
function offsetOf({ position }: AnyRecord): number {
  return position.start.offset ?? 0;
}

function findHolders(page: Page, model: Model, scopes: readonly Scope[]): Holder[] {
  const hasEntries = model.shapes.some((shape) => shape !== 'table');
  if (hasEntries) reportHardSpaces(page);
  const isKeyed = hasEntries && model.key.length > 0;
  const holders = isKeyed ? scopes.flatMap((scope) => findKeyedHolders(page, model, scope)) : [];
  for (const scope of isKeyed ? [] : scopes) {
    const spots = hasEntries ? findEntries(page, model, scope) : [];
    if (spots.length > 0) holders.push(new EntriesHolder(page, model, scope, spots));
    if (!model.shapes.includes('table')) continue;
    // Beside a log's entries, a table that merely has dates is not part of the log.
    const blocks = spots.length > 0 ? scope.blocks.filter(scope.isKept) : scope.blocks;
    for (const table of findTables(page, model, blocks)) holders.push(new TableHolder(page, model, table));
  }
  const home = scopes.find((scope) => scope.home)?.home;
  return holders.length === 0 && hasEntries && home ? [new EntriesHolder(page, model, home, [])] : holders;
}
