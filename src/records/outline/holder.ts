// What sections, fields and checklist items have in common.
import type { Position } from 'unist';
import type { LineRange } from '../../markdown/blocks.ts';
import type { Edit } from '../../markdown/edits.ts';
import { linesPosition } from '../../markdown/lines.ts';
import type { ReadContext } from '../codec.ts';
import { lazy } from '../lazy.ts';
import { type Model, readRecord } from '../model.ts';
import type { Page } from '../page.ts';
import { type AnyRecord, CONFLICT_DAMAGE, type Holder, type Insertion, type Texts, type Verbatim } from '../shape.ts';
import { linesOf } from './body.ts';
import { hasConflict } from './parts.ts';

/** All records of one shape in a file. A spot is where one of them stands. */
export abstract class OutlineHolder<Spot extends LineRange> implements Holder {
  readonly records: AnyRecord[] = [];
  readonly heading = '';
  readonly line = 0;
  protected readonly page: Page;
  protected readonly model: Model;
  /** The spot of each record. */
  protected readonly spots: Spot[] = [];
  readonly #indexes = lazy(() => new Map(this.records.map((record, index) => [record, index])));

  constructor(page: Page, model: Model) {
    this.page = page;
    this.model = model;
  }

  protected abstract textAt(spot: Spot, slot: string): string | undefined;
  abstract rewrite(record: AnyRecord, texts: Texts): Edit[];
  abstract insert(insertion: Insertion): Edit;
  abstract remove(record: AnyRecord): Edit;

  read(spots: readonly Spot[]): this {
    const { page, model } = this;
    const context: ReadContext = { page, faults: [] };
    for (const spot of spots) {
      const texts = model.fields.map(({ name }) => this.textAt(spot, name));
      const others = model.keepsOthers === 'always' ? {} : undefined;
      const record = readRecord(model, texts, others, this.positionAt(spot), context);
      if (record === null) continue;
      this.records.push(record);
      this.spots.push(spot);
    }
    return this;
  }

  has(slot: string): boolean {
    return this.model.fields.some(({ name }) => name === slot);
  }

  textOf(record: AnyRecord, slot: string): string {
    return this.textAt(this.spotOf(record), slot) ?? '';
  }

  positionOf(record: AnyRecord, _slot: string): Position {
    return record.position;
  }

  damageOf(record: AnyRecord): string | null {
    return hasConflict(this.page, this.spotOf(record)) ? CONFLICT_DAMAGE : null;
  }

  verbatim(record: AnyRecord): Verbatim {
    return { frame: this.model.shapes.join(), lines: linesOf(this.page, this.spotOf(record)) };
  }

  protected positionAt({ first, last }: Spot): Position {
    return linesPosition(this.page.lines, first, last);
  }

  protected indexOf(record: AnyRecord): number {
    return this.#indexes().get(record) as number;
  }

  protected spotOf(record: AnyRecord): Spot {
    return this.spots[this.indexOf(record)] as Spot;
  }
}
