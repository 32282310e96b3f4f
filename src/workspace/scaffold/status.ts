import { StatusFile } from '../../formats/status/index.ts';
import type { Answers } from './answers.ts';
import { field, header, limits, numbered, opening, page, weeklyChecklist } from './text.ts';

export const PROTOCOL: readonly string[] = numbered([
  'Read this file again before each change, and change only the lines that you must.',
  'Take a pending task whose dependencies are all done: set it to in_progress, with your name as its owner.',
  'Leave a task that another agent has in progress alone.',
  'When you stop, set your task to done, to blocked with the reason, or back to pending.',
  'Add a log entry for each change of status. Entries that are there stay as they are.',
]);

export function scaffoldStatus(answers: Answers): Record<string, string> {
  const [title = '', ...tasksAndLog] = StatusFile.create().trimEnd().split('\n\n');
  const agents = answers.areas.flatMap(({ name, owns, never }) => [
    `- "${opening(name, 'STATUS.md')}"`,
    `  ${field('Owns', owns)}`,
    `  ${field('Must never', never)}`,
  ]);
  const text = page(
    title,
    header(answers),
    '## Protocol',
    PROTOCOL,
    '## Agents',
    agents.length > 0 ? agents : `Start each with "${opening('NAME', 'STATUS.md')}".`,
    ...limits(answers, 'Add a task with the person as its owner'),
    ...weeklyChecklist(['Release each claim that has gone stale.', 'Unblock, reassign or cancel each blocked task.']),
    '## Tasks',
    ...tasksAndLog,
  );
  return { 'STATUS.md': text };
}
