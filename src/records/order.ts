// Which end of a log is the new one: as the file states it, else as its dates run, else the format's default.
import { compareStamps } from './clock.ts';
import type { Model } from './model.ts';
import type { Page } from './page.ts';
import { type AnyRecord, firstLine } from './shape.ts';
import type { Order } from './spec.ts';

export interface Direction {
  readonly order: Order;
  /** False where the file neither states nor shows it, so that either end would do. */
  readonly isKnown: boolean;
}

const NEW = '(?:newest|latest|most recent|new (?:entr(?:y|ies)|rows?|lines?|items?))';
const NEWEST_FIRST = new RegExp(
  `${NEW}[^.\\n]{0,30}?\\b(?:first|top)\\b|reverse[- ]chronological|oldest[^.\\n]{0,20}?\\b(?:last|bottom)\\b|\\bprepend|最新.{0,6}(?:在上|在前|顶部|頂部|上に)|倒序|新しい順|нов\\S+ (?:\\S+ )?сверху|mais recentes? (?:primeiro|no topo)|más recientes? (?:primero|arriba)`,
  'i',
);
const OLDEST_FIRST = new RegExp(
  `${NEW}[^.\\n]{0,30}?\\b(?:last|bottom|end)\\b|oldest[^.\\n]{0,20}?\\b(?:first|top)\\b|append[^.\\n]{0,30}?\\b(?:bottom|end)\\b|最新.{0,6}(?:在下|在后|底部|下に)|古い順|нов\\S+ (?:\\S+ )?снизу`,
  'i',
);
const LINES_SEARCHED = 60;

export function directionOf(page: Page, model: Model, records: readonly AnyRecord[], from: number): Direction {
  const fallback = model.spec.order ?? 'oldest-first';
  if (model.roles.date === undefined) return { order: fallback, isKnown: false };
  const end = records[0] ? firstLine(records[0]) : page.lines.starts.length;
  const stated = statedOrder(page.slice({ first: from, last: Math.min(end, from + LINES_SEARCHED) - 1 }));
  if (stated) return { order: stated, isKnown: true };
  let [rising, falling] = [0, 0];
  forEachStep(model, records, (step) => {
    if (step < 0) rising++;
    else falling++;
  });
  if (rising === falling) return { order: fallback, isKnown: false };
  return {
    order: falling > rising ? 'newest-first' : 'oldest-first',
    isKnown: Math.max(rising, falling) > 2 * Math.min(rising, falling),
  };
}

function statedOrder(introduction: string): Order | null {
  const text = introduction.slice(0, 8000);
  const [newest, oldest] = [NEWEST_FIRST.exec(text), OLDEST_FIRST.exec(text)];
  if (newest === null || oldest === null) return newest ? 'newest-first' : oldest && 'oldest-first';
  // `Newest last, oldest first` matches both. The statement that ends sooner is the real one.
  return newest.index + newest[0].length < oldest.index + oldest[0].length ? 'newest-first' : 'oldest-first';
}

/** Negative if `a` is the earlier record, and 0 for a tie or where either is missing or has no date. */
export function compareInTime({ names }: Model, a: AnyRecord | undefined, b: AnyRecord | undefined): number {
  const { date = '', time = '' } = names;
  return compareStamps({ date: a?.[date], time: a?.[time] }, { date: b?.[date], time: b?.[time] });
}

/** Visits each dated record that differs in time from the dated one above it. A negative step rises in time. */
export function forEachStep(
  model: Model,
  records: readonly AnyRecord[],
  visit: (step: number, record: AnyRecord) => void,
): void {
  const { date = '' } = model.names;
  let above: AnyRecord | undefined;
  for (const record of records) {
    if (typeof record[date] !== 'string') continue;
    const step = compareInTime(model, above, record);
    if (step !== 0) visit(step, record);
    above = record;
  }
}
