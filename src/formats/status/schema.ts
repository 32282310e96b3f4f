import * as z from 'zod/mini';
import type { Located } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import { entryShape } from '../log-entries.ts';

export const taskStatusSchema = z.enum(['pending', 'in_progress', 'done', 'blocked', 'review', 'cancelled', 'unknown']);

export const taskSchema = z.object({
  id: z.string(),
  title: z.string(),
  status: taskStatusSchema,
  owner: z.nullable(z.string()),
  /** Ids as their own rows spell them. What names no task stays as written. */
  dependsOn: z.array(z.string()),
  startedAt: z.nullable(z.string()),
  /** The table's other columns, by header. */
  fields: z.record(z.string(), z.string()),
});

export const logEntrySchema = z.object(entryShape);

export const fileFieldsSchema = z.object({ lastCompactedAt: z.nullable(z.string()) });

export const optionsSchema = z.object({
  /** How long a claim may go without a sign of life before others may release it. */
  staleAfterHours: z._default(z.number().check(z.positive()), 4),
});

export type TaskStatus = z.output<typeof taskStatusSchema>;
export interface Task extends z.output<typeof taskSchema>, Located {}
export interface StatusLogEntry extends z.output<typeof logEntrySchema>, Located {}
export type StatusOptions = z.output<typeof optionsSchema>;
export type StatusDocument = DocumentOf<
  'status',
  { tasks: typeof taskSchema; log: typeof logEntrySchema },
  z.output<typeof fileFieldsSchema>
>;

export function isFinished({ status }: Task): boolean {
  return status === 'done' || status === 'cancelled';
}
