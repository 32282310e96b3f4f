import { nameCodec, stampCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import { ENTRY_COLUMNS, matchLogHeading } from '../log-entries.ts';
import { dependencyCodec, taskDialect, taskIdCodec } from './dialect.ts';
import { signatureIn } from './events.ts';
import { contestedTasks } from './merging.ts';
import { toMermaid } from './mermaid.ts';
import { operations } from './operations.ts';
import {
  acknowledged,
  acknowledgedBy,
  actions,
  blockers,
  criticalPath,
  history,
  ready,
  stale,
  unblocks,
} from './queries.ts';
import { liveClaims, oneOwner, soundGraph, taskRules } from './rules.ts';
import { fileFieldsSchema, isFinished, logEntrySchema, optionsSchema, taskSchema } from './schema.ts';
import { unreadColumns } from './unread.ts';
import { STATUS_WORDS, TASK_COLUMNS } from './vocabulary.ts';

/** A task board and its log, such as STATUS.md. */
export const StatusFile = /* @__PURE__ */ defineFormat({
  kind: 'status',
  title: 'Status',
  records: {
    tasks: {
      shape: 'table',
      schema: taskSchema,
      key: 'id',
      noun: 'task',
      judgesRemovals: true,
      columns: TASK_COLUMNS,
      optionalColumns: ['startedAt'],
      words: { status: STATUS_WORDS },
      codecs: { id: taskIdCodec, owner: nameCodec, dependsOn: dependencyCodec, startedAt: stampCodec },
      defaults: { status: 'pending' },
      dialect: taskDialect,
    },
    log: {
      shape: ['bullets', 'headings', 'lines', 'table'],
      schema: logEntrySchema,
      columns: ENTRY_COLUMNS,
      section: { title: 'Notes / log', intro: '_Newest at top._', match: matchLogHeading },
      order: 'newest-first',
      separator: '−',
      appendOnly: true,
    },
  },
  fields: { schema: fileFieldsSchema, columns: { lastCompactedAt: ['last_compacted_at', 'Last compacted'] } },
  options: optionsSchema,
  nothingFound: {
    code: 'no-tasks',
    message: 'No task table was found. Add a table with a Status column and an ID or Task column.',
  },
  rules: [taskRules],
  checks: [oneOwner],
  lints: [soundGraph, liveClaims, unreadColumns],
  signatureIn: (change) => (change.collection === 'log' ? signatureIn(change) : null),
  conflicts: contestedTasks,
  isDeletable: ({ tasks }) => tasks.every(isFinished),
  operations,
  queries: {
    ready,
    blockers,
    unblocks,
    stale,
    criticalPath,
    history,
    actions,
    acknowledged,
    acknowledgedBy,
    toMermaid,
  },
});
