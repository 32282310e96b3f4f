import { FindingsFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, codes, run, SHAPES, sample, values } from './workspace-samples.ts';

const text = sample('findings');
const led = FindingsFile.configure({ coordinator: 'lead' });
const ADDED = {
  table: '| F3 | 2026-03-05 | cart | medium | Slow | open |\n',
  headings:
    '\n## F3: Slow\n\n| Field | Value |\n|---|---|\n| Date | 2026-03-05 |\n| Component | cart |\n| Severity | medium |\n| Status | open |\n',
  bullets: '- F3 2026-03-05 [medium] Slow (component: cart) — open\n',
};

describe.each(SHAPES)('as %s', (shape) => {
  const source = sample('findings', shape);

  test('reads', () => {
    expect(values(FindingsFile.parse(source).findings)).toEqual([
      {
        id: 'F1',
        date: '2026-03-02',
        component: 'checkout',
        severity: 'high',
        text: 'Refunds round down',
        status: 'open',
      },
      {
        id: 'F2',
        date: '2026-03-03',
        component: 'search',
        severity: 'low',
        text: 'No hint on an empty result',
        status: 'resolved',
      },
    ]);
    expect(FindingsFile.forComponent(source, 'Checkout').map(({ id }) => id)).toEqual(['F1']);
  });

  test('reports in the same shape', () => {
    const finding = { component: 'cart', severity: 'medium', text: 'Slow' };
    expect(FindingsFile.report(source, finding, by('validator'))).toMatchObject({
      id: 'F3',
      text: source + ADDED[shape],
    });
  });

  test('the status moves', () => {
    expect(run(led, 'triage', source, 'F1', { severity: 'critical' }, by('lead'))).toBe(
      source.replace('high', 'critical').replace('open', 'triaged'),
    );
    expect(codes(led.triage(source, 'F1', { status: 'dismissed' }, by('builder')))).toEqual(['not-coordinator']);
    expect(run(led, 'resolve', source, 'F1', by('builder', { note: 'a1b2c3' }))).toBe(
      source.replace('open', 'resolved (a1b2c3)'),
    );
    expect(codes(led.resolve(source, 'F2', by('builder')))).toEqual(['invalid-transition']);
    expect(codes(led.resolve(source, 'F9', by('builder')))).toEqual(['unknown-finding']);
  });

  test('the text is fixed, but for a redaction', () => {
    expect(codes(led.checkEdit(source, source.replace('down', 'well'), by('lead')))).toEqual(['finding-rewritten']);
    expect(run(led, 'redact', source, 'F1', by('Operator'))).toBe(
      source.replace('Refunds round down', '[redacted by Operator]'),
    );
  });
});

test('a finding is closed, not removed', () => {
  expect(codes(led.checkEdit(text, text.replace(/.*F1.*\n/, ''), by('builder')))).toEqual(['row-removed']);
});

test("other words read as the format's values, and an unknown one is never resolved", () => {
  const source =
    '## Open bugs\n\n### BUG-1 [P0] Crash\n\n### BUG-2: Typo (minor) — ✅ Fixed\n\n### BUG-3: Odd\n**Severity:** Major | **Status:** pondering\n';
  const doc = FindingsFile.parse(source);
  expect(values(doc.findings)).toEqual([
    { id: 'BUG-1', severity: 'critical', text: 'Crash', status: 'open' },
    { id: 'BUG-2', severity: 'low', text: 'Typo', status: 'resolved' },
    { id: 'BUG-3', severity: 'high', text: 'Odd', status: 'unknown' },
  ]);
  expect(codes(doc)).toEqual(['unknown-status']);
});

test('a heading gives a severity to the items under it, and takes no fields from them', () => {
  const source = '## Critical issues\n\n- Crash\n  - Status: fixed\n\n## High level design\n\n- Three layers\n';
  expect(values(FindingsFile.parse(source).findings)).toEqual([
    { severity: 'critical', text: 'Crash', status: 'resolved' },
  ]);
});

test('a new finding goes under the heading of its severity', () => {
  const [top, rest] = ['## Critical\n\n- F1 Crash (open)\n', '\n## Minor\n\n- F2 Typo (open)\n'];
  expect(run(FindingsFile, 'report', top + rest, { text: 'Leak', severity: 'critical' }, by('qa'))).toBe(
    `${top}- F3 Leak (open)\n  - **Date:** 2026-03-05\n  - **Severity:** critical\n${rest}`,
  );
});
