import { type EditOptions, situationOf, type TimeOptions } from '../../records/context.ts';
import { listed, quote, refuse } from '../../records/diagnostic.ts';
import type { View } from '../../records/format.ts';
import { foldName, sameName } from '../../records/names.ts';
import { idleHours, mentionOf, readEvent, type TaskEvent } from './events.ts';
import { indexTasks, longestChain, unmet } from './graph.ts';
import {
  isOwnedBy,
  MOVE_NAMES,
  MOVES,
  type MoveName,
  needsReason,
  ownerAfter,
  Protocol,
  startsFrom,
} from './protocol.ts';
import { References } from './references.ts';
import type { StatusDocument, StatusOptions, Task, TaskStatus } from './schema.ts';

type StatusView = View<StatusDocument, StatusOptions>;

/** A dependency that is not done. */
export interface Blocker {
  id: string;
  /** Null if the dependency names no task in the file. */
  task: Task | null;
  /** The id of the task that waits for it directly. */
  blocks: string;
}

/** A move that the actor may make now. */
export interface OpenMove {
  action: MoveName;
  /** What to pass to `move`. */
  status: Exclude<TaskStatus, 'unknown'>;
  needsReason: boolean;
}

function taskWithId({ tasks }: StatusDocument, id: string): Task {
  const index = indexTasks(tasks);
  const task = index.get(new References(index).find(String(id)) ?? '');
  return (
    task ??
    refuse({
      code: 'unknown-task',
      message: `There is no task ${quote(id)}. Use one of: ${listed([...index.keys()])}.`,
    })
  );
}

/** The ids of the rows that no operation will edit until they are mended. */
function unusable({ diagnostics }: StatusDocument): Set<string | undefined> {
  return new Set(
    diagnostics.filter(({ code }) => code === 'malformed-row' || code === 'duplicate-id').map(({ record }) => record),
  );
}

/** The pending tasks whose dependencies are all done. With `owner`, only those planned for that agent; with null, for nobody. */
export function ready({ doc }: Pick<StatusView, 'doc'>, { owner }: { owner?: string | null } = {}): Task[] {
  const [index, damaged] = [indexTasks(doc.tasks), unusable(doc)];
  const isWanted = (task: Task): boolean =>
    owner === undefined || (owner === null ? task.owner === null : isOwnedBy(task, owner));
  return doc.tasks.filter(
    (task) =>
      task.status === 'pending' && isWanted(task) && !damaged.has(task.id) && unmet(task.dependsOn, index).length === 0,
  );
}

/** Why a task cannot start: every dependency that is not done, through the whole chain, nearest first. */
export function blockers({ doc }: StatusView, id: string): Blocker[] {
  const index = indexTasks(doc.tasks);
  const found = new Map<string, Blocker>();
  const visit = (task: Task): void => {
    for (const other of unmet(task.dependsOn, index))
      if (!found.has(other)) found.set(other, { id: other, task: index.get(other) ?? null, blocks: task.id });
  };
  visit(taskWithId(doc, id));
  for (const { task } of found.values()) if (task) visit(task);
  return [...found.values()];
}

/** The pending tasks that wait for this one alone. */
export function unblocks({ doc }: StatusView, id: string): Task[] {
  const [index, own] = [indexTasks(doc.tasks), taskWithId(doc, id).id];
  const waitsOnlyForIt = ({ dependsOn }: Task): boolean =>
    dependsOn.includes(own) && unmet(dependsOn, index).every((other) => other === own);
  return doc.tasks.filter((task) => task.status === 'pending' && task.id !== own && waitsOnlyForIt(task));
}

/** The claims with no sign of work for `staleAfterHours`. */
export function stale({ doc, settings }: StatusView, options: TimeOptions = {}): Task[] {
  const idle = idleHours(doc, situationOf(options, settings));
  return doc.tasks.filter((task) => task.status === 'in_progress' && (idle(task) ?? -1) >= settings.staleAfterHours);
}

/** The longest chain of unfinished tasks, in the order of work. */
export function criticalPath({ doc }: StatusView): Task[] {
  return longestChain(indexTasks(doc.tasks));
}

/** Who did what to a task, oldest first, from the log. It also works for a task that was removed. */
export function history({ doc, orderOf }: StatusView, id: string): TaskEvent[] {
  const exact = new References(indexTasks(doc.tasks)).find(id) ?? id;
  const entries = orderOf('log') === 'oldest-first' ? doc.log : doc.log.toReversed();
  return entries.flatMap((entry) => {
    if (mentionOf(entry.text, exact) === -1) return [];
    const { rest, ...event } = readEvent(entry);
    // In `blocked T2: needs T1`, nothing was done to T1.
    const isObject =
      mentionOf(rest.split(/: |[(;]/, 1)[0] ?? '', exact) !== -1 || mentionOf(rest.trimStart(), exact) === 0;
    return isObject ? event : { ...event, action: 'note' as const };
  });
}

/** The moves that the rules leave open to an actor for one task, for a front-end's buttons. */
export function actions({ doc, settings }: StatusView, id: string, options: EditOptions): OpenMove[] {
  const task = taskWithId(doc, id);
  const context = situationOf(options, settings);
  const isGenerated =
    doc.diagnostics.some(({ code }) => code === 'generated-file') &&
    (settings.levels['generated-file'] ?? 'error') === 'error';
  if (isGenerated || unusable(doc).has(task.id)) return [];
  const protocol = new Protocol(doc, doc, context, settings);
  return MOVE_NAMES.filter((action) => startsFrom(action, task.status)).flatMap((action) => {
    const status = MOVES[action].to;
    const after = {
      ...task,
      status,
      owner: ownerAfter(action, task, context.actor),
    };
    const findings = [
      ...protocol.judge({ before: task, after, fields: after.owner === task.owner ? ['status'] : ['status', 'owner'] }),
    ];
    if (findings.some(({ code, severity = 'error' }) => (settings.levels[code] ?? severity) === 'error')) return [];
    return {
      action,
      status,
      needsReason: needsReason(action, task, context),
    };
  });
}

const OF_THE_PROTOCOL = /^\W*$|protocol|rules|instructions|convention|this file|\.md\b/i;

/** The agents that have logged reading the protocol. */
export function acknowledgedBy({ doc }: StatusView): string[] {
  const events = doc.log.filter(({ text }) => /ack/i.test(text)).map(readEvent);
  const names = events.flatMap(({ action, actor, rest }) =>
    action === 'acknowledge' && actor !== null && OF_THE_PROTOCOL.test(rest) ? actor : [],
  );
  return [...new Map(names.map((name) => [foldName(name), name])).values()];
}

/** Whether this agent has logged reading the protocol. */
export function acknowledged(view: StatusView, agent: string): boolean {
  return acknowledgedBy(view).some((name) => sameName(name, agent));
}
