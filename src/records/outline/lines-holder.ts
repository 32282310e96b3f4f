// Records that stand on a few lines of a section, and name it in their `section` field.
import type { LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { refuse } from '../diagnostic.ts';
import type { AnyRecord, Insertion, Texts } from '../shape.ts';
import { insertBlock } from './body.ts';
import { OutlineHolder } from './holder.ts';
import { refuseUnknown } from './lookup.ts';
import { type Part, partsFor, partsOf } from './parts.ts';

export interface LineSpot extends LineRange {
  readonly part: Part;
}

export abstract class LinesHolder<Spot extends LineSpot> extends OutlineHolder<Spot> {
  /** The parts that have got their first record in this change. */
  readonly #started = new Set<Part>();

  protected abstract rewriteAt(spot: Spot, texts: Texts): Edit[];
  /** A new record next to one that it can take its style from. */
  protected abstract insertBeside(spot: Spot, insertion: Insertion): Edit;
  /** The line of a section's first record, and the line above which it goes. */
  protected abstract start(part: Part, texts: Texts): { line: string; before: number };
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
    const own = this.spots.filter((spot) => spot.part === part).at(isAbove ? 0 : -1);
    if (own) return this.insertBeside(own, { ...insertion, side: isAbove ? 'before' : 'after' });
    const { line, before } = this.start(part, texts);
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
    const { page, model } = this;
    if (near && (title === undefined || title === near.part.title)) return near.part;
    const parts = partsFor(page, model);
    if (title === undefined) {
      if (model.spec.section === undefined) return this.home();
      const titles = partsOf(page).map((part) => part.title);
      return parts[0] ?? refuseUnknown('section', model.spec.section.title ?? model.name, titles.slice(1));
    }
    const [part, other] = parts.filter((candidate) => candidate.title === title);
    const message = 'Several sections have this title. Give one of them another title, or set its text.';
    if (other) refuse({ code: 'ambiguous-section', message });
    return part ?? refuseUnknown('section', title, parts.map((candidate) => candidate.title).filter(Boolean));
  }
}
