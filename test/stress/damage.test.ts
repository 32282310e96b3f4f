// Every format's samples, damaged at random: nothing throws, no byte is lost, and nobody is locked out.
import {
  DecisionsFile,
  FindingsFile,
  InsightsFile,
  LogFile,
  NotesFile,
  RequestsFile,
  RoleCard,
  StateFile,
  StatusFile,
} from 'blackboard-md';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { by, errorsOf, fixture, fixturesIn, holds, hostileText } from '../support.ts';

const FORMATS = {
  decisions: DecisionsFile,
  findings: FindingsFile,
  insights: InsightsFile,
  log: LogFile,
  notes: NotesFile,
  requests: RequestsFile,
  'role-card': RoleCard,
  state: StateFile,
  status: StatusFile,
};

const damage = fc.record({ place: fc.nat(), length: fc.nat(30), text: hostileText });

function damaged(source, { place, length, text }) {
  const start = place % source.length;
  return source.slice(0, start) + text + source.slice(start + length);
}

test.each(Object.entries(FORMATS))('damaged %s files are kept whole, judged and merged', (folder, format) => {
  const samples = fc.constantFrom(...fixturesIn(folder).map(fixture));
  holds(40, samples, damage, damage, (base, first, second) => {
    const [ours, theirs] = [damaged(base, first), damaged(base, second)];
    expect(format.serialize(structuredClone(format.parse(ours)))).toBe(ours);
    expect(errorsOf(format, ours, ours, by('Ann'))).toEqual([]);
    const { diagnostics } = format.checkEdit(ours, theirs, by('Ann'));
    for (const { message } of [...diagnostics, ...format.lint(ours, by('Ann'))]) expect(message).toMatch(/\."?$/);
    const merged = format.merge(base, ours, theirs);
    expect(merged.ok).toBe(merged.conflicts.length === 0);
  });
});
