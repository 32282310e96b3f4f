import { DecisionsFile } from '../../formats/decisions.ts';
import { InsightsFile } from '../../formats/insights.ts';
import { RequestsFile } from '../../formats/requests.ts';
import { StateFile } from '../../formats/state.ts';
import { MISSING } from '../root-file.ts';
import type { Answers, Area } from './answers.ts';
import { header, limits, numbered, opening, page, scope, table, weeklyChecklist } from './text.ts';

export const NOT_STARTED = 'Not started';

const ROUTINE = [
  'Read your card, ops/STATE.md, the insights for you with the latest 12, your open requests, and new answers to your questions in ops/DECISIONS.md. `npx blackboard brief <your name>` prints them all.',
  'Work in your own folder. If another area must change, leave its agent an insight in ops/INSIGHTS.md.',
  'Before you stop, update the plan and the handoff in your card, your line in ops/STATE.md and the status of your requests.',
  'Commit your own changes, by path. The history is local and shared: no push, reset, rebase or force.',
];

const WEEKLY = [
  'Read every line of ops/STATE.md, and ask about each that is stale or blocked.',
  "Read the week's insights, and turn those that call for work into requests.",
  'Chase or withdraw each overdue request.',
];

export function opsCard(area: Area, isCoordinator: boolean): Record<string, string> {
  const path = `${area.folder}/CLAUDE.md`;
  const card = page(
    opening(area.name, path),
    ...scope(area),
    ...(isCoordinator ? weeklyChecklist(WEEKLY) : []),
    '## Plan',
    MISSING,
    '## Handoff',
    'No session yet.',
  );
  return { [path]: card };
}

export function scaffoldOps(answers: Answers): Record<string, string> {
  const { areas, coordinator, today } = answers;
  const root = page(
    '# Operations',
    header(answers),
    '## Areas',
    "Start each agent with the first sentence of the CLAUDE.md in its folder. Only that card is the agent's own.",
    table(
      ['Agent', 'Folder', 'Owns', 'Must never'],
      areas.map(({ name, folder, owns, never }) => [name, `${folder}/`, owns, never]),
    ),
    '## Session routine',
    numbered(ROUTINE),
    ...limits(answers, 'Ask in ops/DECISIONS.md'),
    ...(coordinator === null ? weeklyChecklist(WEEKLY) : []),
  );
  return {
    'CLAUDE.md': root,
    'ops/STATE.md': StateFile.create({
      agents: areas.map(({ name }) => ({ agent: name, now: NOT_STARTED, updated: today })),
    }),
    'ops/INSIGHTS.md': InsightsFile.create(),
    'ops/REQUESTS.md': RequestsFile.create(),
    'ops/DECISIONS.md': DecisionsFile.create(),
    ...Object.assign({}, ...areas.map((area) => opsCard(area, area.name === coordinator))),
  };
}
