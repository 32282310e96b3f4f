// Task tables do not map column to field: an id may lead the title, and dependencies stand in three places.
import { plainText } from '../../markdown/plain-text.ts';
import { type Codec, idCodec } from '../../records/codec.ts';
import type { Collection } from '../../records/collection.ts';
import { quote } from '../../records/diagnostic.ts';
import { foldLabel, looseId } from '../../records/names.ts';
import type { AnyRecord, Holder } from '../../records/shape.ts';
import type { Dialect, Respelling, Slots } from '../../records/spec.ts';
import { idsOf, type Reference, References, rewriteList } from './references.ts';
import type { Task } from './schema.ts';
import { chooseTaskTables } from './tables.ts';
import { escapeTitle, finalBracket, leadingId, unescapeTitle } from './title.ts';
import { BLOCKS_HEADERS } from './vocabulary.ts';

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
    return chooseTaskTables(tables, (text) => status?.recognizes?.(text) ?? false);
  },
  link(collection) {
    for (const holder of collection.holders) nameTasks(holder);
    const references = new References(collection.byKey());
    const blockers = readDependencies(collection, references);
    return (respelling) => respell(respelling, collection, references, blockers);
  },
};

function tasksOf({ records }: Pick<Holder, 'records'>): readonly TaskRecord[] {
  return records as readonly TaskRecord[];
}

function nameTasks(holder: Holder): void {
  const [hasId, hasTitle] = [holder.has('id'), holder.has('title')];
  for (const task of tasksOf(holder)) {
    const leading = hasId ? null : leadingId(task.title);
    if (leading) [task.id, task.title] = [leading.id, task.title.slice(leading.prefix.length)];
    else if (task.id === '') task.id = plainText(task.title).trim();
    if (!hasTitle) task.title = task.id;
  }
}

function blocksSlot(task: Task | undefined): string | undefined {
  const header = Object.keys(task?.fields ?? {}).find((name) => BLOCKS_HEADERS.includes(foldLabel(name)));
  return header === undefined ? undefined : `fields.${header}`;
}

/** Whether the title cell of this task may end in its dependencies. A task known by its name alone has none. */
function takesBrackets(slots: Pick<Slots, 'has'>, titleCell: string): boolean {
  return !slots.has('dependsOn') && slots.has('title') && (slots.has('id') || leadingId(titleCell) !== null);
}

/** Fills in `dependsOn`. Returns, for each id, the tasks whose `Blocks` cell names it. */
function readDependencies(collection: Collection, references: References): Map<string, TaskRecord[]> {
  const blockers = new Map<string, TaskRecord[]>();
  for (const holder of collection.holders) {
    const slot = blocksSlot(tasksOf(holder)[0]);
    const isInBrackets = takesBrackets(holder, '');
    for (const task of tasksOf(holder)) {
      const hasBrackets =
        task.title.endsWith(')') && (isInBrackets || takesBrackets(holder, holder.textOf(task, 'title')));
      const items = readOwnList(task, hasBrackets, references);
      if (items) applyItems(task, items, collection);
      if (slot === undefined) continue;
      for (const id of references.read(holder.textOf(task, slot)).flatMap(({ ids }) => ids ?? [])) {
        if (id !== task.id) blockers.get(id)?.push(task) ?? blockers.set(id, [task]);
      }
    }
  }
  for (const [id, others] of blockers) {
    const task = collection.byKey().get(id) as TaskRecord;
    task.dependsOn = [...new Set([...task.dependsOn, ...others.map((other) => other.id)])];
  }
  return blockers;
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

function splitTitle(text: string, references: References): { title: string; list: string; items: Reference[] } {
  const open = finalBracket(text);
  const list = open === -1 ? '' : text.slice(open + 1, -1);
  const items = open === -1 ? null : references.readBracketed(list);
  return items
    ? { title: unescapeTitle(text.slice(0, open).trimEnd()), list, items }
    : { title: unescapeTitle(text), list: '', items: [] };
}

function respell(
  { values, before, slots, slotsOf }: Respelling,
  collection: Collection,
  references: References,
  blockers: ReadonlyMap<string, TaskRecord[]>,
): void {
  for (const [slot, value] of values) if (!['id', 'title', 'dependsOn'].includes(slot)) slots.spell(slot, value);
  if (!values.has('id') && !values.has('title') && !values.has('dependsOn')) return;
  const old = before as TaskRecord | null;
  const id = String(values.get('id') ?? old?.id ?? '');
  const title = String(values.get('title') ?? old?.title ?? '').trim();
  const given = (values.has('dependsOn') ? values.get('dependsOn') : old?.dependsOn) ?? [];
  const wanted = new Set((given as string[]).map((other) => references.find(other) ?? other));
  // A dependency that another row's `Blocks` cell states is kept or dropped there.
  const stated = new Set<string>();
  for (const blocker of (old && blockers.get(old.id)) ?? []) {
    const [other, slot = ''] = [slotsOf(blocker), blocksSlot(blocker)];
    const items = references.read(other.get(slot));
    if (wanted.has(blocker.id)) stated.add(blocker.id);
    else
      other.set(
        slot,
        rewriteList(
          other.get(slot),
          items,
          idsOf(items).filter((blocked) => blocked !== old?.id),
          ', ',
        ),
      );
  }
  const ownList = (text: string, items: readonly Reference[], separator: string): string => {
    const listed = new Set(idsOf(items));
    return rewriteList(
      text,
      items,
      [...wanted].filter((other) => !stated.has(other) || listed.has(other)),
      separator,
    );
  };
  if (slots.has('dependsOn') && values.has('dependsOn')) {
    const list = ownList(slots.get('dependsOn'), references.read(slots.get('dependsOn')), ', ');
    slots.spell('dependsOn', list === '' ? null : [list]);
  }
  if (slots.has('id') && values.has('id')) slots.spell('id', id);
  const prefix = slots.has('id') ? '' : idPrefix(id, title, slots.get('title'), collection);
  if (!takesBrackets(slots, prefix)) {
    if (!slots.has('dependsOn'))
      slots.spell(
        'dependsOn',
        [...wanted].filter((other) => !stated.has(other)),
      );
    if (slots.has('title')) slots.set('title', prefix + title);
    return;
  }
  const split = splitTitle(slots.get('title'), references);
  const list = ownList(split.list, split.items, ',');
  const text = escapeTitle(
    title,
    (inner) => list === '' && (/^\S*\d\S*(?:, ?\S+)*$/.test(inner) || references.readBracketed(inner) !== null),
  );
  slots.set('title', `${prefix}${text}${list === '' ? '' : ` (${list})`}`.trim());
}

/** The id as it leads a title cell, in the manner of this row or another. Empty for a task known by its name. */
function idPrefix(id: string, title: string, cell: string, collection: Collection): string {
  if (id === '' || (leadingId(cell) === null && id === plainText(title).trim())) return '';
  const cells = collection.holders.flatMap((holder) =>
    holder.records.slice(0, 1).map((task) => holder.textOf(task, 'title')),
  );
  const like = [cell, ...cells].map(leadingId).find((leading) => leading !== null);
  return like ? like.prefix.replace(like.id, () => id).replace(/ ?$/, ' ') : `**${id}** `;
}
