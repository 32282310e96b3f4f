// Claim, work, report, repeat. `updateFile` reads and writes under one lock, so no task is taken twice.
import { setTimeout as sleep } from 'node:timers/promises';
import { formatDiagnostics, StatusFile } from 'blackboard-md';
import { updateFile } from 'blackboard-md/node';

const [path, job, actor, ...crew] = process.argv.slice(2);
const { default: run } = await import(job);

async function work(task) {
  try {
    await run(task);
    const finished = await updateFile(path, (text) => StatusFile.complete(text, task.id, { actor }));
    if (!finished.ok) throw new Error(finished.diagnostics[0].message);
  } catch (error) {
    await updateFile(path, (text) => StatusFile.block(text, task.id, { actor, reason: String(error) }));
  }
}

// The channel closes if the scheduler dies.
while (process.connected) {
  // The tasks come from the same text as the claim, so nothing can finish between the two.
  const { tasks, ...claim } = await updateFile(path, (text) => {
    const doc = StatusFile.parse(text);
    return { ...StatusFile.claimNext(doc, { actor }), tasks: doc.tasks };
  });
  if (claim.ok) await work(tasks.find(({ id }) => id === claim.id));
  else if (claim.diagnostics[0].code !== 'nothing-ready')
    throw new Error(formatDiagnostics(claim.diagnostics, { path }));
  else if (tasks.some(({ status, owner }) => status === 'in_progress' && crew.includes(owner))) await sleep(50);
  else break;
}
