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

export function groupOf(page: Page, model: Model, heading: Heading | undefined): Group | undefined {
  // A file's title says nothing of single records.
  if (heading === undefined || heading.depth === 1) return undefined;
  const title = page.headingText(heading).slice(0, 80);
  const stamp = findStamp(title);
  const { date } = model.roles;
  if (stamp && stamp.start <= 1 && date !== undefined) return { field: date, text: stamp.date, namesRecords: false };
  const text = title.replace(NOUN, '').replace(/ ?\(\d+\)$/, '');
  const field = /\p{L}/u.test(text) ? choiceField(model, text) : -1;
  return field === -1 ? undefined : { field, text, namesRecords: NOUN.test(title) };
}
