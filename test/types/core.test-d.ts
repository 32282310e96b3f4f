// Checked by the compiler, and never run.
import {
  type Diagnostic,
  defineFormat,
  type Edit,
  LogFile,
  StatusFile,
  type Task,
  type TaskStatus,
} from 'blackboard-md';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

declare const text: string;
const actor = 'Ann';

const doc = StatusFile.parse(text);
expectTypeOf(doc.kind).toEqualTypeOf<'status'>();
expectTypeOf(doc.tasks[0]?.status).toEqualTypeOf<TaskStatus | undefined>();
expectTypeOf(StatusFile.configure({ coordinator: 'Lead', staleAfterHours: 1 }).ready(doc)).toEqualTypeOf<Task[]>();

const next = StatusFile.claimNext(doc, { actor });
expectTypeOf(next.diagnostics).toEqualTypeOf<Diagnostic[]>();
// @ts-expect-error A refusal has no text.
next.text;
if (next.ok) {
  expectTypeOf(next.id).toEqualTypeOf<string>();
  expectTypeOf(next.edits).toEqualTypeOf<Edit[]>();
  for (const change of next.changes) {
    if (change.collection === 'tasks' && change.type === 'set' && change.field === 'status')
      expectTypeOf(change.to).toEqualTypeOf<TaskStatus>();
  }
}

const rotated = LogFile.rotate(text, text, { keep: 5 });
if (rotated.ok) expectTypeOf(rotated.archive).toEqualTypeOf<string>();

// @ts-expect-error An operation needs an actor.
StatusFile.claim(text, 'T1', {});
// @ts-expect-error So does one that declares no context of its own.
LogFile.append(text, 'Hello');
// @ts-expect-error There is no such status.
StatusFile.move(text, 'T1', 'finished', { actor });
// @ts-expect-error There is no such setting.
StatusFile.configure({ cordinator: 'Lead' });
// @ts-expect-error A log is no board.
StatusFile.lint(LogFile.parse(text));

const schema = z.object({ id: z.string(), state: z.enum(['open', 'fixed']), points: z.number().nullable() });

const Bugs = defineFormat({
  kind: 'bugs',
  records: { bugs: { shape: 'table', key: 'id', schema } },
  checks: [({ doc }) => doc.bugs.filter(({ points }) => points === 0).map((at) => ({ code: 'free', message: '', at }))],
  operations: {
    fix(file, id: string) {
      const bug = file.find('bugs', id);
      file.set(bug, { state: 'fixed' });
      // @ts-expect-error There is no such state.
      file.set(bug, { state: 'gone' });
      return { points: bug.points };
    },
  },
  queries: { count: ({ doc }, state: 'open' | 'fixed') => doc.bugs.filter((bug) => bug.state === state).length },
});

expectTypeOf(Bugs.parse(text).bugs[0]?.state).toEqualTypeOf<'open' | 'fixed' | undefined>();
expectTypeOf(Bugs.count(text, 'open')).toEqualTypeOf<number>();
const fixed = Bugs.fix(text, 'B1', { actor });
if (fixed.ok) expectTypeOf(fixed.points).toEqualTypeOf<number | null>();

Bugs.update(text, (draft) => {
  draft.bugs.push({ id: 'B2', state: 'open', points: null });
  // @ts-expect-error Points are a number.
  draft.bugs.push({ id: 'B3', state: 'open', points: '3' });
});

// @ts-expect-error The key must be a field of the schema.
defineFormat({ kind: 'bugs', records: { bugs: { shape: 'table', key: 'name', schema } } });
