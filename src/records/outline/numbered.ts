// Sections such as `### Stage 2 — Build`, as `number`, `name` and the field lines under them.
import type { Position } from 'unist';
import type { Heading, LineRange } from '../../markdown/blocks.ts';
import { type Edit, removeLines } from '../../markdown/edits.ts';
import { encodeLine, headingLine } from '../../markdown/escape.ts';
import { lineEnd, lineStart, linesPosition, spanPosition } from '../../markdown/lines.ts';
import { isRow } from '../field-lines.ts';
import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { AnyRecord, Holder, Insertion, Texts } from '../shape.ts';
import { insertBlock } from './body.ts';
import { OutlineHolder } from './holder.ts';
import { type Labelled, printLabelled, readLabelled, rewriteLabelled } from './labelled.ts';
import { type Part, partsFor, partsOf, subtreeEnd } from './parts.ts';

interface Numbered extends LineRange {
  readonly heading: Heading;
  /** The title in its parts. Joined in this order, they give it back. */
  readonly title: readonly [lead: string, number: string, between: string, name: string, trail: string];
  readonly lines: Labelled;
}

const FRAME = ['- ', ': ', ''] as const;

/** `words` may each lead a title, and a new file gets the first at this depth. */
export function readNumbered(words: readonly string[], depth: number): (page: Page, model: Model) => Holder[] {
  const pattern = `^(\\W{0,8}(?:${words.join('|')})\\s{0,3})(\\d{1,6}(?:\\.\\d{1,3}|[a-z]\\b)?)(\\*{0,2}\\s{0,3}(?:[—–−:.)-](?:\\s|$))?\\s{0,3})(.*)$`;
  return (page, model) => {
    const titled = new RegExp(pattern, 'is');
    const parts = partsOf(page);
    const spots: Numbered[] = [];
    for (let index = 0; index < parts.length; index++) {
      const { heading, title, first } = parts[index] as Part;
      const [, lead, number = '', between = '', rest = ''] = titled.exec(title) ?? [];
      if (heading === null || lead === undefined || heading.depth === 1) continue;
      const end = subtreeEnd(parts, index);
      while (index + 1 < end && !titled.test(parts[index + 1]?.title ?? '')) index++;
      const range = { first, last: parts[index]?.body?.last ?? parts[index]?.last ?? first };
      const trail = lead.includes('**') && !between.includes('**') && rest.endsWith('**') ? '**' : '';
      const name = rest.slice(0, rest.length - trail.length);
      spots.push({
        ...range,
        heading,
        title: [lead, number, between, name, trail],
        lines: readLabelled(page, model, range),
      });
    }
    return [new NumberedHolder(page, model, `${words[0]} `, depth).read(spots)];
  };
}

function labelledIn(texts: Texts): Texts {
  return new Map([...texts].filter(([slot]) => slot !== 'number' && slot !== 'name'));
}

function printTitle([lead, number, between, name, trail]: Numbered['title'], texts: Texts): string {
  const text = texts.get('name') ?? name;
  return encodeLine(lead + (texts.get('number') ?? number) + (text && (between || ' — ') + text) + trail);
}

class NumberedHolder extends OutlineHolder<Numbered> {
  readonly #lead: string;
  readonly #depth: number;

  constructor(page: Page, model: Model, lead: string, depth: number) {
    super(page, model);
    this.#lead = lead;
    this.#depth = depth;
  }

  protected textAt({ title, lines }: Numbered, slot: string): string | undefined {
    if (slot === 'number') return title[1];
    return slot === 'name' ? title[3] : lines.get(slot)?.value;
  }

  override positionOf(record: AnyRecord, slot: string): Position {
    const { heading, lines } = this.spotOf(record);
    const line = lines.get(slot);
    if (line) return spanPosition(this.page.lines, line.start, line.end);
    return linesPosition(this.page.lines, heading.first, heading.last);
  }

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const { page, model } = this;
    const { heading, title, lines } = this.spotOf(record);
    const edits = rewriteLabelled(page, model, lines, labelledIn(texts), (missing) =>
      insertBlock(page, heading.last + 1, printLabelled(model, missing, FRAME)),
    );
    if (!texts.has('number') && !texts.has('name')) return edits;
    const text = printTitle(title, texts);
    // A final `#` would read as the heading's closing mark.
    if (!text.endsWith('#')) return [...edits, { start: heading.textStart, end: heading.textEnd, text }];
    const [start, end] = [lineStart(page.lines, heading.first), lineEnd(page.lines, heading.last)];
    return [...edits, { start, end, text: headingLine(heading.depth, text) }];
  }

  insert({ texts, verbatim, beside, side }: Insertion): Edit {
    const { page, model } = this;
    const near = beside ? this.spotOf(beside) : undefined;
    const title = printTitle(near?.title ?? [this.#lead, '', '', '', ''], texts);
    const [like] = near?.lines.values() ?? [];
    const fields = printLabelled(model, labelledIn(texts), like && !isRow(like) ? like.frame : FRAME);
    const lines = verbatim?.lines ?? [headingLine(near?.heading.depth ?? this.#depth, title), ...fields];
    if (near) return insertBlock(page, side === 'before' ? near.first : near.last + 1, lines);
    const home = partsFor(page, model)[0] ?? (partsOf(page).at(-1) as Part);
    return insertBlock(page, (model.spec.section ? home : (partsOf(page).at(-1) as Part)).last + 1, lines);
  }

  remove(record: AnyRecord): Edit {
    const { first, last } = this.spotOf(record);
    return removeLines(this.page.lines, {
      first: first > 0 && this.page.isBlankLine(first - 1) ? first - 1 : first,
      last,
    });
  }
}
