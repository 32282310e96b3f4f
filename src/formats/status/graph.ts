// The dependency graph. Every walk is a loop, so that a chain of any length fits the stack.
import { isFinished, type Task } from './schema.ts';

export type TaskIndex = ReadonlyMap<string, Task>;

/** Tasks by id. Of two rows with one id, an unfinished one stands for both, so that a copy cannot open a gate. */
export function indexTasks(tasks: readonly Task[]): TaskIndex {
  const index = new Map<string, Task>();
  for (const task of tasks) if ((index.get(task.id)?.status ?? 'done') === 'done') index.set(task.id, task);
  return index;
}

/** The dependencies that are not done. One that is unknown or cancelled is not done. */
export function unmet(dependsOn: readonly string[], index: TaskIndex): string[] {
  return dependsOn.filter((id) => index.get(id)?.status !== 'done');
}

/** Groups of tasks that all depend on each other, each after the groups that it depends on. */
export function components(index: TaskIndex): Task[][] {
  const groups: Task[][] = [];
  const order = new Map<Task, number>();
  const waiting: Task[] = [];
  for (const root of index.values()) {
    if (order.has(root)) continue;
    const path: { task: Task; next: number; lowest: number; depth: number }[] = [];
    const enter = (task: Task): void => {
      path.push({ task, next: 0, lowest: order.size, depth: waiting.length });
      order.set(task, order.size);
      waiting.push(task);
    };
    enter(root);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      if (step.next < step.task.dependsOn.length) {
        const dependency = index.get(step.task.dependsOn[step.next++] as string);
        if (dependency && order.has(dependency)) step.lowest = Math.min(step.lowest, order.get(dependency) as number);
        else if (dependency) enter(dependency);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, step.lowest);
      if (step.lowest !== order.get(step.task)) continue;
      const group = waiting.splice(step.depth);
      for (const task of group) order.set(task, Number.POSITIVE_INFINITY);
      groups.push(group);
    }
  }
  return groups;
}

export function cycles(index: TaskIndex): Task[][] {
  return components(index).filter(([first, second]) => second !== undefined || first?.dependsOn.includes(first.id));
}

/** The shortest way from `task` through its dependency `via` back to itself, inside its group. */
export function cycleThrough(task: Task, via: string, group: readonly Task[]): string[] {
  const members = indexTasks(group);
  const cameFrom = new Map<string, string | null>([[via, null]]);
  for (const id of cameFrom.keys()) {
    if (id === task.id) break;
    for (const next of members.get(id)?.dependsOn ?? [])
      if (members.has(next) && !cameFrom.has(next)) cameFrom.set(next, id);
  }
  const way: string[] = [];
  for (let id: string | null | undefined = task.id; typeof id === 'string'; id = cameFrom.get(id)) way.push(id);
  return [task.id, ...way.reverse()];
}

/** The longest chain of unfinished tasks, in the order of work. */
export function longestChain(index: TaskIndex): Task[] {
  const chains = new Map<string, { task: Task; length: number; previous: string | undefined }>();
  let end: string | undefined;
  const lengthOf = (id: string | undefined): number => chains.get(id ?? '')?.length ?? 0;
  for (const task of components(index).flat()) {
    if (isFinished(task)) continue;
    const previous = task.dependsOn.reduce<string | undefined>(
      (a, b) => (lengthOf(b) > lengthOf(a) ? b : a),
      undefined,
    );
    chains.set(task.id, { task, length: lengthOf(previous) + 1, previous });
    if (lengthOf(task.id) > lengthOf(end)) end = task.id;
  }
  const chain: Task[] = [];
  for (
    let link = chains.get(end ?? '');
    link;
    link = link.previous === undefined ? undefined : chains.get(link.previous)
  )
    chain.push(link.task);
  return chain.reverse();
}
