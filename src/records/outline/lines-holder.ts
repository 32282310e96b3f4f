// Records that stand on a few lines of a section, and name it in their `section` field.
import type { LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { refuse } from '../diagnostic.ts';
import { addTo } from '../groups.ts';
import { lazy } from '../lazy.ts';
import type { AnyRecord, Insertion, Texts } from '../shape.ts';
import { insertBlock } from './body.ts';
import { aboveFooter } from './footer.ts';
import { OutlineHolder } from './holder.ts';
import { refuseUnknown } from './lookup.ts';
import { endOfText, type Part, partsFor } from './parts.ts';

export interface LineSpot extends LineRange {
  readonly part: Part;
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export abstract class LinesHolder<Spot extends LineSpot> extends OutlineHolder<Spot> {
  /** The parts that have got their first record in this change. */
  readonly #started = new Set<Part>();
  readonly #byPart = lazy(() => groupBy(this.spots, ({ part }) => part));
  readonly #byTitle = lazy(() => groupBy(partsFor(this.page, this.model), ({ title }) => title));

  protected abstract rewriteAt(spot: Spot, texts: Texts): Edit[];
  /** A new record next to one that it can take its style from. */
  protected abstract insertBeside(spot: Spot, insertion: Insertion): Edit;
  /** The line of a section's first record. */
  protected abstract printFirst(texts: Texts): string;
  /** Where the first record of a file goes. */
  protected abstract home(): Part;

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const message = 'A record cannot change its section where it stands. Remove it, and add it to the other section.';
    if (texts.has('section')) refuse({ code: 'invalid-value', message, at: record });
    return this.rewriteAt(this.spotOf(record), texts);
  }

  /** The section that a new record names comes before its place in the list. */
  insert(insertion: Insertion): Edit {
    const { texts, beside } = insertion;
    const near = beside ? this.spotOf(beside) : undefined;
    const part = this.#partFor(texts.get('section') || undefined, near);
    if (near?.part === part) return this.insertBeside(near, insertion);
    const isAbove = near !== undefined && near.first < part.first && insertion.side === 'after';
    const own = this.#byPart()
      .get(part)
      ?.at(isAbove ? 0 : -1);
    if (own) return this.insertBeside(own, { ...insertion, side: isAbove ? 'before' : 'after' });
    const line = this.printFirst(texts);
    // After the text, so that a role card's first sentence stays first.
    const before = endOfText(aboveFooter(this.page, part));
    if (this.#started.has(part)) return insertLines(this.page.lines, before, [line]);
    this.#started.add(part);
    return insertBlock(this.page, before, [line]);
  }

  remove(record: AnyRecord): Edit {
    const { page } = this;
    const { first, last } = this.spotOf(record);
    const standsAlone = page.isBlankLine(first - 1) && page.isBlankLine(last + 1);
    return removeLines(page.lines, { first: standsAlone ? Math.max(first - 1, 0) : first, last });
  }

  #partFor(title: string | undefined, near: Spot | undefined): Part {
    const { section } = this.model.spec;
    if (near && (title === undefined || title === near.part.title)) return near.part;
    if (title === undefined && section === undefined) return this.home();
    const titles = this.#byTitle();
    const [part, other] = (title === undefined ? titles.values().next().value : titles.get(title)) ?? [];
    const message = 'Several sections have this title. Give one of them another title, or set its text.';
    if (other) refuse({ code: 'ambiguous-section', message });
    return (
      part ?? refuseUnknown('section', title ?? section?.title ?? this.model.name, [...titles.keys()].filter(Boolean))
    );
  }
}
