import * as z from 'zod/mini';
import { instantIn } from '../../records/clock.ts';
import { stampCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { DocumentOf } from '../../records/format.ts';
import { readFrontAndBody, sectionPlace } from '../../records/outline/front-and-body.ts';
import { argument, filledText } from '../../records/validate.ts';
import { datedEntry, eventLog } from './events.ts';
import {
  isWritten,
  list,
  oneOf,
  pathsCodec,
  proseCodec,
  requires,
  snakeKeys,
  stamp,
  text,
  wordCodec,
} from './fields.ts';

const STATES = ['starting', 'working', 'blocked', 'paused', 'done', 'crashed'] as const;
const WORDS = {
  starting: ['started'],
  working: ['in progress', 'running', 'active', 'resumed'],
  blocked: ['waiting'],
  done: ['complete', 'completed', 'finished'],
  crashed: ['failed', 'error'],
};

export type AgentState = (typeof STATES)[number];

const log = eventLog((title) => !/^summary/i.test(title));
const schema = z.object({
  agentId: text,
  status: oneOf(STATES),
  startedAt: text,
  lastUpdate: text,
  finishedAt: text,
  progress: text,
  filesLocked: list,
  filesModified: list,
  summary: text,
});

export type AgentStatusDocument = DocumentOf<
  'run-agent-status',
  { log: typeof log.schema; updates: typeof datedEntry },
  z.output<typeof schema>
>;

const heartbeatSchema = z.strictObject({
  status: z.optional(z.enum(STATES)),
  /** The log line. The progress unless set. */
  note: z.optional(filledText),
  progress: z.optional(filledText),
  filesLocked: z.optional(list),
  /** Added to those that the file lists. */
  filesModified: z.optional(list),
  summary: z.optional(filledText),
});

export type Heartbeat = z.input<typeof heartbeatSchema>;

/** The latest instant that the file states anywhere, in epoch milliseconds. */
export function lastSeen(doc: AgentStatusDocument, timeZone: string | undefined): number | null {
  const stamps = [
    ...[doc.startedAt, doc.lastUpdate, doc.finishedAt],
    ...doc.log.map(({ at }) => at),
    ...doc.updates.map(({ date, time }) => `${date} ${time ?? ''}`),
  ];
  const instants = stamps.flatMap((own) => (own === null ? [] : (instantIn(own, timeZone) ?? [])));
  return instants.length === 0 ? null : instants.reduce((a, b) => Math.max(a, b));
}

/** `status/<agent>.md`. `log` holds its `[time] word — text` lines, and `updates` the sections headed by a time. */
export const AgentStatusFile = /* @__PURE__ */ defineFormat({
  kind: 'run-agent-status',
  records: { log, updates: { shape: 'headings', schema: datedEntry } },
  fields: {
    schema,
    frontMatter: true,
    columns: snakeKeys(schema, {
      agentId: ['agent_id', 'agent'],
      lastUpdate: ['last_update', 'last_updated', 'updated_at'],
    }),
    codecs: {
      status: wordCodec('status', STATES, WORDS),
      startedAt: stampCodec,
      lastUpdate: stampCodec,
      finishedAt: stampCodec,
      progress: proseCodec,
      filesLocked: pathsCodec,
      filesModified: pathsCodec,
      summary: proseCodec,
    },
    reader: readFrontAndBody({
      places: (page) => ({ summary: sectionPlace(page, 'Summary', /^summary$/) }),
      lenient: ['progress'],
    }),
  },
  frame: () => '## Log\n',
  checks: [requires<AgentStatusDocument>({ status: 'status' }, 'warning')],
  lints: [isWritten],
  operations: {
    /** Stamps the file and logs a line. An agent that has been starting is working from now on, unless told otherwise. */
    heartbeat(file, given: Heartbeat) {
      const { note, filesModified, ...values } = argument(heartbeatSchema, given, 'heartbeat');
      const { doc } = file;
      const now = stamp(file.context);
      const status = values.status ?? (doc.status === 'starting' || doc.status === null ? 'working' : doc.status);
      file.setFields({
        ...values,
        status,
        lastUpdate: now,
        filesModified: filesModified && [...new Set([...doc.filesModified, ...filesModified])],
      });
      const said = note ?? values.progress;
      if (said !== undefined || status !== doc.status) file.add('log', { at: now, event: status, text: said ?? '' });
    },
  },
});
