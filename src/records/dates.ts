// Dates and times as people write them. Nothing here shifts a date: clock.ts deals with instants.
import { isExists } from 'date-fns/isExists';
import { memoize } from '../markdown/memo.ts';
import { type Finding, quote } from './diagnostic.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(?:${MONTHS.join('|')})[abceghilmorstuvy]{0,6}\\.?`;
const WEEKDAY = '(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day|s|rs)?';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?';
const THROUGH = ' ?(?:[-–—~→/]|\\.\\.\\.?|->|to|through) ?';
const NUMERIC = '\\d{4}[-/.‐‑–]\\d{1,2}[-/.‐‑–]\\d{1,2}';

const ONE_DATE = [
  NUMERIC,
  '\\d{4} ?[年년] ?\\d{1,2} ?[月월] ?\\d{1,2} ?[日일]',
  '\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{4}',
  '\\d{1,2}/\\d{1,2}/\\d{2}',
  `(?:${WEEKDAY},? )?(?:${MONTH} ${DAY},? |${DAY}\\.?[ -]${MONTH},?[ -])\\d{4}`,
  `${WEEKDAY},? ${NUMERIC}`,
].join('|');

const RANGE_END = `${THROUGH}(?:${ONE_DATE}|\\d{2}-\\d{2})|(?:[-–~/]|\\.\\.| to )\\d{1,2}(?![:\\d])`;
const NAMED_RANGE = `(?:${MONTH} ${DAY}${THROUGH}(?:${MONTH} )?${DAY}|${DAY}(?: ${MONTH})?${THROUGH}${DAY} ${MONTH}),? \\d{4}`;

/** Matches the usual date, unless it may start a range. It is far quicker to compile and run than the full grammar. */
export const PLAIN_DATE_PATTERN = `\\d{4}-\\d\\d-\\d\\d(?!\\d|${THROUGH}(?:\\d|[a-z]{3,9}[.,]? \\d))`;

/** Minutes east of UTC, for the zone names that mean one thing. */
export const ZONE_OFFSETS: Readonly<Record<string, number>> = {
  ...{ Z: 0, UTC: 0, GMT: 0, CET: 60, CEST: 120, EET: 120, EEST: 180, MSK: 180, BRT: -180 },
  ...{ EST: -300, EDT: -240, CDT: -300, MST: -420, MDT: -360, PST: -480, PDT: -420 },
  ...{ WIB: 420, ICT: 420, SGT: 480, HKT: 480, JST: 540, KST: 540, AEST: 600, AEDT: 660, NZST: 720, NZDT: 780 },
};

const CLOCK = '\\d{1,2}:\\d{2}(?::\\d{2}(?:[.,]\\d{1,9})?)?(?: ?[ap]m\\b)?';
const ZONE_NAME = [...Object.keys(ZONE_OFFSETS), 'CST', 'IST', 'BST', 'ET', 'PT', 'CT', 'MT'].join('|');
const ZONE = ` ?(?:UTC|GMT)?[+-]\\d{2}:?\\d{2}\\b| ?(?:UTC|GMT)[+-]\\d{1,2}(?::\\d{2})?\\b|\\+\\d{2}\\b| ?(?:${ZONE_NAME})\\b`;

/** Matches a time or a range of times, with its zone, ignoring case. */
export const TIME_PATTERN = `${CLOCK}(?:(?:[-–]| ?(?:→|->) ?)${CLOCK})?(?:${ZONE})?`;

/** Matches what may stand between a date and its time. */
export const JOINER_PATTERN = `(?: \\(?${WEEKDAY}\\)?)?(?:[T_]|,? {1,2}(?:at |@ )?)`;

export interface DateReading {
  /** YYYY-MM-DD, or null if the text names no single day. */
  readonly date: string | null;
  readonly fault: Finding | null;
}

const IS_ONE_DATE = new RegExp(`^(?:${ONE_DATE})$`, 'i');
const MONTH_NAME = new RegExp(MONTH, 'i');

function invalid(code: string, message: string): DateReading {
  return { date: null, fault: { code, message } };
}

/** Reads the date of a stamp. */
export const readDate: (text: string) => DateReading = memoize((text) => {
  if (!/^\d{4}-\d\d-\d\d$/.test(text) && !IS_ONE_DATE.test(text)) {
    return invalid('date-range', `${quote(text)} is a range of dates. Write one date per item, as YYYY-MM-DD.`);
  }
  const [first = 0, second = 0, third = 0] = text.match(/\d+/g)?.map(Number) ?? [];
  const named = MONTHS.indexOf(MONTH_NAME.exec(text)?.[0].slice(0, 3).toLowerCase() ?? '') + 1;
  let [year, month, day] = [first, second, third];
  if (named > 0) [year, month, day] = [second, named, first];
  else if (first < 100) {
    // Only day-first countries write dates with points.
    const isDayFirst = first > 12 || text.includes('.');
    if (third < 100 || (!isDayFirst && second <= 12 && first !== second)) {
      return invalid('invalid-date', `${quote(text)} can be read as more than one day. Write it as YYYY-MM-DD.`);
    }
    [year, month, day] = isDayFirst && second <= 12 ? [third, second, first] : [third, first, second];
  }
  if (!isExists(year, month - 1, day)) {
    return invalid('invalid-date', `There is no such day as ${quote(text)}. Write the right date as YYYY-MM-DD.`);
  }
  const date = [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
  if (date === text) return { date, fault: null };
  const message = `The date ${quote(text)} is not in the form YYYY-MM-DD. Write ${date}.`;
  return { date, fault: { code: 'date-format', severity: 'warning', message } };
});

/** A date and time found in a longer text. */
export interface Stamp {
  readonly start: number;
  readonly end: number;
  readonly date: string;
  readonly joiner: string;
  readonly time: string | null;
}

const USUAL_STAMP = /^2\d{3}-\d\d-\d\d(?: \d\d:\d\d|T\d\d:\d\d:\d\dZ)?$/;
const MAY_HOLD_DATE = /(?:19|2\d)\d\d|\d\/\d\d?\/\d\d/;
const PLAIN_DATE = new RegExp(`(?<![\\w/.-]|${WEEKDAY},? )${PLAIN_DATE_PATTERN}`, 'iy');
const ANY_DATE = new RegExp(`(?<![\\w/.-])(?:(?:${ONE_DATE})(?:${RANGE_END})?|${NAMED_RANGE})(?!\\d)`, 'i');
const TIME_AFTER_DATE = new RegExp(`(${JOINER_PATTERN})(${TIME_PATTERN})`, 'iy');

/** Tries a sticky pattern at one offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

export function findStamp(text: string): Stamp | null {
  if (USUAL_STAMP.test(text)) {
    return {
      start: 0,
      end: text.length,
      date: text.slice(0, 10),
      joiner: text.slice(10, 11),
      time: text.slice(11) || null,
    };
  }
  const year = text.search(MAY_HOLD_DATE);
  const match = year === -1 ? null : (matchAt(PLAIN_DATE, text, year) ?? ANY_DATE.exec(text));
  if (match === null) return null;
  const [date] = match;
  const [rest = '', joiner = '', time = null] = matchAt(TIME_AFTER_DATE, text, match.index + date.length) ?? [];
  return { start: match.index, end: match.index + date.length + rest.length, date, joiner, time };
}

/** Reads the date in a cell or field, which may have a time or a note beside it. */
export function readDateIn(text: string): DateReading {
  const stamp = findStamp(text.replace(/^_+|_$/g, ''));
  if (stamp !== null) return readDate(stamp.date);
  return invalid('invalid-date', `${quote(text)} is not a date. Write it as YYYY-MM-DD.`);
}
