import { BlackboardError, defineFormat, StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { bare, release, summary } from '../status/boards.ts';
import { by, checked, codes, errorsOf, lines, located, swap, table, values } from '../support.ts';

const Bugs = defineFormat({
  kind: 'bugs',
  records: {
    bugs: {
      key: 'id',
      noun: 'bug',
      schema: z.object({
        id: z.string(),
        title: z.string().min(3),
        state: z.enum(['open', 'fixed']),
        points: z.number().nullable(),
        urgent: z.boolean(),
        tags: z.array(z.string()),
        due: z.iso.date().nullable(),
      }),
      columns: { title: ['Summary'] },
      words: { state: { fixed: ['resolved'] } },
    },
  },
  rules: [
    ({ changes }) =>
      changes
        .filter(({ field, to }) => field === 'state' && to === 'open')
        .map(({ after }) => ({
          code: 'reopened',
          message: 'This bug was fixed. File a new one.',
          at: after,
          field: 'state',
        })),
  ],
  operations: {
    fix(file, id) {
      file.set(file.find('bugs', id), { state: 'fixed' });
    },
  },
  queries: { open: ({ doc }) => doc.bugs.filter(({ state }) => state === 'open').map(({ id }) => id) },
});

describe("a user's table", () => {
  const bugs = checked(Bugs);
  const text = table(
    'ID | Summary | State | Points | Urgent | Tags | Due | Seen by',
    'B1 | Crash on save | Open | 2.5 | yes | ui, disk | 2026-03-09 | Ann',
    'B2 | Typo | Resolved | - | no | - | - | Bob',
  );
  const records = [
    {
      id: 'B1',
      title: 'Crash on save',
      state: 'open',
      points: 2.5,
      urgent: true,
      tags: ['ui', 'disk'],
      due: '2026-03-09',
    },
    { id: 'B2', title: 'Typo', state: 'fixed', points: null, urgent: false, tags: [], due: null },
  ];

  test('is read into the types of its schema', () => {
    expect(values(Bugs.parse(text).bugs)).toEqual(records);
    expect([Bugs.lint(text), Bugs.open(text)]).toEqual([[], ['B1']]);
  });

  test('reads back from create', () => {
    expect(values(Bugs.parse(Bugs.create({ bugs: records })).bugs)).toEqual(records);
  });

  test("its operations edit in the file's own words", () => {
    expect(bugs.fix(text, 'b1', by('Ann')).text).toBe(swap(text, 'Open', 'Resolved'));
    expect(bugs.fix(text, 'B9', by('Ann')).outcome).toEqual(['unknown-bug']);
    expect(bugs.fix('Prose.\n', 'B1', by('Ann')).outcome).toEqual(['no-records']);
  });

  test('its rules judge drafts and hand edits alike', () => {
    const reopen = (draft) => {
      draft.bugs[1].state = 'open';
    };
    expect(bugs.update(text, reopen, by('Ann')).outcome).toEqual(['reopened']);
    expect(errorsOf(Bugs, text, swap(text, 'Resolved', 'Open'))).toEqual(['reopened']);
  });

  test('a record that the schema rejects is reported and left out, and its line survives', () => {
    const broken = `${text}| B3 | x | Open | 1,5 | no | - | 2026-02-30 | Eve |\n`;
    const doc = Bugs.parse(broken);
    expect(values(doc.bugs)).toEqual(records);
    expect(located(doc.diagnostics)).toEqual(['5: invalid-value', '5: invalid-value', '5: invalid-date']);
    expect(bugs.fix(broken, 'B1', by('Ann')).text).toBe(swap(broken, 'Open', 'Resolved'));
  });

  test('a draft that the schema rejects is refused in its words', () => {
    const shorten = (draft) => {
      draft.bugs[0].title = 'x';
    };
    expect(bugs.update(text, shorten, by('Ann')).diagnostics).toMatchObject([
      { code: 'invalid-value', message: expect.stringContaining('>=3 characters') },
    ]);
  });

  test('a value that would not read back is refused', () => {
    const draft = Bugs.parse(text);
    draft.bugs[0].tags = ['a, b'];
    expect(() => Bugs.serialize(draft)).toThrow(BlackboardError);
  });

  test("a document of another kind is the caller's mistake", () => {
    expect(() => Bugs.lint(StatusFile.parse(release))).toThrow(TypeError);
  });
});

test("a user's log is append-only", () => {
  const Diary = defineFormat({
    kind: 'diary',
    records: {
      entries: {
        shape: 'bullets',
        appendOnly: true,
        schema: z.object({ date: z.iso.date(), author: z.string(), text: z.string() }),
      },
    },
  });
  const text = Diary.create({ title: 'Diary', entries: [{ date: '2026-03-01', author: 'Ann', text: 'Rain.' }] });
  const add = (draft) => {
    draft.entries.push({ date: '2026-03-02', author: 'Bob', text: 'Sun.' });
  };
  expect(checked(Diary).update(text, add, by('Bob')).text).toBe(
    lines('# Diary', '', '- 2026-03-01 — Ann: Rain.', '- 2026-03-02 — Bob: Sun.'),
  );
  expect(errorsOf(Diary, text, swap(text, 'Rain', 'Snow'))).toEqual(['log-rewritten']);
});

describe('configure', () => {
  test.each([
    [
      { columns: { Owner: ['Lane'] } },
      'columns.Owner: must be one of id, title, status, owner, dependsOn, startedAt, date, time, text, lastCompactedAt',
    ],
    [
      { words: { finished: ['live'] } },
      'words.finished: must be one of pending, in_progress, done, blocked, review, cancelled, unknown',
    ],
  ])('refuses the misspelt key of %j', (options, problem) => {
    expect(() => StatusFile.configure(options)).toThrow(
      `The configuration is not valid (${problem}). Correct it and call again.`,
    );
  });

  test('adds columns and words, and leaves the original format alone', () => {
    const text = table('Ticket | Task | Lane | Status', 'T1 | a | Ann | staged', 'T2 | b | - | Ready');
    const format = StatusFile.configure({ columns: { owner: ['Lane'] }, words: { review: ['staged'] } }).configure({
      words: { done: ['ready'] },
    });
    expect(summary(text, format)).toEqual([
      ['T1', 'a', 'review', 'Ann', []],
      ['T2', 'b', 'done', null, []],
    ]);
    expect(summary(text)).toEqual([
      ['T1', 'a', 'unknown', null, []],
      ['T2', 'b', 'pending', null, []],
    ]);
  });

  test('changes the level of a rule', () => {
    const claimUnder = (level) =>
      checked(StatusFile.configure({ levels: { 'dependency-not-done': level } })).claim(release, 'T3', by('Ann'));
    expect(claimUnder('warning')).toMatchObject({ ok: true, codes: ['dependency-not-done (w)'] });
    expect(claimUnder('off')).toMatchObject({ ok: true, codes: [] });
    const strict = checked(StatusFile.configure({ levels: { 'planned-for-other': 'error' } }));
    expect(strict.claim(bare('T1 | a | pending | Bob | -'), 'T1', by('Ann')).outcome).toEqual(['planned-for-other']);
  });

  test('replaces the people', () => {
    const format = checked(StatusFile.configure({ people: ['Dana'] }));
    expect(['Dana', 'Operator'].map((actor) => format.complete(release, 'T2', by(actor)).codes)).toEqual([
      [],
      ['not-owner'],
    ]);
  });

  test('adds a check, which blames an edit only for what is new', () => {
    const short = ({ doc }) =>
      doc.tasks
        .filter(({ title }) => title.length > 20)
        .map((at) => ({ code: 'long-title', message: 'This is long. Shorten it.', at }));
    const format = StatusFile.configure({ checks: [short] });
    expect(codes(format.lint(release, by(null)))).toEqual(['long-title']);
    expect(checked(format).addTask(release, { title: 'Short' }, by('Ann')).codes).toEqual([]);
    expect(checked(format).addTask(release, { title: 'x'.repeat(21) }, by('Ann')).codes).toEqual(['long-title']);
  });

  test.each([{ cordinator: 'Lead' }, { people: 'Dana' }, { levels: { 'not-owner': 'loud' } }, { staleAfterHours: 0 }])(
    'throws for %j',
    (options) => expect(() => StatusFile.configure(options)).toThrow(BlackboardError),
  );
});
