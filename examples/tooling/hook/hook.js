// All the shipped rules, and one more: code changes only under a claimed task.
import { runHook } from 'blackboard-md/node';

/** @type {import('blackboard-md/hooks').HookRule} */
function claimFirst({ path, actor, workspace }) {
  if (!path.startsWith('src/') || workspace.isPerson(actor)) return null;
  const tasks = workspace.files('status').flatMap(({ doc }) => doc.tasks);
  const isOwn = ({ owner }) => actor !== null && owner?.toLowerCase() === actor.toLowerCase();
  if (tasks.some((task) => task.status === 'in_progress' && isOwn(task))) return null;
  return { code: 'claim-first', message: `You have no task in progress. Claim one before you change ${path}.` };
}

await runHook({ rules: [claimFirst] });
