// The `sections` shape: a record for each heading. Fields other than title, depth and text are its field lines.
import type { Position } from 'unist';
import type { Heading } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { encodeLine, headingLine, opensBlock } from '../../markdown/escape.ts';
import { lineEnd, lineStart, linesPosition, spanPosition } from '../../markdown/lines.ts';
import { refuse } from '../diagnostic.ts';
import { type FieldLine, isRow } from '../field-lines.ts';
import { lazy } from '../lazy.ts';
import type { Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';
import type { AnyRecord, Holder, Insertion, Texts } from '../shape.ts';
import { insertBlock, isTight, printSection, type Room, readBody, rewriteBody } from './body.ts';
import { sectionParts } from './footer.ts';
import { OutlineHolder } from './holder.ts';
import { type Labelled, printLabelled, readLabelled, rewriteLabelled } from './labelled.ts';
import { endOfText, type Part, startOfText, subtreeEnd, titleStart } from './parts.ts';

const OWN_SLOTS = ['title', 'depth', 'text'];

export function readSections(page: Page, model: Model): Holder[] {
  const { section } = model.spec;
  reportUnclosed(page);
  const isRecord = ({ heading, body, title }: Part): boolean =>
    section ? heading !== null && section.match(foldBareLabel(title)) !== null : heading !== null || body !== null;
  return [new SectionsHolder(page, model).read(sectionParts(page).filter(isRecord))];
}

/** An open fence or comment takes in the rest of the file, with its headings, fields and items. */
function reportUnclosed(page: Page): void {
  const block = page.blocks.at(-1);
  if (block?.type !== 'code' && block?.type !== 'html') return;
  const opening = /^ {0,3}(`{3,}|~{3,}|<!--)/.exec(page.text(block.first))?.[1];
  if (opening === undefined) return;
  const closing = opening === '<!--' ? '-->' : opening;
  const end = page.text(block.last).trim();
  if (opening === '<!--' ? end.includes(closing) : block.last > block.first && end.startsWith(closing)) return;
  const message = `The ${opening} on this line is never closed, so nothing below it is read. Close it with ${closing}.`;
  page.report(block.first, { code: 'unclosed-block', severity: 'warning', message });
}

class SectionsHolder extends OutlineHolder<Part> {
  readonly #labelled = new Map<Part, Labelled>();
  readonly #order = lazy(() => new Map(sectionParts(this.page).map((part, index) => [part, index])));
  /** The parts whose gap above has gone with a removed section. */
  readonly #takenGaps = new Set<Part>();
  /** The lines above which this change has put a section. */
  readonly #filled = new Set<number>();

  protected textAt(part: Part, slot: string): string | undefined {
    if (slot === 'title') return part.title;
    if (slot === 'depth') return String(part.depth);
    return slot === 'text' ? readBody(this.page, part.body) : this.#linesOf(part).get(slot)?.value;
  }

  override positionOf(record: AnyRecord, slot: string): Position {
    const { lines } = this.page;
    const part = this.spotOf(record);
    const line = OWN_SLOTS.includes(slot) ? undefined : this.#linesOf(part).get(slot);
    if (line) return spanPosition(lines, line.start, line.end);
    const range = slot === 'text' ? (part.body ?? part.heading) : part.heading;
    return range ? linesPosition(lines, range.first, range.last) : record.position;
  }

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const { page, model } = this;
    const part = this.spotOf(record);
    const text = texts.get('text');
    const edits = rewriteLabelled(page, model, this.#linesOf(part), labelledIn(texts), (missing) =>
      insertBlock(page, startOfText(part), printLabelled(model, missing, this.#frame())),
    );
    if (text !== undefined) edits.push(rewriteBody(page, part, part.body, text, this.#roomAfter(part)));
    if (texts.has('title') || texts.has('depth')) {
      const depth = checkedDepth(texts.get('depth') ?? part.depth);
      edits.push(this.#rewriteHeading(part.heading ?? refuseUntitled(), depth, texts.get('title') ?? part.title));
    }
    return edits;
  }

  insert({ texts, verbatim, beside, side }: Insertion): Edit {
    const near = beside ? this.spotOf(beside) : undefined;
    const lines = verbatim?.lines ?? this.#print(texts, near);
    const { page } = this;
    const before = this.#lineBeside(near, side, Number(texts.get('depth')));
    const isStacked = this.#filled.has(before);
    this.#filled.add(before);
    // Above text, the section that went here first has left a gap under itself.
    if (isStacked && !page.isBlankLine(before)) return insertLines(page.lines, before, [...lines, '']);
    const edit = insertBlock(page, before, lines);
    // In an empty file, only the sections of this change stand above.
    return isStacked && page.blocks.length === 0 ? { ...edit, text: `\n${edit.text}` } : edit;
  }

  /** Takes the gap above the section with it, or at the top of the file the gap below. */
  remove(record: AnyRecord): Edit {
    const parts = sectionParts(this.page);
    const part = this.spotOf(record);
    const index = this.#order().get(part) ?? 0;
    const [above, below] = [parts[index - 1], parts[index + 1]];
    const first = above ? above.last + 1 : part.first;
    if (first > 0 && above && !this.#takenGaps.has(part)) {
      this.#takenGaps.add(part);
      // The rule that closes a section outlasts its last subsection.
      const keepsRule = below !== undefined && below.depth < part.depth && endOfText(above) > above.last;
      return removeLines(this.page.lines, { first, last: keepsRule ? endOfText(part) - 1 : part.last });
    }
    if (below === undefined || this.#takenGaps.has(below)) return removeLines(this.page.lines, part);
    this.#takenGaps.add(below);
    return removeLines(this.page.lines, { first: part.first, last: below.first - 1 });
  }

  #lineBeside(near: Part | undefined, side: Insertion['side'], depth: number): number {
    const parts = sectionParts(this.page);
    if (near === undefined) return (parts.at(-1) as Part).last + 1;
    const index = this.#order().get(near) ?? 0;
    if (side === 'before') return (parts[index - 1]?.last ?? near.first - 1) + 1;
    // A subsection goes above the rule that closes its section.
    if (!this.model.spec.section && depth > (parts[index + 1]?.depth ?? 6)) return endOfText(near);
    // Subsections that are no records stay with their section.
    const last = this.model.spec.section ? parts[subtreeEnd(parts, index) - 1] : near;
    return (last as Part).last + 1;
  }

  #roomAfter(part: Part | undefined): Room {
    return { endsFile: part === undefined || part === sectionParts(this.page).at(-1) };
  }

  #print(texts: Texts, near: Part | undefined): string[] {
    const title = texts.get('title') ?? '';
    const given = texts.get('depth') || ((this.model.spec.section && near?.depth) ?? 2);
    const depth = title === '' && given === '0' ? 0 : checkedDepth(given);
    const fields = printLabelled(this.model, labelledIn(texts), this.#frame());
    const tight = isTight(this.page);
    const lines = printSection(depth, title, texts.get('text') ?? '', tight, this.#roomAfter(near));
    if (fields.length === 0) return lines;
    return lines.length === 1 && tight ? [...lines, ...fields] : [...lines, '', ...fields];
  }

  #rewriteHeading(heading: Heading, depth: number, title: string): Edit {
    const { lines } = this.page;
    const { first, last, textStart, textEnd } = heading;
    if (depth === heading.depth && textStart < textEnd && title !== '' && !title.endsWith('#'))
      return {
        start: titleStart(this.page, heading),
        end: textEnd,
        text: encodeLine(title, last > first && opensBlock(title)),
      };
    return { start: lineStart(lines, first), end: lineEnd(lines, last), text: headingLine(depth, encodeLine(title)) };
  }

  #linesOf(part: Part): Labelled {
    const lines = this.#labelled.get(part) ?? readLabelled(this.page, this.model, part);
    this.#labelled.set(part, lines);
    return lines;
  }

  /** How other sections write their fields. A row needs a table, so it is no model. */
  #frame(): FieldLine['frame'] {
    for (const lines of this.#labelled.values()) {
      for (const line of lines.values()) if (!isRow(line)) return line.frame;
    }
    return ['- **', ':** ', ''];
  }
}

function labelledIn(texts: Texts): Texts {
  return new Map([...texts].filter(([slot]) => !OWN_SLOTS.includes(slot)));
}

function checkedDepth(given: string | number): number {
  if (/^[1-6]$/.test(String(given))) return Number(given);
  return given === 0
    ? refuseUntitled()
    : refuse({ code: 'invalid-value', message: `A heading cannot have the depth ${given}. Give a depth from 1 to 6.` });
}

function refuseUntitled(): never {
  const message = 'The text above the first heading has no title or depth. Remove it, and add a section with its text.';
  return refuse({ code: 'invalid-value', message });
}
