import { behalfIn } from '../../records/context.ts';
import { type Finding, listed, quote } from '../../records/diagnostic.ts';
import { addTo } from '../../records/groups.ts';
import { lazy } from '../../records/lazy.ts';
import { looseId, sameName, splitNames } from '../../records/names.ts';
import type { CheckInput, RuleInput } from '../../records/rules.ts';
import { announces, entriesNaming, idleHours, mentionsIn, readEvent, removedIds, speaksOfRemoval } from './events.ts';
import { cycles, cycleThrough, indexTasks, unmet } from './graph.ts';
import { dependencyNotDone, Protocol, statusInWords, type TaskEdit } from './protocol.ts';
import type { StatusDocument, StatusLogEntry, StatusOptions, Task } from './schema.ts';

type Edit = RuleInput<StatusDocument, StatusOptions>;
type State = CheckInput<StatusDocument, StatusOptions>;

function taskEdits({ changes }: Edit): TaskEdit[] {
  const edits = new Map<Task, TaskEdit & { fields: string[] }>();
  for (const change of changes) {
    if (change.collection !== 'tasks' || change.type === 'move') continue;
    if (change.type === 'add') edits.set(change.after, { before: null, after: change.after, fields: [] });
    else if (change.type === 'remove') edits.set(change.before, { before: change.before, after: null, fields: [] });
    else {
      const edit = edits.get(change.before) ?? { before: change.before, after: change.after, fields: [] };
      edit.fields.push(change.field);
      edits.set(change.before, edit);
    }
  }
  return [...edits.values()];
}

function newEntries({ changes }: Pick<Edit, 'changes'>): StatusLogEntry[] {
  return changes.flatMap((change) => (change.collection === 'log' && change.type === 'add' ? change.after : []));
}

/** Across several edits, a task is judged from where its logged release, reopening or update left it. */
function lastSteps(edits: readonly TaskEdit[], entries: readonly StatusLogEntry[]): TaskEdit[] {
  const loggedAs = (...actions: string[]): ((id: string) => boolean) =>
    mentionsIn(entries.filter((entry) => actions.includes(readEvent(entry).action)));
  const [wasReset, wasUpdated] = [loggedAs('release', 'unblock', 'reopen'), loggedAs('update')];
  return edits.map((edit) => {
    const { before, after } = edit;
    if (before === null || after === null) return edit;
    const reset = wasReset(after.id) && ({ status: 'pending', owner: null } as const);
    const updated = wasUpdated(after.id) && { dependsOn: after.dependsOn, owner: after.owner };
    return { ...edit, before: { ...before, ...reset, ...updated } };
  });
}

function isUnderWay({ status }: Task): boolean {
  return status === 'in_progress' || status === 'review' || status === 'done';
}

function added(now: readonly string[], old: readonly string[]): string[] {
  const known = new Set(old);
  return now.filter((id) => !known.has(id));
}

/** Whether the edit only removes a doubled row, or gives it an id of its own. */
function undoubles({ before, after, fields }: TaskEdit, { index }: Protocol): boolean {
  const twin = index().get(before?.id ?? '');
  if (before === null || twin === undefined) return false;
  // Removing the only row that holds a claim would take the task from its owner.
  return after === null ? before.status !== 'in_progress' || twin.status === 'in_progress' : fields.join() === 'id';
}

export function* taskRules(input: Edit): Generator<Finding> {
  const { before, after, context, settings } = input;
  const protocol = new Protocol(before, after, context, settings);
  // A range, or a task that appears or goes, changes what other rows depend on without touching them.
  const isTouched = ({ before: old, after: now, fields }: TaskEdit): boolean =>
    !old ||
    !now ||
    fields.join() !== 'dependsOn' ||
    added(old.dependsOn, now.dependsOn).some((id) => protocol.index().has(id)) ||
    ['dependsOn', 'title'].some(
      (field) => input.layouts.before.textOf(old, field) !== input.layouts.after.textOf(now, field),
    );
  const all = taskEdits(input);
  const edits = all.filter((edit) => isTouched(edit) && !undoubles(edit, protocol));
  // A new file records work as it stands, whoever writes it down.
  if (before.source.trim() !== '') {
    for (const edit of context.span ? lastSteps(edits, newEntries(input)) : edits)
      for (const finding of protocol.judge(edit)) yield withPlaceOfMark(finding, input);
  }
  for (const pair of input.reworded) {
    if ('status' in pair.before)
      yield* protocol.judge({ before: pair.before as Task, after: pair.after as Task, fields: ['status'] });
  }
  yield* unloggedChanges(input, edits);
  yield* lookAlikes(all, protocol);
  yield* newCycles(all, protocol);
  yield* undermined(edits, after, protocol);
}

/** An agent that recorded a person's word in vain is told where it counts. */
function withPlaceOfMark(finding: Finding, input: Edit): Finding {
  if (finding.code !== 'not-owner' || !newEntries(input).some(({ text }) => behalfIn(text, input.settings)))
    return finding;
  const hint =
    'To record what a person said, put "(on behalf of …)" right after your name in an entry that names the task.';
  return { ...finding, message: `${finding.message} ${hint}` };
}

/** They may stand in one of the other columns, such as `Waiting on`. */
function changesOnlyDependencies({ fields }: TaskEdit): boolean {
  return fields.filter((field) => !field.startsWith('fields.')).join() === 'dependsOn';
}

/** One row goes, or is renamed, and nothing else happens. */
function isLoneRemoval([first, second, third]: readonly TaskEdit[]): boolean {
  if (second === undefined) return true;
  const [now, old] = [first?.before === null && first.after, second.after === null && second.before];
  return !third && !!now && !!old && now.position.start.line === old.position.start.line && now.status === old.status;
}

function* unloggedChanges({ changes, before, layouts }: Edit, edits: readonly TaskEdit[]): Generator<Finding> {
  const entries = newEntries({ changes });
  const [isLogged, isLoggedAsRemoved] = [mentionsIn(entries), mentionsIn(entries.filter(speaksOfRemoval))];
  const hasLog = layouts.before.holds('log');
  const gone = edits.flatMap((edit) => (edit.before && edit.before.id !== edit.after?.id ? edit.before : []));
  // The entry may come in an edit of its own, before the row goes.
  const announced = new Set(gone.length === 0 ? [] : removedIds(before.log));
  const lost = gone.filter(({ id }) => !isLoggedAsRemoved(id) && !announced.has(id));
  if (lost[0]) {
    // With no log to say so, only an edit that does nothing else is plainly meant.
    const isMeant =
      !hasLog && isLoneRemoval(edits.filter((edit) => !changesOnlyDependencies(edit))) && layouts.after.holds('tasks');
    const step = hasLog
      ? `add a log entry such as "<your name> removed ${lost[0].id}"`
      : 'do so in an edit that changes nothing else';
    const message = `This edit loses ${listed(lost.map(({ id }) => id))}. Read the file again and keep every row; to remove one on purpose, ${step}.`;
    if (!isMeant) yield { code: 'row-removed', message, at: lost[0] };
  }
  const earlier = entriesNaming(before.log);
  const latestOn = (id: string) => earlier(id).at(layouts.before.orderOf('log') === 'newest-first' ? 0 : -1);
  for (const { before: old, after: now } of hasLog ? edits : []) {
    if (old === null || now === null || isLogged(now.id)) continue;
    const dropped = added(old.dependsOn, now.dependsOn).filter((id) => !isLoggedAsRemoved(id));
    if (dropped.length === 0 && (old.status === now.status || announces(latestOn(now.id), now))) continue;
    const what =
      old.status === now.status ? `no longer depends on ${listed(dropped)}` : `is now ${statusInWords(now.status)}`;
    const message = `${now.id} ${what}, and the log does not say so. Add an entry that names ${now.id}, with the reason if there is one.`;
    yield {
      code: 'missing-log-entry',
      severity: 'warning',
      message,
      at: now,
      field: old.status === now.status ? 'dependsOn' : 'status',
    };
  }
}

/** A new id that people would take for an existing one, and a namesake that goes as if it were a copy. */
function* lookAlikes(edits: readonly TaskEdit[], { index }: Protocol): Generator<Finding> {
  const loose = lazy(() => {
    const ids = new Map<string, string[]>();
    for (const id of index().keys()) addTo(ids, looseId(id), id);
    return ids;
  });
  for (const { before, after } of edits) {
    const twin = before && !after ? index().get(before.id) : undefined;
    if (before && twin && twin.title !== before.title) {
      const message = `The removed ${before.id} was ${quote(before.title)}, not a copy of the one that stays. Add it again under its own id if it is still wanted.`;
      yield { code: 'row-removed', severity: 'warning', message, at: twin };
    }
    const other =
      after &&
      before?.id !== after.id &&
      loose()
        .get(looseId(after.id))
        ?.find((id) => id !== after.id);
    if (other)
      yield {
        code: 'duplicate-id',
        message: `${after.id} would be taken for ${other}. Give it an id of its own.`,
        at: after,
        field: 'id',
      };
  }
}

function cycleFinding(task: Task, via: string, group: readonly Task[]): Finding {
  const way = cycleThrough(task, via, group);
  const shown = way.length > 12 ? [...way.slice(0, 8), `(${way.length - 10} more)`, ...way.slice(-2)] : way;
  return {
    code: 'dependency-cycle',
    message: `These tasks wait for each other: ${shown.join(' → ')}. Drop one of the dependencies.`,
    at: task,
    field: 'dependsOn',
  };
}

/** A cycle is the edit's fault if one of its edges is new. */
function* newCycles(edits: readonly TaskEdit[], { index }: Protocol): Generator<Finding> {
  const newEdges = new Map(
    edits.flatMap(({ before, after }) =>
      after ? [[after, added(after.dependsOn, before?.dependsOn ?? [])] as const] : [],
    ),
  );
  if ([...newEdges.values()].every((ids) => ids.length === 0)) return;
  for (const group of cycles(index())) {
    const members = new Set(group.map(({ id }) => id));
    const viaOf = (task: Task): string | undefined => newEdges.get(task)?.find((id) => members.has(id));
    const task = group.find((member) => viaOf(member) !== undefined);
    if (task) yield cycleFinding(task, viaOf(task) ?? '', group);
  }
}

/** Work under way whose dependency is added or reopened later. */
function* undermined(edits: readonly TaskEdit[], { tasks }: StatusDocument, { index }: Protocol): Generator<Finding> {
  const reopened = new Set(
    edits.flatMap(({ before, after }) =>
      before?.status === 'done' && after && after.status !== 'done' ? after.id : [],
    ),
  );
  const earlier = new Map(edits.map(({ before, after }) => [after, before]));
  for (const task of reopened.size > 0 ? tasks : edits.flatMap(({ after }) => after ?? [])) {
    const before = earlier.has(task) ? earlier.get(task) : task;
    if (!isUnderWay(task) || before?.status !== task.status) continue;
    const ids = [...added(task.dependsOn, before.dependsOn), ...task.dependsOn.filter((id) => reopened.has(id))];
    if (ids.length > 0) yield* dependencyNotDone(task, unmet([...new Set(ids)], index()), index());
  }
}

export function* oneOwner({ doc, layout, context }: State): Generator<Finding> {
  // Only the actor can tell that `ann/login` is its one name.
  const isActor = (owner: string): boolean => /^[\w./-]+$/.test(owner) && sameName(owner, context.actor);
  for (const task of doc.tasks) {
    if (task.status !== 'in_progress') continue;
    const place = { at: task, field: 'owner' };
    if (task.owner !== null && splitNames(task.owner).length > 1 && !isActor(task.owner)) {
      yield {
        code: 'multiple-owners',
        message: `${task.id} is in progress with several owners: ${listed(splitNames(task.owner))}. Keep one, or split the task.`,
        ...place,
      };
    } else if (task.owner === null && layout.has(task, 'owner') && layout.damageOf(task) === null) {
      yield {
        code: 'missing-owner',
        message: `${task.id} is in progress with no owner. Name its owner, or set it back to pending.`,
        ...place,
      };
    }
  }
}

export function* soundGraph({ doc }: State): Generator<Finding> {
  const index = indexTasks(doc.tasks);
  for (const task of doc.tasks)
    if (isUnderWay(task)) yield* dependencyNotDone(task, unmet(task.dependsOn, index), index);
  for (const group of cycles(index)) {
    const [task] = group as [Task];
    const members = new Set(group.map(({ id }) => id));
    yield cycleFinding(task, task.dependsOn.find((id) => members.has(id)) ?? '', group);
  }
}

export function* liveClaims({ doc, context, settings }: State): Generator<Finding> {
  const claimed = doc.tasks.filter(({ status }) => status === 'in_progress');
  if (claimed.length === 0) return;
  const idle = idleHours(doc, context);
  for (const task of claimed) {
    const hours = idle(task);
    if (hours === null || hours < settings.staleAfterHours) continue;
    const message = `${task.id} has shown no sign of work for ${Math.floor(hours)} hours. Its owner can add a note to the log, or anyone can release it with a reason.`;
    yield { code: 'stale-claim', severity: 'warning', message, at: task, field: 'status' };
  }
}
