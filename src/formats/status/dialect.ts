// Task tables do not map column to field: an id may lead the title, and dependencies stand in four places.
import { plainText } from '../../markdown/plain-text.ts';
import { type Codec, idCodec } from '../../records/codec.ts';
import type { Collection } from '../../records/collection.ts';
import { quote } from '../../records/diagnostic.ts';
import { addTo } from '../../records/groups.ts';
import { lazy } from '../../records/lazy.ts';
import { foldBareLabel, looseId } from '../../records/names.ts';
import type { AnyRecord, Holder } from '../../records/shape.ts';
import type { Dialect } from '../../records/spec.ts';
import { readCells } from '../../records/table/columns.ts';
import { TableHolder } from '../../records/table/holder.ts';
import { idsOf, type Reference, References } from './references.ts';
import { type Links, respellTask } from './respell.ts';
import type { Task } from './schema.ts';
import { sideSlot, unknownAwaited, unknownBlocked } from './side-columns.ts';
import { chooseTaskTables } from './tables.ts';
import { areSerial, finalBracket, leadingId, splitTitle, takesBrackets, unescapeTitle } from './title.ts';
import { reportUnreadTables } from './unread.ts';
import { BLOCKS_HEADERS, TASK_COLUMNS, WAITING_HEADERS } from './vocabulary.ts';

type TaskRecord = Task & AnyRecord;

/** A row may lack an id. It is then known by its title. */
export const taskIdCodec: Codec<string> = {
  read: (text, context) => idCodec.read(text, context) ?? '',
  write: idCodec.write,
};

/** Keeps the cell whole, because ids can be resolved only once every table is read. */
export const dependencyCodec: Codec<string[]> = {
  read: (text) => (text === '' ? [] : [text]),
  write: (ids) => ids.join(', '),
  identity: (ids) => [...new Set(ids.map((id) => looseId(id.trim())))].sort().join('\n'),
};

export const taskDialect: Dialect = {
  mayHold: (columns) => columns.status !== undefined,
  chooseTables(tables, { fields }) {
    const status = fields.find(({ name }) => name === 'status')?.codec;
    const owners = fields.find(({ name }) => name === 'owner')?.labels ?? [];
    // Configured headers come before the built-in ones, and the field's own name comes last.
    const configuredOwners = owners.slice(0, -TASK_COLUMNS.owner.length - 1);
    return chooseTaskTables(tables, (text) => status?.recognizes?.(text) ?? false, configuredOwners);
  },
  link(collection) {
    const named = collection.holders.filter((holder) => !holder.has('id')).flatMap(tasksOf);
    const isSerial = areSerial(named.map(({ title }) => title));
    for (const holder of collection.holders) nameTasks(holder, isSerial);
    const references = new References(
      collection.byKey(),
      lazy(() => idHeaders(collection)),
    );
    const blockers = readDependencies(collection, references, isSerial);
    reportUnreadTables(collection, references);
    const waitingSlots = collection.holders.flatMap((holder) => sideSlot(holder, WAITING_HEADERS) ?? []);
    const leadingSample = lazy(
      () =>
        collection.holders
          .flatMap((holder) =>
            holder.records.slice(0, 1).map((task) => leadingId(holder.textOf(task, 'title'), isSerial)),
          )
          .find((leading) => leading?.prefix) ?? undefined,
    );
    return (respelling) => respellTask(respelling, { references, blockers, waitingSlots, leadingSample, isSerial });
  },
};

function tasksOf({ records }: Pick<Holder, 'records'>): readonly TaskRecord[] {
  return records as readonly TaskRecord[];
}

function nameTasks(holder: Holder, isSerial: boolean): void {
  const [hasId, hasTitle] = [holder.has('id'), holder.has('title')];
  for (const task of tasksOf(holder)) {
    const leading = hasId ? null : leadingId(task.title, isSerial);
    if (leading) [task.id, task.title] = [leading.id, task.title.slice(leading.prefix.length)];
    else if (task.id === '') task.id = plainText(task.title).trim();
    if (!hasTitle) task.title = task.id;
  }
}

function idHeaders({ page, holders }: Collection): string[] {
  return holders.flatMap((holder) => {
    const column = holder instanceof TableHolder ? (holder.slots.get('id') ?? holder.slots.get('title')) : undefined;
    return column === undefined ? [] : foldBareLabel(readCells(page, holder.line)[column] ?? '');
  });
}

/** Fills in `dependsOn`. Returns, for each id, the tasks whose `Blocks` cell names it. */
function readDependencies(collection: Collection, references: References, isSerial: boolean): Links['blockers'] {
  const { findings } = collection.page;
  const blockers = new Map<string, { task: Task; slot: string }[]>();
  for (const holder of collection.holders) {
    const [slot, waitingSlot] = [sideSlot(holder, BLOCKS_HEADERS), sideSlot(holder, WAITING_HEADERS)];
    const isInBrackets = takesBrackets(holder, '', isSerial);
    for (const task of tasksOf(holder)) {
      const hasBrackets =
        task.title.endsWith(')') && (isInBrackets || takesBrackets(holder, holder.textOf(task, 'title'), isSerial));
      const items = readOwnList(task, hasBrackets, references);
      if (items) applyItems(task, items, collection);
      if (waitingSlot !== undefined) {
        const awaited = references.read(holder.textOf(task, waitingSlot));
        task.dependsOn = [...new Set([...task.dependsOn, ...othersIn(awaited, task)])];
        for (const finding of unknownAwaited(task, waitingSlot, awaited, references)) findings.push(finding);
      }
      if (slot === undefined) continue;
      const blocked = references.read(holder.textOf(task, slot));
      for (const id of othersIn(blocked, task)) addTo(blockers, id, { task, slot });
      for (const finding of unknownBlocked(task, slot, blocked)) findings.push(finding);
    }
  }
  for (const [id, others] of blockers) {
    const task = collection.byKey().get(id) as TaskRecord;
    task.dependsOn = [...new Set([...task.dependsOn, ...others.map((other) => other.task.id)])];
  }
  return blockers;
}

function othersIn(items: readonly Reference[], task: Task): string[] {
  return items.flatMap(({ ids }) => ids ?? []).filter((id) => id !== task.id);
}

/** Settles a plain list of ids at once. Returns the items of any other. */
function readOwnList(task: Task, hasBrackets: boolean, references: References): Reference[] | null {
  const open = hasBrackets ? finalBracket(task.title) : -1;
  const text = hasBrackets ? task.title.slice(open + 1, -1) : task.dependsOn[0];
  if (text === undefined) return null;
  const ids = hasBrackets && open === -1 ? null : references.readPlain(text);
  if (ids) {
    task.dependsOn = ids;
    if (hasBrackets) task.title = unescapeTitle(task.title.slice(0, open).trimEnd());
    return null;
  }
  if (!hasBrackets) return references.read(text);
  const { title, items } = splitTitle(task.title, references);
  task.title = title;
  return items;
}

function applyItems(task: TaskRecord, items: readonly Reference[], { page }: Collection): void {
  // A range that spans the task itself is no cycle.
  const isNamed = items.some(({ ids }) => ids?.length === 1 && ids[0] === task.id);
  task.dependsOn = idsOf(items).filter((id) => isNamed || id !== task.id);
  for (const { text, ids } of items) {
    if (ids !== null) continue;
    const message = `${task.id} depends on ${quote(text)}, which is no task in this file, so it cannot start. Add that task, correct the id, or drop the dependency with a reason.`;
    page.findings.push({ code: 'unknown-dependency', message, at: task, field: 'dependsOn' });
  }
}
