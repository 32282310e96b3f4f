// What the logs of all formats have in common.
import * as z from 'zod/mini';
import { redactionMark } from '../records/append-only.ts';
import { behalfMark, type Context } from '../records/context.ts';
import type { Located } from '../records/diagnostic.ts';
import type { Editor } from '../records/operation.ts';
import type { Section } from '../records/spec.ts';
import { argument } from '../records/validate.ts';

/** The fields of every entry. Only an entry that is a table row has `fields`, for the table's other columns. */
export const entryShape = {
  date: z.nullable(z.iso.date()),
  time: z.nullable(z.string()),
  text: z.string(),
  fields: z.optional(z.record(z.string(), z.string())),
};

export const ENTRY_COLUMNS = {
  date: [
    'Date',
    'Timestamp',
    'When',
    'Day',
    'Date time',
    'Datetime',
    '日期',
    '日付',
    '日時',
    '날짜',
    'Дата',
    'Data',
    'Fecha',
    'Datum',
    'Ngày',
  ],
  time: ['Time', 'Wake', 'Wake time', '时间', '時間', '時刻', 'Время', 'Hora', 'Ora', 'Zeit', 'Heure'],
  text: [
    ...[
      'Entry',
      'Message',
      'Description',
      'Action',
      'Event',
      'Activity',
      'Summary',
      'What',
      'Change',
      'Changes',
      'Update',
    ],
    ...[
      'Task',
      'Decision',
      'Details',
      'Note',
      'Notes',
      '内容',
      '事件',
      'Событие',
      'Описание',
      'Descrição',
      'Descripción',
    ],
  ],
};

export const AUTHOR_COLUMNS = [
  'Agent',
  'Author',
  'Who',
  'By',
  'Actor',
  'Role',
  'Found by',
  '作者',
  '担当',
  'Автор',
  'Агент',
  'Autor',
  'Agente',
  'Autore',
];

const LOG_WORDS = new Set(
  'log logs changelog worklog devlog history activity journal entries 日志 日誌 历史 歷史 记录 記錄 更新日志 更新记录 变更记录 工作日志 ログ 作業ログ 履歴 更新履歴 журнал история лог histórico historial registro bitácora cronologia verlauf protokoll historique nhật'.split(
    ' ',
  ),
);
const OTHER_WORDS = new Set(
  'timeline notes note updates update progress recent latest work change changes session sessions status task tasks agent agents team event events run daily execution coordination and of the append only 备注 メモ заметки notas de изменений ký'.split(
    ' ',
  ),
);

/** A heading made of log words alone is the log. `Decision log` and `Timeline` are something else, and `Notes` may be prose. */
export const matchLogHeading: Section['match'] = (heading) => {
  const words = heading.split(' ').filter((word) => !/^\d+$/.test(word));
  if (words.length === 0 || !words.every((word) => LOG_WORDS.has(word) || OTHER_WORDS.has(word))) return null;
  if (words.some((word) => LOG_WORDS.has(word))) return 'certain';
  return /\b(?:notes?|updates|progress|changes|notas)\b|备注|メモ|заметки/.test(heading) ? 'possible' : null;
};

type Entry = Located & { text: string; fields?: Record<string, string> | undefined };

export interface RotateOptions extends Partial<Context> {
  /** How many of the newest entries stay. 20 unless set. */
  keep?: number;
}

const rotateSchema = z.object({ keep: z._default(z.int().check(z.nonnegative()), 20) });

/** Moves all but the newest entries to an archive. */
export function rotateEntries(
  file: Pick<Editor<unknown>, 'layout' | 'archive'>,
  entries: readonly Located[],
  archive: string,
  options: RotateOptions,
): { archive: string; moved: number } {
  const { keep } = argument(rotateSchema, options, 'context');
  const oldestFirst = file.layout.orderOf('entries') === 'newest-first' ? entries.toReversed() : entries;
  const moved = oldestFirst.slice(0, Math.max(entries.length - keep, 0));
  return { archive: file.archive(moved, argument(z.string(), archive, 'archive')), moved: moved.length };
}

/** Replaces the text of the entry at this index with a mark. The rules allow it to a person alone. */
export function redactEntry(
  file: Pick<Editor<unknown>, 'set' | 'refuse' | 'context' | 'actor'>,
  entries: readonly Entry[],
  index: number,
): void {
  const entry = Number.isInteger(index) ? entries[index] : undefined;
  if (entry === undefined) {
    file.refuse({
      code: 'unknown-entry',
      message: `There is no entry ${index} among ${entries.length}. Give its index in the document, from 0.`,
    });
  }
  const fields = entry.fields && Object.fromEntries(Object.keys(entry.fields).map((name) => [name, '']));
  file.set(entry, { text: redactionMark(file.actor + behalfMark(file.context)), fields });
}
