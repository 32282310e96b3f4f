// Forms and edits that could lose a value, or get round a rule.
import {
  DecisionsFile,
  FindingsFile,
  InsightsFile,
  NotesFile,
  RequestsFile,
  RoleCard,
  StateFile,
  StatusFile,
} from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { errorsOf, swap } from '../support.ts';
import { run } from './workspace-samples.ts';

const by = (actor, more = {}) => ({ actor, now: '2026-03-10T09:00:00Z', timeZone: 'UTC', ...more });
const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, '-'), ...rows].map((row) => `| ${row} |\n`).join('');
const decisions = (...rows) => table('ID | Date | From | Question | Answer | Answered', ...rows);
const requests = (...rows) => table('ID | From | To | Request | Status', ...rows);
const codes = ({ diagnostics, conflicts }) => (diagnostics ?? conflicts).map(({ code }) => code);

test('a handoff ends where the plan starts', () => {
  const card = (handoff) =>
    `You are the a agent, start from a/x.md.\n\n# Handoff\n\n${handoff}\n\n## Plan\n\np\n\n## Rules\n\nr\n`;
  expect(RoleCard.setHandoff(card('old'), 'new', by('a')).text).toBe(card('new'));
});

test('a field keeps its neighbour on the line', () => {
  expect(NotesFile.setField('**Owner:** A | **Date:** today\n', 'Owner', 'B', by('a')).text).toBe(
    '**Owner:** B | **Date:** today\n',
  );
});

test.each([
  ['- 2026-03-02 **seo** → **blog**, **ads**: Hello', ['blog', 'ads']],
  ['- 2026-03-02 From: seo, To: blog — Hello', ['blog']],
  ['## 2026-03-02\n\n**From:** seo | **For:** blog, ads\n\nHello', ['blog', 'ads']],
])('the insight %j reaches its addressees', (entry, to) => {
  expect(InsightsFile.parse(`# Insights\n\n${entry}\n`).entries.map((one) => [one.from, one.to, one.text])).toEqual([
    ['seo', to, 'Hello'],
  ]);
});

test.each(['_(waiting for Operator)_', 'TBD - ask Monday', '⏳', '<!-- answer here -->', 'no answer yet'])(
  '%s is no answer',
  (cell) => {
    expect(DecisionsFile.open(decisions(`D1 | 2026-03-02 | seo | Why? | ${cell} | `)).map(({ id }) => id)).toEqual([
      'D1',
    ]);
  },
);

test('a namesake is no copy, so removing it is no repair', () => {
  const [settled, open] = ['D1 | 2026-03-02 | seo | A? | yes | 2026-03-03', 'D1 | 2026-03-04 | seo | B? | | '];
  expect(codes(DecisionsFile.checkEdit(decisions(settled, open), decisions(open), by('seo')))).toEqual([
    'decision-rewritten',
  ]);
});

test('the coordinator cannot record an answer as a person', () => {
  const after = decisions('D1 | 2026-03-02 | Operator | B? | yes | 2026-03-04');
  expect(codes(DecisionsFile.configure({ coordinator: 'lead' }).checkEdit(decisions(), after, by('lead')))).toEqual([
    'human-only',
  ]);
});

test('an empty note clears the old one', () => {
  const { text } = RequestsFile.setStatus(
    requests('R1 | lead | seo | X | blocked (no access)'),
    'R1',
    'done',
    by('seo', { note: '' }),
  );
  expect(text).toBe(requests('R1 | lead | seo | X | done'));
});

test('a shared status cell hides nothing, and splitting keeps its words', () => {
  expect(
    RequestsFile.openFor(requests('R1 | lead | seo, blog | X | done (seo), open (blog)'), 'blog').map(({ id }) => id),
  ).toEqual(['R1']);
  const { text } = RequestsFile.split(
    requests('R1 | lead | seo, blog | X | seo done; blog blocked: no access'),
    'R1',
    by('seo'),
  );
  expect(RequestsFile.parse(text).requests.map(({ to, status, note }) => [to, status, note])).toEqual([
    ['seo', 'done', null],
    ['blog', 'blocked', 'no access'],
  ]);
});

test('an agent with only prose under its heading has a line', () => {
  const state = '# State\n\n## seo\nAuditing.\n\n## blog\n- **Now:** Drafting\n';
  expect(StateFile.parse(state).agents.map(({ agent }) => agent)).toEqual(['seo', 'blog']);
});

test("a finding under a component's heading is that component's", () => {
  const log =
    '# Validation\n\n## checkout\n### F1: Refunds\n- Severity: High\n\n## search\n### F2: Slow\n- Severity: Low\n';
  expect(FindingsFile.forComponent(log, 'Checkout').map(({ id }) => id)).toEqual(['F1']);
});

describe('a merge says nothing that nobody said', () => {
  const sections = (open, resolved, dismissed) =>
    `# V\n\n## Open\n${open}- F2 [low] B\n\n## Resolved\n${resolved}- F3 [low] C\n\n## Dismissed\n${dismissed}- F4 [low] D\n`;
  const finding = '- F1 [high] A\n';
  test.each([
    [
      'an answer to a reworded question',
      DecisionsFile,
      ...['Keep? | | ', 'Drop? | | ', 'Keep? | Yes | 2026-03-03'].map((rest) =>
        decisions(`D1 | 2026-03-02 | seo | ${rest}`),
      ),
    ],
    [
      'a reworded request that is done',
      RequestsFile,
      ...['X | open', 'Y | open', 'X | done'].map((rest) => requests(`R1 | lead | seo | ${rest}`)),
    ],
    [
      'a finding moved under two statuses',
      FindingsFile,
      sections(finding, '', ''),
      sections('', finding, ''),
      sections('', '', finding),
    ],
  ])('%s conflicts', (_, format, base, ours, theirs) => {
    expect([codes(format.merge(base, ours, theirs)), codes(format.merge(base, theirs, ours))]).toEqual([
      ['both-changed'],
      ['both-changed'],
    ]);
  });
});

test("repeating another agent's status is no success", () => {
  expect(codes(RequestsFile.setStatus(requests('R1 | lead | seo | X | done'), 'R1', 'done', by('blog')))).toEqual([
    'not-owner',
  ]);
});

test('front matter that is nested too deeply is a diagnostic', () => {
  expect(NotesFile.lint(`---\na:\n  ${'- '.repeat(8000)}x\n  y\nb: 1\n---\n`).map(({ severity }) => severity)).toEqual([
    'error',
  ]);
});

describe("a person's word covers the record that carries it, and those that it names", () => {
  const mark = '(on behalf of Operator)';

  test('not another answer', () => {
    const before = table('ID | Question | Answer', 'D1 | Spend more? | -', 'D2 | Which colour? | -');
    const after = swap(before, 'colour? | -', `colour? | Blue ${mark}`);
    expect(errorsOf(DecisionsFile, before, after, by('seo'))).toEqual([]);
    expect(errorsOf(DecisionsFile, before, swap(after, 'more? | -', 'more? | Yes'), by('seo'))).toEqual(['human-only']);
  });

  test('not the rows that a stale copy loses', () => {
    const header = 'ID | From | To | Request | Status';
    const [before, after] = [
      table(header, 'R1 | lead | blog | a | open'),
      table(header, `R2 | seo | blog | b ${mark} | open`),
    ];
    expect(errorsOf(RequestsFile, before, after, by('seo'))).toEqual(['row-removed']);
  });

  test("not another's task", () => {
    const before = `${table('ID | Status | Owner', 'T1 | in_progress | Bob', 'T2 | in_progress | Ann')}\n## Log\n`;
    const after = run(StatusFile, 'complete', before, 'T2', by('seo', { onBehalfOf: 'Operator' }));
    expect(errorsOf(StatusFile, before, swap(after, 'in_progress', 'done'), by('seo'))).toEqual(['not-owner']);
  });
});

test.each([
  ['in_progress | Bob', []],
  ['in_progress | seo', ['malformed-row']],
  ['done | Bob', ['malformed-row']],
])('mending a row to %s gives %j', (cells, errors) => {
  const before = table('ID | Task | Status | Owner', 'T1 | Run ls | wc | in_progress | Bob');
  const after = table('ID | Task | Status | Owner', `T1 | Run ls \\| wc | ${cells}`);
  expect(errorsOf(StatusFile, before, after, by('seo'))).toEqual(errors);
});
