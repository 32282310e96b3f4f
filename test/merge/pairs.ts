// Pairs of legal edits to one board, and what their merge must hold, worked out from the operations and the values alone.
import { StatusFile } from 'blackboard-md';
import { randomSource } from '../bench/harness.ts';

const AGENTS = ['Ann', 'Bob', 'Cy'];
const FIELDS = ['title', 'status', 'owner'];

function startingBoard(random) {
  const tasks = Array.from({ length: 8 + random(13) }, (_, index) => ({
    id: `T${index + 1}`,
    title: `Step ${index + 1}`,
    status: index < 2 ? 'done' : index < 4 ? 'in_progress' : 'pending',
    owner: index < 4 ? AGENTS[random(3)] : null,
    dependsOn: index > 3 && random(3) === 0 ? [`T${1 + random(index)}`] : [],
  }));
  return StatusFile.create({ tasks, log: [{ date: '2026-03-02', time: '08:00', text: 'File initialized.' }] });
}

function editedSide(base, random, side) {
  const claims = new Set();
  let text = base;
  for (let [step, wanted] = [0, 1 + random(3)]; step < wanted; ) {
    const { tasks } = StatusFile.parse(text);
    const task = tasks[random(tasks.length)];
    const actor = task.status === 'in_progress' ? task.owner : AGENTS[random(3)];
    const context = { actor, now: Date.UTC(2026, 2, 2, 9, 2 * step + side), timeZone: 'UTC', reason: 'Agreed.' };
    const claim = () => StatusFile.claim(text, task.id, context);
    const update = (patch) => StatusFile.updateTask(text, task.id, patch, context);
    const operations = [
      claim,
      claim,
      claim,
      () => StatusFile.complete(text, task.id, context),
      () => StatusFile.release(text, task.id, context),
      () => StatusFile.block(text, task.id, context),
      () => StatusFile.note(text, `Note ${random(1000)}.`, context),
      () => StatusFile.addTask(text, { title: `New ${side}.${step}` }, context),
      () => StatusFile.removeTask(text, task.id, context),
      () => update({ title: `Renamed ${side}.${step}` }),
      () => update({ dependsOn: [...task.dependsOn, tasks[random(tasks.length)].id] }),
    ];
    const operation = operations[random(operations.length)];
    const result = operation();
    if (!result.ok || result.text === text) continue;
    if (operation === claim) claims.add(task.id);
    text = result.text;
    step++;
  }
  return { text, claims };
}

/** The tasks and entries of a board, in an order of their own. */
export function contentOf(text) {
  const { tasks, log } = StatusFile.parse(text);
  return sorted(tasks, log.map(entryLine));
}

const entryLine = ({ date, time, text }) => `${date} ${time} ${text}`;
const taskLine = (task) => JSON.stringify([task.id, ...FIELDS.map((field) => task[field]), task.dependsOn.toSorted()]);
const sorted = (tasks, entries) => [...tasks.map(taskLine).sort(), ...entries.sort()].join('\n');

/** Null if the two versions clash, and undefined if the task is removed. */
function mergedTask(base, ours, theirs, isClaimedTwice) {
  if (!base) return ours && theirs ? null : (ours ?? theirs);
  if (!ours || !theirs) return taskLine(ours ?? theirs ?? base) === taskLine(base) ? undefined : null;
  if (isClaimedTwice && ours.status !== 'pending' && theirs.status !== 'pending') return null;
  const changed = (task, field) => task[field] !== base[field];
  if (FIELDS.some((field) => changed(ours, field) && changed(theirs, field) && ours[field] !== theirs[field]))
    return null;
  const takesOver = (a, b) =>
    base.status === 'in_progress' && changed(a, 'status') && !changed(a, 'owner') && changed(b, 'owner');
  if (takesOver(ours, theirs) || takesOver(theirs, ours)) return null;
  const values = FIELDS.map((field) => [field, changed(ours, field) ? ours[field] : theirs[field]]);
  return {
    id: base.id,
    ...Object.fromEntries(values),
    dependsOn: [...new Set([...ours.dependsOn, ...theirs.dependsOn])],
  };
}

function breaksGraph(merged, [base, ...sides]) {
  const reaches = (from, target, seen = new Set()) =>
    (merged.get(from)?.dependsOn ?? []).some(
      (id) => id === target || (!seen.has(id) && reaches(id, target, seen.add(id))),
    );
  const isEarly = (tasks, id) =>
    ['in_progress', 'done'].includes(tasks.get(id)?.status) &&
    tasks.get(id).status !== base.get(id)?.status &&
    tasks.get(id).dependsOn.some((other) => tasks.get(other)?.status !== 'done');
  return [...merged.values()].some(
    ({ id, dependsOn }) =>
      dependsOn.some((other) => !merged.has(other)) ||
      reaches(id, id) ||
      (isEarly(merged, id) && !sides.some((side) => isEarly(side, id))),
  );
}

/** `expected` is the content of the right merge, or null where the edits clash. */
export function pairOf(seed) {
  const random = randomSource(seed);
  const base = startingBoard(random);
  const [ours, theirs] = [0, 1].map((side) => editedSide(base, random, side));
  const documents = [base, ours.text, theirs.text].map((text) => StatusFile.parse(text));
  const versions = documents.map(({ tasks }) => new Map(tasks.map((task) => [task.id, task])));
  const tasks = [...new Set(versions.flatMap((version) => [...version.keys()]))]
    .map((id) =>
      mergedTask(...versions.map((version) => version.get(id)), ours.claims.has(id) && theirs.claims.has(id)),
    )
    .filter((task) => task !== undefined);
  const clashes = tasks.includes(null) || breaksGraph(new Map(tasks.map((task) => [task.id, task])), versions);
  const entries = [...new Set(documents.flatMap(({ log }) => log.map(entryLine)))];
  return { base, ours: ours.text, theirs: theirs.text, expected: clashes ? null : sorted(tasks, entries) };
}
