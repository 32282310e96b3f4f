// The first line of an entry, in its parts. The date need not lead.
import { findStamp, JOINER_PATTERN, matchAt, PLAIN_DATE_PATTERN, TIME_PATTERN } from '../dates.ts';
import type { Model } from '../model.ts';
import { isKnownAgent, looksLikeName, readByline } from './author.ts';

/** Each part as written, with its offset in the line. A missing part is undefined. */
export class Head {
  id: string | undefined;
  idAt = 0;
  date: string | undefined;
  dateAt = 0;
  time: string | undefined;
  timeAt = 0;
  author: string | undefined;
  authorAt = 0;
  to: string | undefined;
  /** Where the byline starts, or the title if there is none. */
  bylineAt = 0;
  title = '';
  titleAt = 0;
  titleEnd = 0;
  /** Where more title follows a stamp in the middle, or -1. */
  tailAt = -1;
  /** `trails` covers a stamp that ends the line, or that stands in brackets. */
  stamp: 'leads' | 'trails' | 'inside' | 'none' = 'none';
  /** False if the parts cannot be swapped one by one, because markup runs from one into the next. */
  isSeparable = true;
}

export const SEPARATOR = '(?: *(?:[—–−|·•：]|:(?= |$)|--?(?= |$)))? *';
const LEADING_STAMP = new RegExp(
  `([*_\`[(]{0,3})(?:(${PLAIN_DATE_PATTERN})(?:(${JOINER_PATTERN}|[*_\`\\])]{1,3} [*_\`[(]{0,3}| [[(]| [|·] )(${TIME_PATTERN}))?|(${TIME_PATTERN}))(?![a-z\\d])(:?[*_\`\\])]{0,3})${SEPARATOR}`,
  'iy',
);
const LEADING_ID = new RegExp(
  `([*\`[]{0,3})([A-Z][A-Za-z]{0,11}(?:-[A-Z]{1,8})?-?\\d{1,8}[a-z]?)\\b(?![.-]\\w)([*\`\\]]{0,3})${SEPARATOR}`,
  'y',
);
const AFTER_STAMP = new RegExp(`[*_\`\\])）]{0,3}${SEPARATOR}`, 'y');
const BEFORE_STAMP = /(?: ?[—–−|·•:：,-]| on| at)? ?[*_`[(（]{0,3}$/;
/** `Moved the deadline to 2026-04-01` was not written on that day. */
const LEADS_TO_DATE = / (?:to|until|by|from|is|before|after|since|due(?: on)?) $/;
const SEARCHED = 300;

/** What this library writes, with the same groups. A file with nothing else never pays for compiling the grammar. */
const USUAL_STAMP =
  /(\[?)(\d{4}-\d\d-\d\d)(?:( )(\d\d:\d\d)|(?= [A-Za-z][\w-]* →))(){0}(\]?)(?: [−—] |(?<=\]|-\d\d) )(?=[A-Za-z@])/y;
const OTHER_DATE_START = /[*_`[(]{0,3}(?=\d|[a-z]{3,9}[.,]? (?:\d|[a-z]{3,9}\.? \d))/iy;
const STAND_IN = '2000-01-01';

/** The groups of `LEADING_STAMP`. A date in another spelling is matched through a stand-in, so there is one grammar. */
export function leadingStamp(text: string, start: number): (string | undefined)[] | null {
  const usual = matchAt(USUAL_STAMP, text, start);
  const opening = usual ? undefined : matchAt(OTHER_DATE_START, text, start)?.[0];
  if (opening === undefined) return usual;
  const plain = matchAt(LEADING_STAMP, text, start);
  if (plain) return plain;
  const rest = text.slice(start + opening.length, start + SEARCHED);
  const found = findStamp(rest.slice(0, 80));
  if (found?.start !== 0) return null;
  const [whole, , , ...others] = matchAt(LEADING_STAMP, opening + STAND_IN + rest.slice(found.date.length), 0) ?? [];
  return whole === undefined ? null : [whole.replace(STAND_IN, found.date), opening, found.date, ...others];
}

export function startsWithId(text: string): boolean {
  return matchAt(LEADING_ID, text, 0)?.[2]?.includes('-') ?? false;
}

export function readHead(text: string, roles: Model['roles']): Head {
  const head = new Head();
  head.titleEnd = text.length;
  const box = text.charCodeAt(2) === 93 && /^\[[ xX]\] /.test(text) && leadingStamp(text, 4) ? 4 : 0;
  let start = roles.id === undefined ? box : readId(text, box, head);
  const stamp = roles.date === undefined ? null : leadingStamp(text, start);
  let reopened = '';
  if (stamp) {
    const opening = stamp[1] as string;
    head.stamp = 'leads';
    head.date = stamp[2];
    head.dateAt = start + opening.length;
    head.time = stamp[4] ?? stamp[5];
    head.timeAt = head.dateAt + (stamp[2]?.length ?? 0) + (stamp[3]?.length ?? 0);
    // In `**2026-03-02 — title** more`, the bold belongs to the title as well.
    if (opening !== '' && (stamp[6] === '' || stamp[6] === ':') && !/[*_`\])]/.test(stamp[3] ?? '')) reopened = opening;
    start += (stamp[0] as string).length;
    if (roles.id !== undefined && head.id === undefined) start = readId(text, start, head);
  } else if (roles.date !== undefined) {
    readLaterStamp(text, start, head);
  }
  head.bylineAt = start;
  let title = reopened + text.slice(start, head.titleEnd);
  if (roles.author !== undefined) {
    const byline = readByline(title, roles.to !== undefined);
    if (byline) {
      head.author = byline.author;
      head.authorAt = start + byline.authorAt;
      head.to = byline.to;
      start += byline.end;
      title = title.slice(byline.end);
    } else if (
      head.stamp !== 'leads' &&
      head.stamp !== 'none' &&
      isBareAuthor(title.replaceAll('**', ''), text[head.dateAt - 1])
    ) {
      // `Agent — March 2, 2026`: the title is what follows the stamp.
      head.author = title.replaceAll('**', '');
      head.authorAt = text.indexOf(head.author, start);
      head.bylineAt = start = head.tailAt === -1 ? text.length : head.tailAt;
      head.titleEnd = text.length;
      head.tailAt = -1;
      title = text.slice(start);
    }
  }
  head.titleAt = start;
  head.title = head.tailAt === -1 ? title : `${title} ${text.slice(head.tailAt)}`.trim();
  if (reopened !== '') head.isSeparable = false;
  return head;
}

/** `Setup (2026-03-02)` is a title with its date. */
function isBareAuthor(label: string, beforeDate: string | undefined): boolean {
  return beforeDate === '(' ? isKnownAgent(label) : looksLikeName(label);
}

function readId(text: string, start: number, head: Head): number {
  const [whole, opening = '', id, closing] = matchAt(LEADING_ID, text, start) ?? [];
  if (whole === undefined || (opening !== '' && closing === '')) return start;
  head.id = id;
  head.idAt = start + opening.length;
  return start + whole.length;
}

function readLaterStamp(text: string, start: number, head: Head): void {
  const lastPart = Math.max(text.length - 60, start);
  const inOpening = findStamp(text.slice(start, start + SEARCHED));
  const offset = inOpening && inOpening.end < SEARCHED - 40 ? start : lastPart;
  const stamp = offset === start ? inOpening : findStamp(text.slice(offset));
  if (stamp === null) return;
  const [from, to] = [offset + stamp.start, offset + stamp.end];
  const before = BEFORE_STAMP.exec(text.slice(Math.max(from - 8, start), from))?.[0] ?? '';
  const after = matchAt(AFTER_STAMP, text, to)?.[0] ?? '';
  const isBracketed = /[[(（]/.test(before) && /[\])）]/.test(after);
  head.date = stamp.date;
  head.dateAt = from;
  head.time = stamp.time ?? undefined;
  head.timeAt = to - (stamp.time?.length ?? 0);
  const isSpokenOf = LEADS_TO_DATE.test(text.slice(Math.max(from - 12, start), from));
  head.stamp = isBracketed || (to + after.length === text.length && !isSpokenOf) ? 'trails' : 'inside';
  // A stamp that shares its brackets or its sentence with other words stays in the title.
  const standsApart =
    isBracketed || (!/[[(（\])）]/.test(before + after) && (head.stamp === 'trails' || (before + after).trim() !== ''));
  if (!standsApart || /[*_`]/.test(before) !== /[*_`]/.test(after)) {
    head.isSeparable = false;
    return;
  }
  head.titleEnd = from - before.length;
  if (to + after.length < text.length) head.tailAt = to + after.length;
}
