// Parts from task boards. Each board of a workspace gives its own.

import { readEvent } from '../../formats/status/events.ts';
import { indexTasks, unmet } from '../../formats/status/graph.ts';
import { StatusFile } from '../../formats/status/index.ts';
import { isOwnedBy } from '../../formats/status/protocol.ts';
import { isFinished, type StatusDocument, type Task } from '../../formats/status/schema.ts';
import { listed } from '../../records/diagnostic.ts';
import { lazy } from '../../records/lazy.ts';
import { fenced, type PartInput, type PartItems, type PartSource, tableFrame, tableRow } from '../report.ts';
import { fromFiles, joined, listOf, newestFirst, RECENT } from './files.ts';

export function taskName({ id, title }: Task): string {
  return id === title ? id : `${id} ${title}`;
}

function taskLine(task: Task): string {
  const notes = Object.entries(task.fields).flatMap(([name, value]) => (value === '' ? [] : `${name}: ${value}`));
  return `${taskName(task)} (${joined([task.status, task.owner, ...notes], '; ')})`;
}

/** Adds to the text about a blocked task the reason that the log last gave for it. */
export function blockReasons({ log }: StatusDocument): (task: Task, text: string) => string {
  const reasons = lazy(() => {
    const events = newestFirst(log, true).toReversed().map(readEvent);
    const blocks = events.filter(({ action }) => action === 'block');
    return new Map(
      blocks.map(({ rest }) => {
        const [id = '', ...reason] = rest.trim().split(': ');
        return [id.replace(/\.$/, ''), reason.join(': ')];
      }),
    );
  });
  return (task, text) => joined([text, task.status === 'blocked' && reasons().get(task.id)], ': ');
}

function isMine(task: Task, { reader }: PartInput): boolean {
  return isOwnedBy(task, reader?.name ?? null);
}

function taskPart(
  key: string,
  head: { id: string; title: string; empty?: string },
  choose: (doc: StatusDocument, input: PartInput) => Task[],
): PartSource {
  return fromFiles<StatusDocument>(key, ({ path, doc }, input) => {
    const withReason = blockReasons(doc);
    return { ...head, kind: 'task', path, ...listOf(choose(doc, input), (task) => withReason(task, taskLine(task))) };
  });
}

/** The reader's tasks that are under way. */
export function ownTasks(key: string): PartSource {
  return taskPart(key, { id: 'own-tasks', title: 'Your tasks' }, ({ tasks }, input) =>
    tasks.filter((task) => isMine(task, input) && !isFinished(task) && task.status !== 'pending'),
  );
}

/** Others' work that anyone may now finish or reopen. */
export function tasksInReview(key: string): PartSource {
  return taskPart(key, { id: 'in-review', title: 'Waiting for review' }, ({ tasks }, input) =>
    tasks.filter((task) => task.status === 'review' && !isMine(task, input)),
  );
}

/** All of the reader's unfinished rows, started or not. */
export function ownComponents(key: string): PartSource {
  return taskPart(
    key,
    { id: 'own-tasks', title: 'Your components', empty: 'None. Ask the lead for one.' },
    (doc, input) => doc.tasks.filter((task) => isMine(task, input) && !isFinished(task)),
  );
}

export function allTasks(key: string, title: string): PartSource {
  return taskPart(key, { id: 'tasks', title, empty: 'None yet.' }, ({ tasks }) => [
    ...tasks.filter((task) => !isFinished(task)),
    ...tasks.filter(isFinished),
  ]);
}

/** What the reader can start: its own first. A person is shown only its own. */
export function readyTasks(key: string): PartSource {
  return taskPart(key, { id: 'ready', title: 'Ready to start', empty: 'Nothing.' }, (doc, { reader, context }) => [
    ...StatusFile.ready(doc, { owner: reader?.name ?? '' }),
    ...(context.isPerson ? [] : StatusFile.ready(doc, { owner: null })),
  ]);
}

/** The tasks that the reader could take but for their dependencies, each with what it waits for. */
export function waitingTasks(key: string): PartSource {
  return fromFiles<StatusDocument>(key, ({ path, doc }, input) => {
    const index = indexTasks(doc.tasks);
    const isOpenToReader = (task: Task): boolean =>
      isMine(task, input) || (task.owner === null && !input.context.isPerson);
    const waits = (task: Task): boolean =>
      task.status === 'pending'
        ? unmet(task.dependsOn, index).length > 0
        : task.status === 'blocked' && task.owner === null;
    const cause = (id: string): string =>
      `${id} (${joined([index.get(id)?.status ?? 'no such task', index.get(id)?.owner], '; ')})`;
    const withReason = blockReasons(doc);
    const describe = (task: Task): string =>
      task.status === 'blocked'
        ? withReason(task, `${taskName(task)} is blocked`)
        : `${taskName(task)} waits for ${listed(unmet(task.dependsOn, index).map(cause))}`;
    const items = doc.tasks.filter((task) => isOpenToReader(task) && waits(task));
    return { id: 'waiting', title: 'What blocks the rest', kind: 'task', path, ...listOf(items, describe) };
  });
}

export function recentLog(key: string): PartSource {
  type Entry = PartItems['entry'] & { author?: string | null };
  return fromFiles<{ log?: Entry[]; entries?: Entry[] }>(key, ({ path, doc }) => {
    const items = newestFirst(doc.log ?? doc.entries ?? [], doc.log !== undefined).slice(0, RECENT);
    const describe = ({ date, time, author, text }: Entry): string =>
      joined([date, time, author && `${author}:`, text]);
    return { id: 'log', title: 'Recent log, newest first', kind: 'entry', path, ...listOf(items, describe) };
  });
}

/** Each board's unfinished tasks as a table, and its whole graph. */
export function taskBoards(key: string): PartSource {
  return fromFiles<StatusDocument>(key, ({ path, doc }) => {
    const items = doc.tasks.filter((task) => !isFinished(task));
    const title = `Tasks: ${doc.tasks.length - items.length} of ${doc.tasks.length} finished`;
    const lines = items.map((task) => tableRow([taskName(task), task.status, task.owner, task.dependsOn.join(', ')]));
    const frame = tableFrame(['Task', 'Status', 'Owner', 'Depends on']);
    const graph = fenced(doc.tasks.length === 0 ? '' : StatusFile.toMermaid(doc), 'mermaid');
    return [
      { id: 'tasks', title, kind: 'task', path, items, lines, frame, empty: 'Nothing is open.' },
      { id: 'graph', title: 'Task graph', kind: 'line', path, ...graph },
    ];
  });
}
