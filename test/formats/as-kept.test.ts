// Files with what people keep around their records: headings that file them, footers, placeholders and notes.
import {
  DecisionsFile,
  FindingsFile,
  InsightsFile,
  LogFile,
  NotesFile,
  RequestsFile,
  StateFile,
  StatusFile,
} from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { errorsOf, swap, table } from '../support.ts';
import { by, codes, run, values } from './workspace-samples.ts';

const statuses = (text) => DecisionsFile.parse(text).decisions.map(({ status }) => status);

describe('a proposed decision', () => {
  const proposed = '## ADR-1: API style\n\n**Status:** Proposed\n**Decision:** Use REST.\n';

  test.each([
    ['Approved', 'settled'],
    ['No problem', 'settled'],
    ['No, too slow', 'rejected'],
  ])('keeps its words when the answer is %s', (answer, status) => {
    const [decision] = DecisionsFile.parse(
      run(DecisionsFile, 'answer', proposed, 'ADR-1', answer, by('Operator')),
    ).decisions;
    expect([decision.answer, decision.status]).toEqual([`Use REST. — ${answer}`, status]);
  });
});

test.each(['_(fill in)_', '[your answer here]', '<answer>', 'Undecided'])('%s is no answer', (placeholder) => {
  const source = `## Q1: Which domain?\n\n**Answer:** ${placeholder}\n`;
  expect(statuses(source)).toEqual(['open']);
  expect(statuses(run(DecisionsFile, 'answer', source, 'Q1', 'example.com', by('Operator')))).toEqual(['settled']);
});

describe('superseding', () => {
  const [first, second] = ['## D1: Use Mongo\n\nIt is quick.\n', '\n## D2: Use Postgres\n\nIt has joins.\n'];

  test.each(['> **Superseded by D2**', '**Superseded by:** D2'])('is read from %s, which a person may add', (note) => {
    const after = `${first}\n${note}\n${second}`;
    expect(statuses(after)).toEqual(['superseded', 'settled']);
    expect(errorsOf(DecisionsFile, first, after, by('Operator'))).toEqual([]);
    expect(errorsOf(DecisionsFile, first + second, after, by('seo'))).toEqual(['human-only']);
    expect(errorsOf(DecisionsFile, first, swap(after, 'quick', 'slow'), by('Operator'))).toEqual([
      'decision-rewritten',
    ]);
  });

  test('in part leaves a decision in force', () => {
    expect(statuses('- D-001: Use Mongo.\n- D-002: Add Redis; partially supersedes D-001.\n')).toEqual([
      'settled',
      'settled',
    ]);
  });
});

describe('a heading files the records under it', () => {
  const filed = (...groups) => groups.map(([heading, body]) => `## ${heading}\n\n${body}`).join('\n');

  test('in tables of decisions, where a new one goes among its like', () => {
    const rows = (row) => table('ID | Decision', row);
    const source = filed(
      ['Decided', rows('D1 | Use Postgres')],
      ['Pending', rows('D2 | Add Redis')],
      ['Rejected', rows('D3 | Use Mongo')],
    );
    expect(statuses(source)).toEqual(['settled', 'open', 'rejected']);
    expect(run(DecisionsFile, 'record', source, { answer: 'Use REST' }, by('Operator'))).toBe(
      swap(source, 'Postgres |\n', 'Postgres |\n| D4 | Use REST |\n'),
    );
  });

  test('but a question is answered where it stands', () => {
    const source = filed(['Open', table('ID | Question | Answer', 'Q1 | Which CDN? | ')]);
    expect(statuses(run(DecisionsFile, 'answer', source, 'Q1', 'None yet known', by('Operator')))).toEqual(['settled']);
  });

  test('in tables of requests, whose status changes by moving the row', () => {
    const rows = (row) => table('ID | From | To | Request', row);
    const source = filed(['Open', rows('R2 | lead | seo | Audit')], ['Done', rows('R1 | lead | seo | Plan')]);
    expect(RequestsFile.openFor(source, 'seo').map(({ id }) => id)).toEqual(['R2']);
    expect(run(RequestsFile, 'add', source, { to: ['blog'], text: 'Write' }, by('lead'))).toBe(
      swap(source, 'Audit |\n', 'Audit |\n| R3 | lead | blog | Write |\n'),
    );
    expect(codes(RequestsFile.setStatus(source, 'R2', 'done', by('seo')))).toEqual(['missing-column']);
  });

  test('in a table of findings', () => {
    const source = filed(['Critical', table('ID | Finding | Status', 'F1 | Crash | open')]);
    expect(values(FindingsFile.parse(source).findings)).toEqual([
      { id: 'F1', severity: 'critical', text: 'Crash', status: 'open' },
    ]);
  });

  test('in a list of open questions beside decisions', () => {
    const source = filed(['D1: Use Postgres', 'It has joins.\n'], ['Open Questions', '- Which CDN?\n']);
    expect(DecisionsFile.open(source).map(({ question }) => question)).toEqual(['Which CDN?']);
    expect(run(DecisionsFile, 'ask', source, 'Which font?', by('seo'))).toBe(
      `${source}- D2 — 2026-03-05 — Which font?\n  - **From:** seo\n  - **Status:** open\n`,
    );
  });
});

describe.each([
  '<!-- Add new entries above this line -->\n',
  '---\n*Last updated: 2026-03-01*\n',
  '---\n\n**Version:** 1.2\n**Last updated:** 2026-03-01\n',
  '_Last updated: 2026-03-01_\n',
  '[1.0]: https://example.com/1.0\n',
])('the footer %j', (footer) => {
  test('stays text at the end of a value', () => {
    const value = `Done.\n\n${footer.trim()}`;
    expect(NotesFile.section(run(NotesFile, 'setSection', '# Notes\n', 'A', value, by('Bob')), 'A')).toBe(value);
    expect(LogFile.parse(run(LogFile, 'append', '## 2026-03-01 — Began\n', value, by('Bob'))).entries[1].text).toBe(
      value,
    );
  });

  test('is no part of the last section', () => {
    expect(run(NotesFile, 'setSection', `## A\n\nx\n\n${footer}`, 'A', 'y', by('Bob'))).toBe(`## A\n\ny\n\n${footer}`);
  });

  test('is no part of the last entry, and stays last', () => {
    const entry = '## 2026-03-01 — Ann: Began\n\nWith the schema.\n';
    const source = `${entry}\n${footer}`;
    expect(LogFile.parse(source).entries.map(({ text }) => text)).toEqual(['Began\n\nWith the schema.']);
    expect(run(LogFile, 'append', source, 'Went on', by('Bob'))).toBe(
      `${entry}\n## 2026-03-05 — Bob: Went on\n\n${footer}`,
    );
    expect(errorsOf(LogFile, source, `${source}\n## 2026-03-05 — Bob: Went on\n`, by('Bob'))).toEqual([]);
  });
});

test('an undated heading in the series of the entries is one', () => {
  const source = '## Session 1 — 2026-03-01\n\n- a\n\n## Session 2\n\n- b\n\n## Next steps\n\n- c\n';
  expect(LogFile.parse(source).entries.map(({ text }) => text)).toEqual(['Session 1\n\n- a', 'Session 2\n\n- b']);
});

test.each([
  `## Timeline\n\n${table('Date | Milestone', '2026-04-01 | Beta')}`,
  '## Notes\n\n- Deadline is 2026-04-01\n- Use pnpm\n',
])('%j is not the log of a board', (section) => {
  expect(StatusFile.parse(`${table('ID | Status', 'T1 | pending')}\n${section}`).log).toEqual([]);
});

test('an introduction awaits the first decision, and other prose is reported', () => {
  const source = '# Decisions\n\nRecord decisions here.\n';
  expect(statuses(run(DecisionsFile, 'ask', source, 'Which CDN?', by('seo')))).toEqual(['open']);
  expect(codes(DecisionsFile.parse('# Decisions\n\nWe use Postgres.\n'))).toEqual(['no-decisions']);
});

describe('a finding', () => {
  test.each([
    'No rate limit ✅ FIXED',
    'No rate limit ✅',
    'No rate limit ✅ FIXED (abc123)',
    'No rate limit (fixed in abc123)',
  ])('is closed by the title %s', (title) => {
    const before = '## High\n\n### H1. No rate limit\n\nOn login.\n';
    const after = swap(before, 'No rate limit', title);
    expect(FindingsFile.parse(after).findings.map(({ text, status }) => [text, status])).toEqual([
      ['No rate limit', 'resolved'],
    ]);
    expect(errorsOf(FindingsFile, before, after, by('Builder'))).toEqual([]);
  });

  test.each([
    ['TBD', 'Add a limiter', []],
    ['[ ]', '[x]', []],
    ['On login', 'On logout', ['finding-rewritten']],
  ])('whose details change from %s to %s gives %j', (old, now, errors) => {
    const before = '## High\n\n### H1. No rate limit\n\nOn login.\n\n- **Fix:** TBD\n- [ ] add a test\n';
    expect(errorsOf(FindingsFile, before, swap(before, old, now), by('Builder'))).toEqual(errors);
  });
});

test('only the addressee fills in the response to a request', () => {
  const before = table('ID | From | To | Request | Status | Response', 'R1 | fe | be | List users | open | -');
  const after = swap(before, '| - |', '| see /users |');
  expect(['be', 'fe'].map((actor) => errorsOf(RequestsFile, before, after, by(actor)))).toEqual([[], ['not-owner']]);
});

test('shared notes are no agent', () => {
  const source = '## seo\n\n- Current task: Audit\n\n## Shared notes\n\n- Status: green\n';
  expect(StateFile.parse(source).agents.map(({ agent }) => agent)).toEqual(['seo']);
});

describe('queries follow the order of the log', () => {
  test('as its dates run', () => {
    const log = '- 2026-03-01 09:00 − Ann started T1.\n- 2026-03-01 10:00 − Ann finished T1.\n- Bob looked.\n';
    const source = `${table('ID | Status', 'T1 | done')}\n## Log\n\n${log}`;
    expect(StatusFile.history(source, 'T1').map(({ action }) => action)).toEqual(['claim', 'complete']);
  });

  test('as it states', () => {
    const source = '_Newest at top._\n\n- 2026-03-01 a → b: second\n- 2026-03-01 a → b: first\n';
    expect(InsightsFile.inbox(InsightsFile.parse(source), 'x', { latest: 1 }).map(({ text }) => text)).toEqual([
      'second',
    ]);
  });
});

describe('a struck-out title', () => {
  const source = '### F1 — ~~Crash on save~~ FIXED\n\n**Severity:** high\n';

  test('stays when its status changes', () => {
    expect(values(FindingsFile.parse(source).findings)).toEqual([
      { id: 'F1', severity: 'high', text: '~~Crash on save~~', status: 'resolved' },
    ]);
    const reopened = run(FindingsFile, 'triage', source, 'F1', { status: 'open' }, by('qa'));
    expect(FindingsFile.parse(reopened).findings.map(({ text, status }) => [text, status])).toEqual([
      ['~~Crash on save~~', 'open'],
    ]);
  });

  test('may be struck out by hand', () => {
    expect(errorsOf(FindingsFile, swap(source, '~~Crash on save~~ FIXED', 'Crash on save'), source, by('qa'))).toEqual(
      [],
    );
  });
});

test('items under any heading continue the series of the records', () => {
  const source =
    '## Critical\n\n- F1: a\n\n## Nice to have\n\n- F2: b\n\n## Summary\n\n- F1: see above\n- S3: a bucket\n';
  expect(FindingsFile.parse(source).findings.map(({ id, text }) => [id, text])).toEqual([
    ['F1', 'a'],
    ['F2', 'b'],
  ]);
});

test.each([
  ['Rejected alternatives', 'rejected'],
  ['Considered and rejected', 'rejected'],
  ['Unresolved', 'open'],
  ['Awaiting Operator', 'open'],
])('a decision under %s is %s', (heading, status) => {
  expect(statuses(`## Accepted\n\n- D1: Use MIT\n\n## ${heading}\n\n- D2: Use GPL\n`)).toEqual(['settled', status]);
});

test('an answer settles a question under Open questions, and may introduce a list', () => {
  const source =
    '## Open questions\n\n### Q1: Batch?\n\n**Answer:** These:\n- a\n- b\n\n### Q2: Cache?\n\n**Answer:** pending\n';
  expect(DecisionsFile.parse(source).decisions.map(({ answer, status }) => [answer, status])).toEqual([
    ['These:\n- a\n- b', 'settled'],
    [null, 'open'],
  ]);
});

test('new fields stand together, in the manner of the others', () => {
  const source = '### Q1: Batch?\n\n**Context**: It is slow.\n';
  expect(run(DecisionsFile, 'answer', source, 'Q1', 'Yes', by('Operator'))).toBe(
    '### Q1: Batch?\n\n**Answer**: Yes\n**Answered**: 2026-03-05\n\n**Context**: It is slow.\n',
  );
});

test.each([table('ID | Decision | Status', 'D2 | Use the key | proposed'), '- D2 2026-01-02: Use the key?\n'])(
  'an open record of %j can be redacted',
  (source) => {
    const redacted = run(DecisionsFile, 'redact', source, 'D2', by('Operator'));
    expect([redacted.includes('key'), statuses(redacted)]).toEqual([false, ['open']]);
  },
);

test('a date on a line of its own heads the paragraphs under it', () => {
  const source =
    '# Log\n\n## Tidying\n\n2020-09-04\n\nI tidied.\n\nTwice.\n\n## Storage\n\n2020-09-05\n\nI moved it.\n';
  expect(LogFile.parse(source).entries.map(({ text }) => text)).toEqual(['I tidied.\n\nTwice.', 'I moved it.']);
  expect(run(LogFile, 'append', source, 'More', by('Bob'))).toBe(`${source}\n2026-03-05 — Bob: More\n`);
});

test('a row that says that there is none yet is no record', () => {
  expect(RequestsFile.parse(table('From | To | Request | Status', '— | — | none yet | —')).requests).toEqual([]);
});

describe('the first record of a group goes under its heading', () => {
  const [top, rest] = ['## Open\n\n_None._\n', '\n## Resolved\n\n'];

  test('in a table of its own', () => {
    const rows = (row) => table('ID | Severity | Finding', row);
    expect(
      run(FindingsFile, 'report', top + rest + rows('F1 | low | Typo'), { text: 'Leak', severity: 'high' }, by('qa')),
    ).toBe(`${top}\n${rows('F2 | high | Leak')}${rest}${rows('F1 | low | Typo')}`);
  });

  test('as an item', () => {
    expect(run(FindingsFile, 'report', `${top}${rest}- F1: Typo\n`, { text: 'Leak' }, by('qa'))).toBe(
      `${top}\n- F2: Leak\n  - **Date:** 2026-03-05\n  - **Status:** open\n${rest}- F1: Typo\n`,
    );
  });

  test('and a row with no fitting heading is refused', () => {
    const source = `## Low\n\n${table('ID | Finding | Status', 'F1 | Typo | open')}`;
    expect(codes(FindingsFile.report(source, { text: 'Leak', severity: 'high' }, by('qa')))).toEqual([
      'missing-column',
    ]);
  });
});

test('a bold name is followed by prose that only looks like a field', () => {
  const source = '**Goal:** Ship it, Bob: review first\n**Command:** cat a | grep x: y\n';
  expect(NotesFile.parse(source).fields.map(({ value }) => value)).toEqual([
    'Ship it, Bob: review first',
    'cat a | grep x: y',
  ]);
});

test('a decision in a series of questions says that it is settled', () => {
  expect(statuses(run(DecisionsFile, 'record', '### Q7: Batch?\n', { answer: 'Use REST' }, by('Operator')))).toEqual([
    'open',
    'settled',
  ]);
});

test('a decision on its status line is read, and stays as it is', () => {
  const source = '## D1 — Typography\n**Status:** Accepted. Use Archivo for headings.\n';
  expect(values(DecisionsFile.parse(source).decisions)).toEqual([
    { id: 'D1', question: 'Typography', answer: 'Use Archivo for headings.', status: 'settled' },
  ]);
  expect(errorsOf(DecisionsFile, source, swap(source, 'Archivo', 'Comic'), by('seo'))).toEqual(['decision-rewritten']);
  expect(statuses(run(DecisionsFile, 'supersede', source, 'D1', { answer: 'Geist' }, by('Operator')))).toEqual([
    'superseded',
    'settled',
  ]);
});

test.each([
  [
    '## Session 1\n\n| Field | Value |\n|---|---|\n| Date | 2026-03-01 |\n| Agent | Al |\n\nWork.\n',
    '\n## More\n\n| Field | Value |\n|---|---|\n| Date | 2026-03-05 |\n| Agent | Bob |\n',
  ],
  ['## D-017 — One\n\na\n\n## D-018 — Two\n\nb\n', '\n## D-019 — Bob: More\n'],
])('the log %j gains %j', (source, added) => {
  expect(run(LogFile, 'append', source, 'More', by('Bob'))).toBe(source + added);
});

test('a date that a sentence speaks of is no stamp', () => {
  const { entries } = LogFile.parse('- 2026-03-01 Al: a\n- Moved the deadline to 2026-04-01\n');
  expect(values(entries).at(-1)).toEqual({ text: 'Moved the deadline to 2026-04-01' });
});
