// What a heading such as `Open bugs`, `Critical` or a day's date says of the records under it.
import type { Heading } from '../markdown/blocks.ts';
import { findStamp } from './dates.ts';
import { choiceField } from './entries/keyed/parts.ts';
import type { Model } from './model.ts';
import type { Page } from './page.ts';

export interface Group {
  /** Its index in `model.fields`. */
  readonly field: number;
  readonly text: string;
  /** Whether the heading also says that what follows are records, as `Open questions` does. */
  readonly namesRecords: boolean;
}

const NOUN = / (?:bugs|issues|findings|questions|decisions|requests|items|priority|severity)\b.*$/i;
const REST = / (?:alternatives|approaches|ideas|options|proposals)\b.*$|(?<=^(?:awaiting|waiting)) .*$| ?\(\d+\)$/i;

export function groupOf(page: Page, model: Model, heading: Heading | undefined): Group | undefined {
  // A file's title says nothing of single records.
  if (heading === undefined || heading.depth === 1) return undefined;
  const title = page.headingText(heading).slice(0, 80);
  const stamp = findStamp(title);
  const { date } = model.roles;
  if (stamp && stamp.start <= 1 && date !== undefined) return { field: date, text: stamp.date, namesRecords: false };
  const text = title.replace(NOUN, '').replace(REST, '');
  const field = /\p{L}/u.test(text) ? choiceField(model, text) : -1;
  return field === -1 ? undefined : { field, text, namesRecords: NOUN.test(title) };
}

/** The last line of a section whose heading gives this value, and which holds at most a word such as `None yet`. */
export function endOfGroup(page: Page, model: Model, name: string, value: unknown): number | undefined {
  for (const [index, block] of page.blocks.entries()) {
    const group = block.type === 'heading' ? groupOf(page, model, block) : undefined;
    const field = model.fields[group?.field ?? -1];
    if (!group || field?.name !== name || field.codec.read(group.text, { page, faults: [] }) !== value) continue;
    const last = index + Number(page.blocks[index + 1]?.type === 'paragraph');
    const { type = 'heading' } = page.blocks[last + 1] ?? {};
    if (type === 'heading' || type === 'thematicBreak') return page.blocks[last]?.last;
  }
  return undefined;
}
