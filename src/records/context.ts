import * as z from 'zod/mini';
import type { Clock } from './clock.ts';
import { listed, quote, refuse } from './diagnostic.ts';
import { sameName } from './names.ts';
import type { Settings } from './settings.ts';
import { agentName, argument, timeZoneName } from './validate.ts';

/** The present. It defaults to the clock and the local zone. */
export interface TimeOptions {
  now?: Date | string | number;
  /** An IANA name, such as `America/Los_Angeles`. */
  timeZone?: string;
}

/** Who makes an edit, as far as it is known. */
export interface EditOptions extends TimeOptions {
  actor?: string | null;
  /** The person whose word the actor carries out. Operations write it into the file. */
  onBehalfOf?: string;
  /** The text of a log's archive. Entries that it holds may leave the log. */
  archive?: string;
  /** The two texts are several edits apart, as two commits are. Steps in between count if the log records them. */
  span?: boolean;
}

/** The last argument of every operation. */
export interface Context extends Omit<EditOptions, 'archive' | 'span'> {
  actor: string;
  /** Values that the record must still have, so that a decision made on an old view is refused. */
  expect?: Readonly<Record<string, unknown>>;
}

/** A context with its defaults filled in, as rules see it. */
export interface Situation extends Clock {
  readonly actor: string | null;
  readonly onBehalfOf: string | null;
  /** Whether the actor is a person, or acts on behalf of one. */
  readonly isPerson: boolean;
  /** Whether the actor may act on anyone's record, as a person or the coordinator. */
  readonly overrides: boolean;
  readonly archive: string | null;
  readonly span: boolean;
  readonly expect: Readonly<Record<string, unknown>>;
}

const contextSchema = z.object({
  actor: z.nullish(agentName),
  onBehalfOf: z.nullish(agentName),
  now: z.nullish(z.pipe(z.union([z.date(), z.string(), z.number()]), z.coerce.date())),
  timeZone: z.optional(timeZoneName),
  archive: z.optional(z.string()),
  span: z.optional(z.boolean()),
  expect: z.optional(z.record(z.string(), z.unknown())),
});

export function isPerson(name: string | null, { people }: Settings): boolean {
  return people.some((person) => sameName(person, name));
}

export function situationOf(context: unknown, settings: Settings): Situation {
  const {
    actor = null,
    onBehalfOf = null,
    now,
    timeZone = settings.timeZone ?? undefined,
    archive = null,
    span = false,
    expect = {},
  } = argument(contextSchema, context ?? {}, 'context');
  if (onBehalfOf !== null && !isPerson(onBehalfOf, settings)) {
    const message = `${quote(onBehalfOf)} is not a configured person. Give onBehalfOf one of: ${listed(settings.people)}.`;
    refuse({ code: 'invalid-argument', message });
  }
  const person = onBehalfOf !== null || isPerson(actor, settings);
  const overrides = person || sameName(actor, settings.coordinator);
  return { actor, onBehalfOf, now: now ?? new Date(), timeZone, archive, span, expect, isPerson: person, overrides };
}

/** What an operation writes to record whose word it carries out. */
export function behalfMark({ onBehalfOf }: Situation): string {
  return onBehalfOf === null ? '' : ` (on behalf of ${onBehalfOf})`;
}

/** The person named by such a mark in a text. */
export function behalfIn(text: string, settings: Settings): string | null {
  const name = /\(on behalf of ([^()\n]{1,80})\)/i.exec(text)?.[1] ?? null;
  return isPerson(name, settings) ? name : null;
}
