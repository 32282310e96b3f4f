// From changed values to the texts of slots, in the style of the file.
import { type Codec, isEmpty, spellValue, textCodec } from './codec.ts';
import type { Collection } from './collection.ts';
import { quote, refuse } from './diagnostic.ts';
import { type AnyRecord, type Holder, OTHERS } from './shape.ts';
import type { Slots } from './spec.ts';

/** What is known of the place where texts go. A file that is being created has no records to ask. */
export type Target = Pick<Holder, 'has' | 'textOf' | 'records' | 'isTitled' | 'codecOf'>;

const SAMPLED = 60;

/** Collects the new texts of one collection. */
export class Speller {
  /** The new texts of existing records. */
  readonly rewritten = new Map<AnyRecord, Map<string, string>>();
  readonly #collection: Collection;
  readonly #samples = new Map<Target, Map<string, string[]>>();

  constructor(collection: Collection) {
    this.#collection = collection;
  }

  change(record: AnyRecord, values: ReadonlyMap<string, unknown>): void {
    this.#spell(values, record, this.#slotsOf(record));
  }

  /** The texts of a new record. */
  create(target: Target, values: ReadonlyMap<string, unknown>): Map<string, string> {
    const texts = new Map<string, string>();
    this.#spell(values, null, this.#slots(target, null, texts));
    return texts;
  }

  #spell(values: ReadonlyMap<string, unknown>, before: AnyRecord | null, slots: Slots): void {
    const { respell } = this.#collection;
    if (respell) respell({ values, before, slots, slotsOf: (other) => this.#slotsOf(other as AnyRecord) });
    else for (const [slot, value] of values) slots.spell(slot, value);
  }

  #slotsOf(record: AnyRecord): Slots {
    const texts = this.rewritten.get(record) ?? new Map<string, string>();
    this.rewritten.set(record, texts);
    return this.#slots(this.#collection.holderOf(record) as Holder, record, texts);
  }

  #slots(target: Target, record: AnyRecord | null, texts: Map<string, string>): Slots {
    const { page, model } = this.#collection;
    const get = (slot: string): string => texts.get(slot) ?? (record ? target.textOf(record, slot) : '');
    const set = (slot: string, text: string): void => {
      if (record === null || text !== get(slot)) texts.set(slot, text);
    };
    const spell = (slot: string, value: unknown): void => {
      const field = model.fields.find(({ name }) => name === slot);
      if (target.has(slot)) {
        const codec: Codec = field ? (target.codecOf?.(field) ?? field.codec) : textCodec;
        set(
          slot,
          spellValue(codec, value, { page, previous: get(slot), samples: () => this.#samplesOf(target, slot) }),
        );
      } else if (!isEmpty(value)) {
        const label = quote(field?.label ?? slot.slice(OTHERS.length + 1));
        refuse({
          code: 'missing-column',
          message: `There is no ${label} column here, so that value has no place. Add the column to the table first.`,
          at: record,
        });
      }
    };
    return { isTitled: target.isTitled ?? false, has: (slot) => target.has(slot), get, set, spell };
  }

  #samplesOf(target: Target, slot: string): string[] {
    const known = this.#samples.get(target) ?? new Map<string, string[]>();
    this.#samples.set(target, known);
    const cached = known.get(slot);
    if (cached) return cached;
    const texts = new Set<string>();
    for (const holder of [target, ...this.#collection.holders.filter((other) => other !== target)]) {
      // One sample of each value shows the style, and reading a text again costs more than a value.
      const values = new Set<unknown>();
      for (const record of holder.has(slot) ? holder.records : []) {
        const value = isEmpty(record[slot]) ? null : record[slot];
        if (values.has(value) || (texts.size >= SAMPLED && value !== null)) continue;
        values.add(value);
        texts.add(holder.textOf(record, slot));
      }
    }
    known.set(slot, [...texts]);
    return [...texts];
  }
}
