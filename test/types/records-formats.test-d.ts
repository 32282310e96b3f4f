import {
  type AgentRequest,
  type AgentState,
  type Decision,
  DecisionsFile,
  type FindingSeverity,
  FindingsFile,
  type Insight,
  InsightsFile,
  RequestsFile,
  StateFile,
  type ValidationFinding,
} from 'blackboard-md';
import { expectTypeOf, test } from 'vitest';

const context = { actor: 'seo' };

test('InsightsFile', () => {
  expectTypeOf(InsightsFile.parse('').kind).toEqualTypeOf<'insights'>();
  expectTypeOf(InsightsFile.parse('').entries).items.toHaveProperty('to').toEqualTypeOf<string[]>();
  expectTypeOf(InsightsFile.inbox('', 'seo', { latest: 3 })).toEqualTypeOf<Insight[]>();
  // @ts-expect-error An insight needs its readers.
  InsightsFile.add('', { text: 'x' }, context);
});

test('RequestsFile', () => {
  expectTypeOf(RequestsFile.parse('').requests)
    .items.toHaveProperty('status')
    .toEqualTypeOf<'open' | 'in_progress' | 'done' | 'blocked' | 'declined' | 'unknown'>();
  expectTypeOf(RequestsFile.openFor('', 'seo')).toEqualTypeOf<AgentRequest[]>();
  const added = RequestsFile.add('', { to: ['blog'], text: 'x' }, context);
  if (added.ok) expectTypeOf(added.id).toEqualTypeOf<string>();
  RequestsFile.setStatus('', 'R1', 'done', { actor: 'lead', for: 'seo', note: 'x' });
  // @ts-expect-error `unknown` is only ever read.
  RequestsFile.setStatus('', 'R1', 'unknown', context);
});

test('StateFile', () => {
  expectTypeOf(StateFile.parse('').agents).items.toExtend<AgentState>();
  expectTypeOf(StateFile.configure({ agents: ['seo'] }).settings.staleAfterDays).toEqualTypeOf<number>();
  // @ts-expect-error A line needs its writer.
  StateFile.setState('', { now: 'x' });
});

test('DecisionsFile', () => {
  expectTypeOf(DecisionsFile.parse('').decisions).items.toHaveProperty('answer').toEqualTypeOf<string | null>();
  expectTypeOf(DecisionsFile.settled('')).toEqualTypeOf<Decision[]>();
  const replaced = DecisionsFile.supersede('', 'D1', { answer: 'x' }, context);
  if (replaced.ok) expectTypeOf(replaced.id).toEqualTypeOf<string>();
  // @ts-expect-error A decision needs its answer.
  DecisionsFile.record('', { question: 'x' }, context);
});

test('FindingsFile', () => {
  expectTypeOf(FindingsFile.parse('').findings)
    .items.toHaveProperty('severity')
    .toEqualTypeOf<FindingSeverity | 'unknown' | null>();
  expectTypeOf(FindingsFile.forComponent('', 'cart')).toEqualTypeOf<ValidationFinding[]>();
  // @ts-expect-error Other words are read from files, but not passed in.
  FindingsFile.report('', { text: 'x', severity: 'major' }, context);
});
