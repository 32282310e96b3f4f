// What looks like tasks or dependencies but is not read as such, so that no rule is off in silence.
import type { Table } from '../../markdown/blocks.ts';
import type { Collection } from '../../records/collection.ts';
import { excerpt, type Finding, listed, quote } from '../../records/diagnostic.ts';
import { lazy } from '../../records/lazy.ts';
import { foldBareLabel, isBlank } from '../../records/names.ts';
import type { CheckInput } from '../../records/rules.ts';
import { OTHERS } from '../../records/shape.ts';
import { mapColumns, readCells } from '../../records/table/columns.ts';
import { matchLogHeading } from '../log-entries.ts';
import { indexTasks } from './graph.ts';
import { References } from './references.ts';
import type { StatusDocument, Task } from './schema.ts';
import { plain } from './tables.ts';
import { leadingId } from './title.ts';
import {
  BLOCKS_HEADERS,
  DEPENDENCY_HEADER,
  DESCRIPTION_HEADERS,
  RELATION_HEADER,
  WAITING_HEADERS,
} from './vocabulary.ts';

/** By a document's list of tasks, since the document itself holds only what was read. */
const skippedIds = new WeakMap<object, readonly string[]>();

/** The ids in the tables that were skipped. A new task must not take one. */
export function unreadIds({ tasks }: StatusDocument): readonly string[] {
  return skippedIds.get(tasks) ?? [];
}

/** Reports each skipped table, such as a backlog with no status column, that continues this file's ids. */
export function reportUnreadTables(collection: Collection, references: References): void {
  const { page, records } = collection;
  const all: string[][] = [];
  let heading = '';
  for (const block of records.length === 0 ? [] : page.blocks) {
    if (block.type === 'heading') heading = page.headingText(block);
    if (block.type !== 'table' || page.taken.has(block)) continue;
    const shaped = idsIn(block, collection).filter((id) => references.hasShapeOfId(id));
    const ids = shaped.filter((id) => references.find(id) === undefined);
    // Any list counts from 1, so plain numbers are tasks only if no task has one of them.
    const isOwnCount = ids.length < shaped.length && /^\d+$/.test(ids[0] ?? '');
    if (ids.length === 0 || isOwnCount) continue;
    all.push(ids);
    // A log or history is meant to name tasks that have left the board.
    if (matchLogHeading(foldBareLabel(heading)) === 'certain') continue;
    const message = `This table is not read, so no rule covers ${listed(ids)}. If it holds tasks, give it ID, Task and Status columns.`;
    const record = excerpt(readCells(page, block.first).join(' | '));
    page.report(block.first, { code: 'unread-table', severity: 'warning', message, record });
  }
  if (all.length > 0) skippedIds.set(records, all.flat());
}

/** The ids of a table. Plain numbers count only beside a title, since any table may number its rows. */
function idsIn({ first, last }: Table, { page, model }: Collection): string[] {
  const headers = readCells(page, first);
  const { id, title } = mapColumns(model, headers);
  const isDescribed = headers.some((header) => DESCRIPTION_HEADERS.includes(foldBareLabel(header)));
  if (title === undefined && id === undefined) return [];
  const ids: string[] = [];
  for (let line = first + 2; line <= last; line++) {
    const cell = readCells(page, line)[id ?? title ?? -1] ?? '';
    ids.push(
      (id === undefined ? leadingId(cell)?.id : undefined) ?? (id !== undefined || isDescribed ? plain(cell) : ''),
    );
  }
  return title !== undefined || isDescribed ? ids : ids.filter((some) => !/^[#\d]/.test(some));
}

/**
 * A column under an unknown header that holds other tasks' ids, in a table with no dependency column.
 * It must hold nothing else, unless its header speaks of dependencies.
 */
export function* unreadColumns({ doc, layout }: CheckInput<StatusDocument>): Generator<Finding> {
  const references = lazy(() => new References(indexTasks(doc.tasks)));
  // Plain numbers are as likely to be points or priorities.
  const namesOthers = (task: Task, cell: string): boolean =>
    !/^\d/.test(cell) && references().readPlain(cell)?.includes(task.id) === false;
  const firstUse = new Map<string, Task | null>();
  for (const task of doc.tasks) {
    for (const header in task.fields) {
      const cell = task.fields[header] as string;
      if (firstUse.get(header) === null || isBlank(cell)) continue;
      if (namesOthers(task, cell)) firstUse.set(header, firstUse.get(header) ?? task);
      else if (!DEPENDENCY_HEADER.test(foldBareLabel(header))) firstUse.set(header, null);
    }
  }
  for (const [header, task] of firstUse) {
    const label = foldBareLabel(header);
    const isRelation = RELATION_HEADER.test(label) && !DEPENDENCY_HEADER.test(label);
    const isKnown = isRelation || BLOCKS_HEADERS.includes(label) || WAITING_HEADERS.includes(label);
    if (task === null || isKnown || layout.has(task, 'dependsOn')) continue;
    const message = `The column ${quote(header)} holds task ids, but nothing waits for them. If they are dependencies, name it "Depends on" or add its header to the format's configuration.`;
    yield { code: 'unread-column', severity: 'warning', message, at: task, field: `${OTHERS}.${header}` };
  }
}
