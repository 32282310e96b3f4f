// A workspace in its first hours: no coordinator, no name, a new agent.
import { StatusFile } from 'blackboard-md';
import { openWorkspace, scaffold } from 'blackboard-md/workspace';
import { expect, it } from 'vitest';
import { as, errors, places, play, time } from './helpers.ts';

it.each(['team', 'folders'] as const)('%s warns that nobody coordinates', (layout) => {
  const workspace = openWorkspace(scaffold({ layout, agents: ['api', 'web'] }));
  expect(places(workspace.lint(time))).toEqual(['CLAUDE.md missing-coordinator']);
});

it('a reader with no name learns the first sentences', () => {
  expect(
    openWorkspace(scaffold({ layout: 'folders', agents: ['lead', 'api'] })).brief(null).text,
  ).toBe(`# Briefing for a new agent

## You have no name yet. A session begins with one of these

- You are the lead agent, start from lead/role.md
- You are the api agent, start from api/role.md
`);
});

it.each(['status', 'ops', 'team', 'folders'] as const)("a person's name may have initials in %s", (layout) => {
  const workspace = openWorkspace(scaffold({ layout, agents: ['lead'], person: 'A. B. Owner' }));
  expect([workspace.isPerson('A. B. Owner'), workspace.isPerson('A')]).toEqual([true, false]);
});

it.each([
  ['ops', 'ops/STATE.md'],
  ['team', 'HANDOVER.md'],
  ['folders', 'web/log.md'],
] as const)('%s records on whose word an agent was added', (layout, path) => {
  const context = { ...as('lead'), onBehalfOf: 'Operator' };
  const start = scaffold({ layout, agents: ['lead', 'api'], coordinator: 'lead' });
  const files = play(start, context, (workspace) => workspace.addAgent('web', context));
  expect(Object.keys(files).filter((one) => files[one].includes('(on behalf of Operator)'))).toEqual([path]);
  expect(errors(files)).toEqual([]);
});

it('an empty handoff does not wipe the last one', () => {
  const workspace = openWorkspace(scaffold({ layout: 'ops', agents: ['seo'] }));
  expect(places(workspace.endSession({ handoff: ' ' }, as('seo')))).toEqual(['. invalid-argument']);
});

it('a blocked task is shown with its latest reason', () => {
  let text = StatusFile.create({
    tasks: [
      { id: 'T1', title: 'Pay', owner: 'Builder' },
      { id: 'T2', title: 'Ship' },
    ],
  });
  for (const [move, id, reason] of [
    ['block', 'T1', 'no account'],
    ['unblock', 'T1'],
    ['block', 'T1', 'keys: none yet'],
    ['block', 'T2', 'legal review'],
  ])
    text = StatusFile[move](text, id, { ...as('Builder'), reason }).text;
  const workspace = openWorkspace({ 'STATUS.md': text });
  const lines = (name) => workspace.brief(name, time).text.match(/^- (?!\d).*/gm);
  expect([lines('Builder'), lines('Operator')]).toEqual([
    ['- T1 Pay (blocked; Builder): keys: none yet', '- T2 Ship is blocked: legal review'],
    ['- Builder, blocked: T1 Pay: keys: none yet (STATUS.md)', '- Nobody, blocked: T2 Ship: legal review (STATUS.md)'],
  ]);
});
