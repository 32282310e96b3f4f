// The board is the only queue. Workers take their own tasks from it, and people may edit it meanwhile.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { StatusFile } from 'blackboard-md';
import { readText, updateFile } from 'blackboard-md/node';

const tasksOf = (path) => StatusFile.parse(readText(path)).tasks;

/**
 * Runs workers until no task can start, and returns the tasks that are left.
 * `job` is the URL of a module whose default export does one task, or throws.
 */
export async function drain(path, { job, workers = 3 }) {
  // Each run has names of its own, so it never waits for a claim that an earlier run left behind.
  const crew = Array.from({ length: workers }, (_, index) => `w${process.pid}-${index + 1}`);

  async function supervise(actor) {
    for (;;) {
      const worker = fork(new URL('worker.js', import.meta.url), [path, String(job), actor, ...crew]);
      const [code, signal] = await once(worker, 'exit');
      const held = tasksOf(path).find(({ status, owner }) => status === 'in_progress' && owner === actor);
      if (held === undefined && code === 0) return;
      const reason = `The worker ended with ${signal ?? `status ${code}`}.`;
      if (held === undefined) throw new Error(reason);
      // The task may be what killed the worker, so it waits for a person and is not tried again.
      await updateFile(path, (text) => StatusFile.block(text, held.id, { actor, reason }));
    }
  }

  await Promise.all(crew.map(supervise));
  return tasksOf(path).filter(({ status }) => status !== 'done' && status !== 'cancelled');
}
