// Instants: writing the present as a stamp, and finding how long ago a stamp was.
import { tzOffset } from '@date-fns/tz/tzOffset';
import { findStamp, readDate, ZONE_OFFSETS } from './dates.ts';

export interface Clock {
  readonly now: Date;
  /** An IANA name. The local zone if undefined. */
  readonly timeZone: string | undefined;
}

export interface DateAndTime {
  date: string;
  time: string | null;
}

const MINUTE = 60_000;
const TIME = /^(\d+):(\d+)(?::(\d+)(?:[.,](\d+))?)?( ?[ap]m)?(.*)$/is;

function offsetAt(instant: Date, timeZone: string | undefined): number {
  return timeZone === undefined ? -instant.getTimezoneOffset() : tzOffset(timeZone, instant);
}

export function isTimeZone(timeZone: string): boolean {
  return !Number.isNaN(tzOffset(timeZone, new Date(0)));
}

interface Time {
  readonly milliseconds: number;
  /** How much of `HH:MM:SS.mmm` is written. */
  readonly length: number;
  /** `PM` with the space before it, on a 12-hour clock. */
  readonly half: string | undefined;
  readonly zone: string;
}

function readTime(text: string): Time | null {
  const [, hours, minutes, seconds, fraction, half, rest = ''] = TIME.exec(text) ?? [];
  if (hours === undefined) return null;
  const hour = half === undefined ? Number(hours) : (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0);
  const milliseconds = (hour * 60 + Number(minutes)) * MINUTE + Number(seconds ?? 0) * 1000;
  // `09:00-09:40` is a range, which counts from its end. `18:00-08:00` and `09:00:00-10:00` have offsets.
  const end = readTime(/^(?:[-–]| ?(?:→|->) ?)(\d.*)/s.exec(rest)?.[1] ?? '');
  const isOffset = /^-\d\d:\d\d$/.test(rest) && (seconds !== undefined || (end?.milliseconds ?? 0) < milliseconds);
  if (end !== null && !isOffset) return end;
  return { milliseconds, length: fraction ? 12 : seconds ? 8 : 5, half, zone: rest };
}

function zoneOffset(zone: string): number | undefined {
  const [, sign, hours, minutes] = /([+-])(\d{1,2}?):?(\d{2})?$/.exec(zone.replace(/([+-]\d\d)$/, '$1:00')) ?? [];
  if (sign === undefined) return ZONE_OFFSETS[zone.trim().toUpperCase()];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes ?? 0));
}

/**
 * The present, in the manner of a time that the file already has: its seconds, its clock and its zone. A sample of
 * null gives a date alone.
 */
export function stampNow({ now, timeZone }: Clock, sample: string | null = '00:00'): DateAndTime {
  const manner = sample === null ? null : readTime(sample);
  const zone = manner?.zone ?? '';
  const offset = zoneOffset(zone) ?? offsetAt(now, timeZone);
  const iso = new Date(now.getTime() + offset * MINUTE).toISOString();
  if (manner === null) return { date: iso.slice(0, 10), time: null };
  // A name such as CST has no one offset, so it would be a guess to repeat it.
  const suffix = zoneOffset(zone) === undefined ? '' : zone;
  const time = iso.slice(11, 11 + manner.length);
  return { date: iso.slice(0, 10), time: (manner.half ? inTwelveHours(time, manner.half) : time) + suffix };
}

function inTwelveHours(time: string, like: string): string {
  const hour = Number(time.slice(0, 2));
  const letter = hour < 12 ? 'a' : 'p';
  const half = like.replace(/[ap]/, letter).replace(/[AP]/, letter.toUpperCase());
  return (hour % 12 || 12) + time.slice(2) + half;
}

/** The present as one text, in the manner of a sample such as `2026-03-02T09:15:00Z`. */
export function stampText(clock: Clock, sample: string | null | undefined): string {
  const like = findStamp(sample ?? '');
  const { date, time } = stampNow(clock, like?.time ?? undefined);
  return `${date}${like?.joiner === 'T' ? 'T' : ' '}${time}`;
}

/** Epoch milliseconds. A date with no time counts from the end of its day, so nothing seems older than it is. */
export function instantOf(date: string, time: string | null, timeZone: string | undefined): number {
  const clock = readTime(time ?? '');
  const asUtc = Date.parse(date) + (clock?.milliseconds ?? 24 * 60 * MINUTE - 1);
  const stated = zoneOffset(clock?.zone ?? '');
  if (stated !== undefined) return asUtc - stated * MINUTE;
  // The second look corrects the first near a change of daylight saving time.
  const guess = asUtc - offsetAt(new Date(asUtc), timeZone) * MINUTE;
  return asUtc - offsetAt(new Date(guess), timeZone) * MINUTE;
}

/** The instant of a stamp written as one text, or null if it names none. */
export function instantIn(text: string, timeZone: string | undefined): number | null {
  const stamp = findStamp(text);
  const date = stamp && readDate(stamp.date).date;
  return stamp && date ? instantOf(date, stamp.time, timeZone) : null;
}

interface Stamped {
  readonly date?: unknown;
  readonly time?: unknown;
}

const PLAIN_TIME = /^\d\d:\d\d$/;

/** Negative if `a` is earlier, and 0 for a tie or where the two cannot be compared. */
export function compareStamps(a: Stamped, b: Stamped): number {
  if (typeof a.date !== 'string' || typeof b.date !== 'string') return 0;
  const byDate = a.date < b.date ? -1 : a.date > b.date ? 1 : 0;
  if (typeof a.time !== 'string' || typeof b.time !== 'string' || a.time === b.time) return byDate;
  if (PLAIN_TIME.test(a.time) && PLAIN_TIME.test(b.time)) return byDate || (a.time < b.time ? -1 : 1);
  return Math.sign(instantOf(a.date, a.time, 'UTC') - instantOf(b.date, b.time, 'UTC'));
}
