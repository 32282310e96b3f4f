// The operations that add, change and remove tasks, and those that only write to the log.
import * as z from 'zod/mini';
import { plainText } from '../../markdown/plain-text.ts';
import { stampText } from '../../records/clock.ts';
import type { Context } from '../../records/context.ts';
import { listed } from '../../records/diagnostic.ts';
import { nextId } from '../../records/names.ts';
import { agentName, argument, filledText } from '../../records/validate.ts';
import { redactEntry } from '../log-entries.ts';
import { removedIds } from './events.ts';
import { indexTasks, unmet } from './graph.ts';
import { logAction, logEntry, requireReason, type StatusEditor } from './logging.ts';
import { moves } from './moves.ts';
import { References } from './references.ts';
import { type Task, taskStatusSchema } from './schema.ts';
import { unreadIds } from './unread.ts';

const newTaskSchema = z.strictObject({
  id: z.optional(filledText),
  title: filledText,
  status: z.optional(taskStatusSchema.check(z.refine((status) => status !== 'unknown', 'must be a known status'))),
  owner: z.nullish(agentName),
  dependsOn: z.optional(z.array(filledText)),
  startedAt: z.nullish(z.string()),
  fields: z.optional(z.record(z.string(), z.string())),
  position: z.optional(z.unknown()),
});
const taskPatchSchema = z.partial(newTaskSchema);
const reasonSchema = z.object({ reason: z.optional(z.string()) });

export type NewTask = Omit<z.input<typeof newTaskSchema>, 'position'>;

export interface ReasonContext extends Context {
  /** Why, for the log. */
  reason?: string;
}

export interface AddTaskContext extends Context {
  /** The id of the task that the new one goes under. */
  after?: string;
}

function exactIds({ doc }: StatusEditor, ids: readonly string[]): string[] {
  const references = new References(indexTasks(doc.tasks));
  return [...new Set(ids.map((id) => references.find(id) ?? id))];
}

function dependents({ doc }: StatusEditor, { id }: Task): Task[] {
  return doc.tasks.filter((task) => task.id !== id && task.dependsOn.includes(id));
}

function isKnownByName(task: Task | undefined): boolean {
  return task !== undefined && task.id === plainText(task.title).trim();
}

export const operations = {
  ...moves,

  /** Adds a task. Without an id it gets the next one in the file's pattern, or in a work queue its name. */
  addTask(file: StatusEditor, task: NewTask, context: AddTaskContext): { id: string } {
    const {
      id: given,
      status = 'pending',
      dependsOn = [],
      position: _,
      ...rest
    } = argument(newTaskSchema, task, 'task');
    const { tasks } = file.doc;
    const hasNoTitles = file.takes('tasks', 'id') && !file.takes('tasks', 'title');
    const isQueue =
      hasNoTitles ||
      (tasks.length > 0 && tasks.every((other) => isKnownByName(other) && !file.layout.has(other, 'id')));
    const id =
      given ??
      (isQueue
        ? plainText(rest.title).trim()
        : nextId([...unreadIds(file.doc), ...removedIds(file.doc.log), ...tasks.map((other) => other.id)], 'T1'));
    const follows = context?.after === undefined ? undefined : file.find('tasks', context.after);
    file.add('tasks', { ...rest, id, status, dependsOn: exactIds(file, dependsOn) }, follows);
    if (file.context.onBehalfOf !== null) logEntry(file, `: added ${id}.`);
    return { id };
  },

  /** Changes a task's fields. A new status is a move, and dropping a dependency that is not done needs a `reason`. */
  updateTask(file: StatusEditor, id: string, patch: Partial<NewTask>, context: ReasonContext): void {
    const { status, position: _, ...values } = argument(taskPatchSchema, patch, 'change');
    const { reason } = argument(reasonSchema, context, 'context');
    const task = file.find('tasks', id);
    if (status !== undefined && status !== task.status) {
      moves.move(
        file,
        id,
        status as never,
        status === 'in_progress' && values.owner ? { ...context, for: values.owner } : context,
      );
    }
    if (values.title !== undefined && isKnownByName(task) && !file.layout.textOf(task, 'id').match(/\w/))
      values.id ??= plainText(values.title).trim();
    const dependsOn = exactIds(file, values.dependsOn ?? task.dependsOn);
    const kept = new Set(dependsOn);
    const dropped = task.dependsOn.filter((other) => !kept.has(other));
    const open = unmet(dropped, indexTasks(file.doc.tasks));
    if (open.length > 0) requireReason(file, reason, task, `To drop the dependency of ${task.id} on ${listed(open)}`);
    file.set(task, { ...values, dependsOn });
    const { id: newId = task.id } = values;
    for (const other of newId === task.id ? [] : dependents(file, task)) {
      file.set(other, { dependsOn: other.dependsOn.map((old) => (old === task.id ? newId : old)) });
    }
    const details = [
      ...(values.id !== undefined && values.id !== task.id ? [`now ${values.id}`] : []),
      ...(dropped.length > 0 ? [`no longer after ${listed(dropped, 50)}`] : []),
      ...(task.status === 'in_progress' && values.owner && values.owner !== task.owner
        ? [`now with ${values.owner}`]
        : []),
    ];
    if (details.length > 0) logAction(file, 'update', `${task.id} (${details.join('; ')})`, [reason]);
    else if (file.context.onBehalfOf !== null) logAction(file, 'update', task.id, [reason]);
  },

  /** Removes a task's row. No other task may depend on it. */
  removeTask(file: StatusEditor, id: string, context: ReasonContext): void {
    const task = file.find('tasks', id);
    const waiting = dependents(file, task).map((other) => other.id);
    if (waiting.length > 0 && file.settings.levels['unknown-dependency'] === undefined) {
      const message = `${task.id} is a dependency of ${listed(waiting)}. Drop it there first, or cancel ${task.id} instead.`;
      file.refuse({ code: 'unknown-dependency', message, at: task });
    }
    file.remove(task);
    logAction(file, 'remove', task.id, [argument(reasonSchema, context, 'context').reason]);
  },

  /** Adds a log entry in the actor's name. It also shows that the actor's claims are alive. */
  note(file: StatusEditor, message: string): void {
    logEntry(file, `: ${argument(filledText, message, 'message')}`);
  },

  /** Logs that the actor has read the protocol. */
  acknowledge(file: StatusEditor): void {
    logEntry(file, ' acknowledged the protocol.');
  },

  /** Sets the `last_compacted_at` line at the top to the present. */
  markCompacted(file: StatusEditor): void {
    file.setFields({ lastCompactedAt: stampText(file.context, file.doc.lastCompactedAt) });
  },

  /** Replaces the text of `log[index]` with a mark. Only a person may. */
  redact(file: StatusEditor, index: number): void {
    redactEntry(file, file.doc.log, index);
  },
};
