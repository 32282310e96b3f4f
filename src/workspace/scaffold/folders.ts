import { LogFile } from '../../formats/log.ts';
import type { Answers, Area } from './answers.ts';
import { NOT_STARTED } from './ops.ts';
import { field, header, limits, numbered, opening, page, scope, table, weeklyChecklist } from './text.ts';

/** How many entries log.md keeps. */
export const LOG_LENGTH = 20;

/** The fields of the coordinator's state.md that are written for the person. */
export const DASHBOARD = ['Phase', 'Progress', 'Decisions', 'Blockers'] as const;

const ROUTINE = [
  'Read role.md, todo.md, state.md and memory.md in your folder, and not history.log. `npx blackboard brief <your name>` prints all four.',
  "Work on your to-dos. Do not read or write another agent's folder. Only the coordinator writes todo.md.",
  'Before you stop, write in state.md what is done and what blocks you, and in memory.md what you will need again.',
  `Add an entry to log.md with your wake time, sleep time and action. Move all but the last ${LOG_LENGTH} to history.log.`,
];

const WEEKLY = [
  'Read every state.md, and tick the to-dos that are done.',
  'Give work to each idle agent, and find out why a stalled one has stopped.',
  'Bring the dashboard in your state.md up to date.',
];

export function agentFolder(area: Area, isCoordinator: boolean): Record<string, string> {
  const { name, folder } = area;
  const dashboard = isCoordinator
    ? DASHBOARD.map((label) => field(label, label === 'Phase' ? NOT_STARTED : 'none'))
    : [];
  return {
    [`${folder}/role.md`]: page(
      opening(name, `${folder}/role.md`),
      ...scope(area),
      ...(isCoordinator ? weeklyChecklist(WEEKLY) : []),
    ),
    [`${folder}/todo.md`]: page('# To do'),
    [`${folder}/state.md`]: page('# State', [field('Now', NOT_STARTED), field('Blocked by', 'none'), ...dashboard]),
    [`${folder}/memory.md`]: page('# Memory', '## Learned'),
    [`${folder}/log.md`]: LogFile.create(),
    [`${folder}/history.log`]: '',
  };
}

export function scaffoldFolders(answers: Answers): Record<string, string> {
  const { areas, coordinator } = answers;
  const rows = areas.map(({ name, folder, role, owns, never }) => {
    return [name, `${folder}/`, name === coordinator ? 'coordinator' : (role ?? ''), owns, never];
  });
  const root = page(
    '# Agents',
    header(answers),
    '## Folders',
    'Start each agent with the first sentence of the role.md in its folder.',
    table(['Agent', 'Folder', 'Role', 'Owns', 'Must never'], rows),
    '## Session routine',
    numbered(ROUTINE),
    ...limits(answers, 'Name the action under "Blocked by" in your state.md'),
    ...(coordinator === null ? weeklyChecklist(WEEKLY) : []),
  );
  return {
    'CLAUDE.md': root,
    ...Object.assign({}, ...areas.map((area) => agentFolder(area, area.name === coordinator))),
  };
}
