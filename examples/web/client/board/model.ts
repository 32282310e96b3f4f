// What the page shows of one task file. Every judgement in it is the library's.
import { plainText, type StatusDocument, StatusFile, type TaskStatus } from 'blackboard-md';
import type { Workspace } from 'blackboard-md/workspace';

export const STATUS_NAMES: Record<TaskStatus, string> = {
  pending: 'Pending',
  in_progress: 'In progress',
  review: 'In review',
  blocked: 'Blocked',
  done: 'Done',
  cancelled: 'Cancelled',
  unknown: 'Unknown',
};

/** Flat values, so that a card whose task has not changed is not drawn again. */
export interface Card {
  /** Unique, even where a broken file has an id twice. */
  rowId: string;
  id: string;
  title: string;
  status: TaskStatus;
  owner: string | null;
  waitsFor: string;
  isReady: boolean;
  isStale: boolean;
  isCritical: boolean;
}

export interface TaskFile {
  path: string;
  /** StatusFile, with this workspace's people, words and rule levels. */
  format: typeof StatusFile;
  doc: StatusDocument;
  cards: Card[];
  criticalPath: string[];
}

export function pathsOfKind(workspace: Workspace, kind: string): string[] {
  return workspace.paths.filter((path) => workspace.formatOf(path)?.kind === kind && workspace.file(path) !== null);
}

export function isFinished({ status }: { status: TaskStatus }): boolean {
  return status === 'done' || status === 'cancelled';
}

export function readTaskFile(workspace: Workspace, path: string, now: number): TaskFile {
  const format = workspace.formatOf<typeof StatusFile>(path) ?? StatusFile;
  const doc = format.parse(workspace.text(path) ?? '');
  const idsOf = (tasks: { id: string }[]): Set<string> => new Set(tasks.map(({ id }) => id));
  const ready = idsOf(format.ready(doc));
  const stale = idsOf(format.stale(doc, { now }));
  const chain = format.criticalPath(doc);
  // Where no task waits for another, none is more critical than the rest.
  const critical = idsOf(chain.length > 1 ? chain : []);
  const done = idsOf(doc.tasks.filter(({ status }) => status === 'done'));
  const seen = new Set<string>();
  const cards = doc.tasks.map(({ id, title, status, owner, dependsOn, position }): Card => {
    const rowId = seen.has(id) ? `${id}\n${position.start.line}` : id;
    seen.add(id);
    return {
      rowId,
      id,
      title: plainText(title) || id,
      status,
      owner,
      waitsFor: status === 'pending' ? dependsOn.filter((other) => !done.has(other)).join(', ') : '',
      isReady: ready.has(id),
      isStale: stale.has(id),
      isCritical: critical.has(id),
    };
  });
  return { path, format, doc, cards, criticalPath: [...critical] };
}
