import { DecisionsFile } from '../../formats/decisions.ts';
import { FindingsFile } from '../../formats/findings.ts';
import { LogFile } from '../../formats/log.ts';
import { sameName } from '../../records/names.ts';
import { roleIn } from '../roster.ts';
import { type Answers, type Area, readArea } from './answers.ts';
import { header, limits, numbered, opening, page, table, weeklyChecklist } from './text.ts';

const ROUTINE = [
  'Read HANDOVER.md and the settled decisions, which are not open to debate. `npx blackboard brief <your name>` prints your part of the files.',
  'The lead keeps MIGRATION-MAP.md, PROGRESS.md and DECISIONS.md, triages the findings, and writes no code.',
  'A builder works on its own component and its findings, and notes what it learns in TECHNICAL.md.',
  'The validator checks the result without reading TECHNICAL.md, and reports in VALIDATION.md.',
  'Before you stop, write what you did and what comes next under your name in HANDOVER.md.',
];

const WEEKLY = ['Triage each open finding.', 'Check that the map shows what each builder really has.'];

export function teamCells({ name }: Area, role: string): { role: string; opening: string } {
  return { role, opening: opening(name, 'CLAUDE.md') };
}

export function scaffoldTeam(given: Answers): Record<string, string> {
  const named = given.areas.length > 0 ? given.areas : [readArea('lead')];
  const isLeadAlone = given.areas.every(({ name }) => name === given.coordinator);
  const others = ['builder', 'validator'].filter((name) => isLeadAlone && !sameName(name, given.coordinator));
  const areas = [...named, ...others.map(readArea)];
  const coordinator = given.coordinator ?? areas.find(({ name, role }) => /^lead$/i.test(role ?? name))?.name ?? null;
  const rows = areas.map((area) => {
    const implied = roleIn(['validator'], area.name) ?? 'builder';
    const cells = teamCells(area, area.name === coordinator ? 'lead' : (area.role ?? implied));
    return [area.name, cells.role, area.owns, area.never, cells.opening];
  });
  const root = page(
    '# Team',
    header({ ...given, coordinator }),
    '## Agents',
    table(['Agent', 'Role', 'Owns', 'Must never', 'First sentence'], rows),
    '## Session routine',
    numbered(ROUTINE),
    ...limits(given, 'Have the lead ask in DECISIONS.md'),
    ...weeklyChecklist(WEEKLY),
  );
  return {
    'CLAUDE.md': root,
    'MIGRATION-MAP.md': page('# Migration map', table(['ID', 'Component', 'Status', 'Owner', 'Depends on'], [])),
    'PROGRESS.md': LogFile.create({ title: 'Progress log' }),
    'DECISIONS.md': DecisionsFile.create(),
    'VALIDATION.md': FindingsFile.create(),
    'TECHNICAL.md': page('# Technical notes'),
    'HANDOVER.md': page('# Handover', ...areas.flatMap(({ name }) => [`## ${name}`, 'No session yet.'])),
  };
}
