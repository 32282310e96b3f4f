import { DecisionsFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, codes, run, SHAPES, sample, values } from './workspace-samples.ts';

const text = sample('decisions');
const led = DecisionsFile.configure({ coordinator: 'lead' });
const ids = (decisions) => decisions.map(({ id }) => id);

describe.each(SHAPES)('as %s', (shape) => {
  const source = sample('decisions', shape);

  test('reads', () => {
    expect(values(DecisionsFile.parse(source).decisions)).toEqual([
      {
        id: 'D1',
        date: '2026-03-02',
        from: 'seo',
        question: 'Which domain?',
        answer: 'example.com',
        answered: '2026-03-03',
        status: 'settled',
      },
      { id: 'D2', date: '2026-03-04', from: 'blog', question: 'May we name customers?', status: 'open' },
    ]);
  });

  test('an agent asks, and only a person answers', () => {
    const asked = run(DecisionsFile, 'ask', source, 'Pick a font', by('ads'));
    expect(ids(DecisionsFile.open(asked))).toEqual(['D2', 'D3']);
    expect(codes(led.answer(asked, 'D3', 'Serif', by('lead')))).toEqual(['human-only']);
    const answered = run(
      DecisionsFile,
      'answer',
      run(DecisionsFile, 'answer', asked, 'D2', 'None', by('Operator')),
      'D3',
      'Serif',
      by('ads', { onBehalfOf: 'Operator' }),
    );
    expect(DecisionsFile.settled(answered).map(({ answer, answered }) => [answer, answered])).toEqual([
      ['example.com', '2026-03-03'],
      ['None', '2026-03-05'],
      ['Serif (on behalf of Operator)', '2026-03-05'],
    ]);
  });

  test('what is settled is superseded, never edited', () => {
    expect(codes(DecisionsFile.checkEdit(source, source.replace('.com', '.org'), by('Operator')))).toEqual([
      'decision-rewritten',
    ]);
    expect(codes(DecisionsFile.answer(source, 'D1', 'example.org', by('Operator')))).toEqual(['decision-rewritten']);
    expect(codes(led.supersede(source, 'D1', { answer: 'example.org' }, by('lead')))).toEqual(['human-only']);
    const replaced = run(DecisionsFile, 'supersede', source, 'D1', { answer: 'example.org' }, by('Operator'));
    expect(replaced.startsWith(source)).toBe(true);
    expect(DecisionsFile.parse(replaced).decisions.map(({ status }) => status)).toEqual([
      'superseded',
      'open',
      'settled',
    ]);
    expect(codes(DecisionsFile.supersede(replaced, 'D1', { answer: 'x' }, by('Operator')))).toEqual([
      'invalid-transition',
    ]);
  });

  test('the coordinator records decisions and replaces its own', () => {
    expect(codes(led.record(source, { answer: 'Ship on Friday' }, by('seo')))).toEqual(['human-only']);
    const recorded = run(led, 'record', source, { answer: 'Ship on Friday' }, by('lead'));
    expect(ids(led.settled(run(led, 'supersede', recorded, 'D3', { answer: 'Monday' }, by('lead'))))).toEqual([
      'D1',
      'D4',
    ]);
  });

  test('a question belongs to the agent that asked it', () => {
    const reworded = source.replace('customers', 'clients');
    expect(['blog', 'seo'].map((actor) => codes(DecisionsFile.checkEdit(source, reworded, by(actor))))).toEqual([
      [],
      ['not-owner'],
    ]);
  });

  test('only a person redacts', () => {
    expect(codes(DecisionsFile.redact(source, 'D1', by('seo')))).toEqual(['human-only']);
    expect(run(DecisionsFile, 'redact', source, 'D1', by('Operator'))).toBe(
      source.replace('example.com', '[redacted by Operator]'),
    );
  });
});

test('a settled decision is never removed, and a question only by its asker', () => {
  const without = (id, actor) =>
    codes(DecisionsFile.checkEdit(text, text.replace(new RegExp(`.*${id}.*\n`), ''), by(actor)));
  expect([without('D1', 'Operator'), without('D2', 'seo'), without('D2', 'blog')]).toEqual([
    ['decision-rewritten'],
    ['row-removed'],
    [],
  ]);
});

test('records with subheadings, beside their index', () => {
  const record = (id, title, status, decision) =>
    `\n## ${id}: ${title}\n\n### Status\n\n${status}\n\n### Decision\n\n${decision}\n`;
  const source = `# Decisions\n\n| ADR | Title |\n|-|-|\n| ADR-01 | Storage |\n${record('ADR-01', 'Storage', 'Accepted', 'Use SQLite.')}`;
  expect(values(DecisionsFile.parse(source).decisions)).toEqual([
    { id: 'ADR-01', question: 'Storage', answer: 'Use SQLite.', status: 'settled' },
  ]);
  expect(run(DecisionsFile, 'supersede', source, 'adr-1', { answer: 'Use files.' }, by('Operator'))).toBe(
    source.replace('Accepted', 'Superseded') +
      record('ADR-02', 'Storage', 'Accepted', 'Use files. (supersedes ADR-01)') +
      '\n### Date\n\n2026-03-05\n\n### From\n\nOperator\n',
  );
});

test('headings without ids are answered by their bodies, and known by their titles', () => {
  const source =
    '# Decisions\n\n## Caching (2026-03-01)\nNone for now.\n\n## S3 buckets (2026-03-02)\n**Decision:** One per\nregion.\n';
  expect(values(DecisionsFile.settled(source))).toEqual([
    { date: '2026-03-01', question: 'Caching', answer: 'None for now.', status: 'settled' },
    { date: '2026-03-02', question: 'S3 buckets', answer: 'One per\nregion.', status: 'settled' },
  ]);
  const replaced = run(
    DecisionsFile,
    'supersede',
    source,
    'Caching',
    { question: 'Edge cache', answer: 'Yes' },
    by('Operator'),
  );
  expect(DecisionsFile.settled(replaced).map(({ question }) => question)).toEqual(['S3 buckets', 'Edge cache']);
});

test('the heading above gives a status, and what is not read is reported', () => {
  const source = '## Open questions\n\n### D1: Font\n\n### Colours\n\n## Decided\n\n### D2: Use tabs\n';
  const doc = DecisionsFile.parse(source);
  expect([doc.decisions.map(({ status }) => status), codes(doc)]).toEqual([['open', 'settled'], ['unread-entry']]);
  expect(ids(DecisionsFile.settled(run(DecisionsFile, 'answer', source, 'D1', 'Serif', by('Operator'))))).toEqual([
    'D1',
    'D2',
  ]);
});

test.each([
  ['## D-1: Store\n**Decision:**\n\nFiles.\n', { id: 'D-1', question: 'Store', answer: 'Files.', status: 'settled' }],
  [
    '## D-1: Store\n**Question:** Which\n',
    { id: 'D-1', question: 'Store', details: '**Question:** Which', status: 'open' },
  ],
  ['## 2026-03-01\n\n- **D-1**: Files\n', { id: 'D-1', date: '2026-03-01', answer: 'Files', status: 'settled' }],
  ['## 2026-03-01\n\nFiles.\n', { date: '2026-03-01', answer: 'Files.', status: 'settled' }],
  ['| Decision | Why |\n|-|-|\n| Files | Simple |\n', { answer: 'Files', status: 'settled' }],
  ['| Decision | Choice |\n|-|-|\n| Store | Files |\n', { question: 'Store', answer: 'Files', status: 'settled' }],
])('reads %j', (source, decision) => {
  expect(values(DecisionsFile.parse(source).decisions)).toEqual([decision]);
});
