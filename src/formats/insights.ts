import * as z from 'zod/mini';
import { compareStamps } from '../records/clock.ts';
import { nameCodec, namesCodec } from '../records/codec.ts';
import { behalfMark } from '../records/context.ts';
import { defineFormat } from '../records/define-format.ts';
import type { Located } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import type { Check, Rule } from '../records/rules.ts';
import { agentName, argument, filledText } from '../records/validate.ts';
import { list } from '../records/vocabulary.ts';
import { isEveryone, namesAgent } from './agents.ts';
import { LABELS } from './labels.ts';
import { ENTRY_COLUMNS, entryShape, type RotateOptions, redactEntry, rotateEntries } from './log-entries.ts';
import { ownName } from './record-rules.ts';

const { date, time, text, fields } = entryShape;
const insightSchema = z.object({ date, time, from: z.nullable(z.string()), to: z.array(z.string()), text, fields });

export interface Insight extends z.output<typeof insightSchema>, Located {}
export type InsightsDocument = DocumentOf<'insights', { entries: typeof insightSchema }, unknown>;

export interface NewInsight {
  /** One agent, several, or `all`. */
  to: string | readonly string[];
  text: string;
}

export interface InboxOptions {
  /** How many of the newest entries are included whoever they are for. 12 unless set. */
  latest?: number;
  /** Leaves out entries dated before this day, given as YYYY-MM-DD. */
  since?: string;
}

const newInsightSchema = z.object({ to: z.array(agentName).check(z.minLength(1)), text: filledText });
const inboxSchema = z.object({
  latest: z._default(z.int().check(z.nonnegative()), 12),
  since: z.optional(z.iso.date()),
});

const addressed: Check<InsightsDocument> = function* ({ doc }) {
  const message = 'This entry is for nobody. Address it as "author → reader: text", or to all.';
  for (const at of doc.entries) if (at.to.length === 0) yield { code: 'missing-addressee', message, at, field: 'to' };
};

const signedByAuthor: Rule<InsightsDocument> = function* ({ changes, context }) {
  for (const change of changes) if (change.type === 'add') yield* ownName(change.after, context);
};

/** What agents tell each other: addressed, append-only entries, such as INSIGHTS.md. */
export const InsightsFile = /* @__PURE__ */ defineFormat({
  kind: 'insights',
  title: 'Insights',
  records: {
    entries: {
      shape: ['bullets', 'headings', 'table'],
      schema: insightSchema,
      columns: {
        ...ENTRY_COLUMNS,
        from: LABELS.from,
        to: LABELS.to,
        text: [...list('Insight, Lesson, Learning'), ...ENTRY_COLUMNS.text],
      },
      codecs: { from: nameCodec, to: namesCodec },
      roles: { author: 'from' },
      section: {
        match: (heading) => (/^(?:insights?|lessons|learnings|entries|log)$/.test(heading) ? 'certain' : null),
      },
      appendOnly: true,
    },
  },
  nothingFound: {
    code: 'no-entries',
    message:
      'No insights were found: no dated list items, headings or table rows. Add an "## Insights" heading, with entries such as "- 2026-03-02 seo → blog: text" under it.',
  },
  rules: [signedByAuthor],
  checks: [addressed],
  operations: {
    /** Adds an entry from the actor at the file's new end. */
    add(file, insight: NewInsight) {
      const { to, text } = argument(newInsightSchema, { ...insight, to: [insight?.to].flat() }, 'insight');
      const { date, time } = file.stamp('entries');
      const isTimed = file.doc.entries.some((entry) => entry.time !== null);
      file.add('entries', {
        date,
        time: isTimed ? time : null,
        from: file.actor,
        to,
        text: text + behalfMark(file.context),
      });
    },
    /** Moves all but the newest entries to an archive. Write the result's `archive` first, then its `text`. */
    rotate(file, archive: string, options: RotateOptions) {
      return rotateEntries(file, file.doc.entries, archive, options);
    },
    /** Replaces the text of `entries[index]` with a mark. Only a person may. */
    redact(file, index: number) {
      redactEntry(file, file.doc.entries, index);
    },
  },
  queries: {
    /** The entries for this agent or for all, and the latest few whoever they are for: each once, in file order. */
    inbox({ doc, orderOf }, agent: string, options: InboxOptions = {}): Insight[] {
      const { latest, since = '' } = argument(inboxSchema, options, 'options');
      const entries = doc.entries.filter((entry) => entry.date === null || entry.date >= since);
      const fromNewEnd = orderOf('entries') === 'newest-first' ? doc.entries : doc.entries.toReversed();
      const newest = new Set(fromNewEnd.toSorted((a, b) => compareStamps(b, a)).slice(0, latest));
      return entries.filter(
        (entry) => newest.has(entry) || entry.to.some((to) => isEveryone(to) || namesAgent(to, agent)),
      );
    },
  },
});
