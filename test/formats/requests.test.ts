import { RequestsFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, codes, run, SHAPES, sample, values } from './workspace-samples.ts';

const text = sample('requests');
const request = { id: 'R1', date: '2026-03-02', from: 'lead', text: 'Check the launch page', due: '2026-03-09' };
const led = RequestsFile.configure({ coordinator: 'lead' });
const ADDED = {
  table: '| R2 | 2026-03-05 | lead | ads | Pause | | open |\n',
  headings: '\n## R2 — Pause\n\n- **Date:** 2026-03-05\n- **From:** lead\n- **To:** ads\n- **Status:** open\n',
  bullets: '- R2 2026-03-05 lead → ads: Pause — open\n',
};

describe.each(SHAPES)('as %s', (shape) => {
  const source = sample('requests', shape);

  test('reads', () => {
    expect(values(RequestsFile.parse(source).requests)).toEqual([
      { ...request, to: 'seo', status: 'open' },
      { ...request, to: 'blog', status: 'done' },
    ]);
    expect(RequestsFile.lint(source, by('seo'))).toEqual([]);
  });

  test('adds in the same shape', () => {
    expect(RequestsFile.add(source, { to: ['ads', 'Ads'], text: 'Pause' }, by('lead'))).toMatchObject({
      id: 'R2',
      text: source + ADDED[shape],
    });
  });

  test("changes only the actor's own status", () => {
    expect(run(RequestsFile, 'setStatus', source, 'r1', 'blocked', by('seo', { note: 'no access' }))).toBe(
      source.replace('open', 'blocked (no access)'),
    );
    expect(codes(RequestsFile.setStatus(source, 'R1', 'done', by('ads')))).toEqual(['not-owner']);
    expect(codes(RequestsFile.checkEdit(source, source.replace('open', 'done'), by('blog')))).toEqual(['not-owner']);
    expect(codes(RequestsFile.checkEdit(source, source.replace('launch', 'home'), by('seo')))).toEqual(['not-owner']);
    expect(run(led, 'setStatus', source, 'R1', 'done', by('lead', { for: 'seo' }))).toBe(
      source.replace('open', 'done'),
    );
  });

  test("carries a person's word, also a second time", () => {
    const context = by('ads', { for: 'seo', onBehalfOf: 'Operator' });
    const first = run(RequestsFile, 'setStatus', source, 'R1', 'blocked', context);
    const second = run(RequestsFile, 'setStatus', first, 'R1', 'declined', context);
    expect(second).toBe(source.replace('open', 'declined (ads (on behalf of Operator))'));
    expect(codes(RequestsFile.checkEdit(second, second.replace('declined', 'open'), by('blog')))).toEqual([
      'not-owner',
    ]);
  });

  test('catches two agents on one status cell, and splits the row', () => {
    const shared = source.replace('seo', 'seo, ads');
    expect(codes(RequestsFile.lint(shared, by('seo')))).toEqual(['multiple-agents']);
    expect(codes(RequestsFile.setStatus(shared, 'R1', 'done', by('ads')))).toEqual(['multiple-agents']);
    expect(codes(RequestsFile.checkEdit(shared, shared.replace('open', 'done'), by('ads')))).toEqual([
      'multiple-agents',
    ]);
    const done = run(
      RequestsFile,
      'setStatus',
      run(RequestsFile, 'split', shared, 'R1', by('ads')),
      'R1',
      'done',
      by('ads'),
    );
    expect(values(RequestsFile.parse(done).requests)).toEqual([
      { ...request, to: 'seo', status: 'open' },
      { ...request, to: 'ads', status: 'done' },
      { ...request, to: 'blog', status: 'done' },
    ]);
  });

  test('catches a date range across two months, which anyone may correct', () => {
    const ranged = source.replace('2026-03-09', '2026-03-30 to 2026-04-02');
    expect(codes(RequestsFile.lint(ranged, by('seo')))).toEqual(['date-range']);
    expect(codes(RequestsFile.checkEdit(ranged, source, by('ads')))).toEqual([]);
  });
});

test.each(['seo: done, ads: in progress', 'done (seo) / in progress (ads)'])(
  'split gives each agent its part of %s',
  (cell) => {
    const shared = text.replace('seo', 'seo, ads').replace('open', cell);
    const { requests } = RequestsFile.parse(run(RequestsFile, 'split', shared, 'R1', by('blog')));
    expect(requests.map(({ to, status, note }) => [to, status, note])).toEqual([
      ['seo', 'done', null],
      ['ads', 'in_progress', null],
      ['blog', 'done', null],
    ]);
  },
);

test('a row for all is split among the agents given', () => {
  const shared = text.replace('seo', 'all');
  expect(codes(RequestsFile.split(shared, 'R1', by('seo')))).toEqual(['invalid-argument']);
  expect(run(RequestsFile, 'split', shared, 'R1', by('seo', { to: ['seo'] }))).toBe(text);
});

test('rows stay, unless the coordinator removes them or they are doubled', () => {
  const [shorter, doubled] = [text.replace(/.*done.*\n/, ''), text.replace(/.*done.*\n/, '$&$&')];
  expect(codes(led.checkEdit(text, shorter, by('blog')))).toEqual(['row-removed']);
  expect(codes(led.checkEdit(text, null))).toContain('row-removed');
  expect(codes(led.checkEdit(text, shorter, by('lead')))).toEqual([]);
  expect(codes(led.checkEdit(doubled, text, by('seo')))).toEqual([]);
  expect(codes(led.checkEdit(doubled, shorter, by('seo')))).toEqual(['row-removed']);
});

test('another agent adds a request in its own name, with a warning', () => {
  const added = led.add(text, { to: 'blog', text: 'Link it' }, by('seo'));
  expect([added.ok, codes(added)]).toEqual([true, ['not-coordinator']]);
  expect(codes(RequestsFile.checkEdit(text, added.text, by('ads')))).toEqual(['wrong-author']);
});

test('open and overdue requests', () => {
  expect(['SEO', 'blog'].map((agent) => RequestsFile.openFor(text, agent).length)).toEqual([1, 0]);
  expect(codes(RequestsFile.lint(text, { now: '2026-03-09T23:00:00Z', timeZone: 'UTC' }))).toEqual([]);
  expect(codes(RequestsFile.lint(text, { now: '2026-03-10T00:00:00Z', timeZone: 'UTC' }))).toEqual(['overdue']);
});

test('a request with no id is known by its text, and a checkbox is its status', () => {
  const list = '# Requests\n\n- [ ] lead → seo: Fix the titles\n- [x] lead → blog: Post it\n';
  expect(run(RequestsFile, 'setStatus', list, 'Fix the titles', 'done', by('seo'))).toBe(list.replace('[ ]', '[x]'));
  const blocked = run(RequestsFile, 'setStatus', list, 'Fix the titles', 'blocked', by('seo'));
  expect(blocked).toBe(
    list.replace('[ ] lead → seo: Fix the titles', 'lead → seo: Fix the titles\n  - **Status:** blocked'),
  );
});

test('an item hidden by a no-break space is reported', () => {
  expect(codes(RequestsFile.parse(sample('requests', 'bullets').replace('- ', '-\u00a0')))).toEqual(['unread-entry']);
});
