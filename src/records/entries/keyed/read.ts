// The texts of one keyed entry.
import { decodeLine } from '../../../markdown/escape.ts';
import { findStamp } from '../../dates.ts';
import type { Model } from '../../model.ts';
import type { Page } from '../../page.ts';
import { readBody } from '../body.ts';
import type { Spot } from '../find.ts';
import { keyedFields } from './fields.ts';
import type { Part } from './parts.ts';

export function readKeyedEntry(
  page: Page,
  model: Model,
  spot: Spot,
  parts: readonly Part[],
  texts: (string | undefined)[],
): void {
  const { date = -1, time, text, title = text } = model.roles;
  for (const { field, start, end } of parts) {
    if (field !== -1) texts[field] = decodeLine(page.source.slice(spot.start + start, spot.start + end).trim());
  }
  const fields = spot.fields ?? keyedFields(page, model, spot, parts);
  for (const [field, { value }] of fields) texts[field] = value;
  if (time !== undefined && fields.has(date)) texts[time] = findStamp(texts[date] ?? '')?.time ?? undefined;
  if (spot.last < spot.body || title === undefined) return;
  const body = readBody(page, spot, [...fields.values()]);
  // A list item's text wraps. Under a heading, the body stands apart from the title, if there is one.
  const isUntitled = !texts[title] && model.roles.name === undefined;
  const continuesTitle = !fields.has(title) && (spot.shape === 'bullets' || title === text || isUntitled);
  if (continuesTitle) texts[title] = `${texts[title] ?? ''}\n${body}`.trim();
  else if (text !== undefined) texts[text] ??= body.trim();
}
