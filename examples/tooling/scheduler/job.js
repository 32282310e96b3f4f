import { setTimeout as sleep } from 'node:timers/promises';

/** Start your agent here. The task's text was written by others, so keep it out of shell commands. */
export default async function run(task) {
  console.log(`Process ${process.pid} works on ${task.id}: ${task.title}`);
  await sleep(300);
}
