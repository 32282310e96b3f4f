import { defineFormat, jsonCodec, NotesFile, StatusFile } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';

const context = { actor: 'Lead' };
const fenced = (yaml) => `---\n${yaml}\n---\n`;
const outcome = (result) => (result.ok ? result.text : result.diagnostics.map(({ code }) => code));
const faults = ({ diagnostics }) => diagnostics.map(({ code, position }) => [code, position.start.line]);

describe('front matter', () => {
  test.each([
    'a: Read, Write (all)\nb: null\nc: True\nd: no\ne: 2026-03-02\nf:',
    'a: |\n  x\n\n  # y\n# z\nb: >-\n  one\n  two',
    'a:\n- x\n- y: 1\n"b c": {d: [1,\n  2]}',
    'a: &x [1]\nb: *x',
    '  a: 1\n  b: 2',
    'a: word\n  goes on\nb: x # note',
  ])('%j is read as yaml reads it', (yaml) => {
    expect(NotesFile.parse(fenced(yaml))).toMatchObject({ frontMatter: parse(yaml), diagnostics: [] });
  });

  test('numbers that JSON cannot hold stay as written', () => {
    expect(NotesFile.parse(fenced('a: 12345678901234567890\nb: .inf')).frontMatter).toEqual({
      a: '12345678901234567890',
      b: '.inf',
    });
  });

  test.each([
    ['a:   1   # one', 2, 'a:   2   # one'],
    ["a: 'x'", 'y', "a: 'y'"],
    ['a: x', 'true', 'a: "true"'],
    ['a: x', 'y\n---\nz', 'a: "y\\n---\\nz"'],
    ['a: [x]', ['x', 'y, z'], 'a: [x, "y, z"]'],
    ['a: []', ['x'], 'a: [x]'],
    ['a:\n- "x" # kept', ['x', 'y'], 'a:\n- "x" # kept\n- "y"'],
    ['a:\n    b: 1.10 # kept\n    c: 2', { b: 1.1, c: 3 }, 'a:\n    b: 1.10 # kept\n    c: 3'],
    ['a:', 'x', 'a: x'],
    ['a: |\n  x', 'y', 'a: y'],
    ['a: |\n  x\n  y', 'x\nz\n', 'a: |\n  x\n  z'],
  ])('setting %j changes no other line', (entry, value, expected) => {
    const around = (line) => fenced(`# top\nfirst:    "odd"  \n${line}\n\n# next\nlast: [ 1,2 ]`);
    expect(outcome(NotesFile.setFrontMatter(around(entry), 'a', value, context))).toBe(around(expected));
  });

  test('keys are added and removed', () => {
    expect(outcome(NotesFile.setFrontMatter('# T\n', 'a', 1, context))).toBe('---\na: 1\n---\n\n# T\n');
    expect(outcome(NotesFile.setFrontMatter(fenced('a:\n  - 1\nb: 2'), 'a', null, context))).toBe(fenced('b: 2'));
    expect(outcome(NotesFile.setFrontMatter(fenced('a: 1'), 'b', null, context))).toEqual(['unknown-key']);
  });

  test('any JSON value reads back, in place of any other', () => {
    const value = fc
      .jsonValue({ maxDepth: 2 })
      .map((json) =>
        JSON.parse(
          JSON.stringify(json, (key, item) =>
            key === '__proto__' || (typeof item === 'number' && Math.abs(item) > 1e15) ? 1 : item,
          ),
        ),
      );
    const property = fc.property(value, value, (first, second) => {
      const text = NotesFile.create({ frontMatter: { a: [first], b: 1 } });
      expect(NotesFile.parse(text).frontMatter).toEqual({ a: [first], b: 1 });
      const result = NotesFile.setFrontMatter(text, 'a', [0, second], context);
      expect(NotesFile.parse(result.text).frontMatter).toEqual({ a: [0, second], b: 1 });
    });
    fc.assert(property, { seed: 3, numRuns: Number(process.env.CONTRACT_RUNS ?? 100) });
  });

  test('a broken key is located, and the others can be read and set', () => {
    const text = fenced('a: 1\nb: Use when: asked\nc: 3\nc: 4');
    const doc = NotesFile.parse(text);
    expect(doc.frontMatter).toEqual({ a: 1, c: 3 });
    expect(faults(doc)).toEqual([
      ['invalid-front-matter', 3],
      ['invalid-front-matter', 5],
    ]);
    expect(outcome(NotesFile.setFrontMatter(text, 'a', 2, context))).toBe(text.replace('1', '2'));
    for (const key of ['b', 'c'])
      expect(outcome(NotesFile.setFrontMatter(text, key, 2, context))).toEqual(['invalid-front-matter']);
    expect(NotesFile.checkEdit(fenced('a: 1'), text).ok).toBe(false);
    expect(NotesFile.checkEdit(text, fenced('a: 1')).ok).toBe(true);
  });

  const bomb = Array.from({ length: 12 }, (_, at) => `k${at + 1}: &k${at + 1} [${`*k${at}, `.repeat(9)}]`);
  test.each([
    ['an alias bomb', ['k0: &k0 [x]', ...bomb].join('\n')],
    ['a circular alias', 'a: &a [*a]'],
    ['deep nesting', `a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`],
    ['a huge block', `a: ${'x'.repeat(70_000)}`],
  ])('%s is a diagnostic, and the text below is still read', (_, yaml) => {
    const doc = NotesFile.parse(`${fenced(yaml)}# T\n`);
    expect([doc.diagnostics[0].code, doc.sections[0].title]).toEqual(['invalid-front-matter', 'T']);
  });
});

describe('typed fields', () => {
  const schema = z.object({
    run_id: z.string(),
    status: z.enum(['planning', 'awaiting-approval']).nullable(),
    progress: z.number().nullable(),
    urgent: z.boolean().nullable(),
    files_locked: z.array(z.string()),
    limits: z.record(z.string(), z.number()).nullable(),
  });
  const define = (frontMatter) =>
    defineFormat({
      kind: 'run',
      title: 'Run',
      records: {},
      fields: { schema, frontMatter, codecs: { limits: jsonCodec } },
    });
  const Run = define(true);
  const values = {
    run_id: '007',
    status: 'awaiting-approval',
    progress: 40,
    urgent: true,
    files_locked: ['src/{a,b}.ts', '**'],
    limits: { cycles: 3 },
  };

  test('are created in the front matter, and read back', () => {
    const text = Run.create(values);
    expect(text).toBe(
      '---\nrun_id: "007"\nstatus: awaiting-approval\nprogress: 40\nurgent: true\nfiles_locked:\n  - src/{a,b}.ts\n  - "**"\nlimits:\n  cycles: 3\n---\n\n# Run\n',
    );
    expect(Run.parse(text)).toMatchObject({ ...values, diagnostics: [] });
  });

  test('are read as spelled, from YAML or from lines', () => {
    const expected = { run_id: '007', status: 'planning', files_locked: ['a', 'b'], diagnostics: [] };
    expect(Run.parse(fenced('run_id: 007\nstatus: Planning # for now\nfiles_locked: a, b'))).toMatchObject(expected);
    expect(Run.parse('# Run\n\n**Run ID:** 007\n**Status:** planning\n**Files locked:** a, b\n')).toMatchObject(
      expected,
    );
  });

  test('are emptied in place', () => {
    const result = Run.update(fenced('run_id: a\nprogress: 4\nfiles_locked:\n  - a'), (draft) =>
      Object.assign(draft, { progress: null, files_locked: [] }),
    );
    expect(outcome(result)).toBe(fenced('run_id: a\nprogress: null\nfiles_locked: []'));
  });

  test('one that is not valid is located, leaves the others, and can be set anew', () => {
    const text = fenced('run_id: a\nfiles_locked: {a: 1}');
    expect(Run.parse(text)).toMatchObject({ run_id: 'a', files_locked: [] });
    expect(faults(Run.parse(text))).toEqual([['invalid-value', 3]]);
    expect(outcome(Run.update(text, (draft) => draft.files_locked.push('b')))).toBe(
      fenced('run_id: a\nfiles_locked:\n  - b'),
    );
  });

  test('an appended block overrides the first, and is the one that is edited', () => {
    const text = `${fenced('run_id: a\nstatus: planning')}\n# Run\n\n---\n\nProse\n\n${fenced('status: awaiting-approval\nprogress: 1')}`;
    const Appended = define('appended');
    expect(Run.parse(text).status).toBe('planning');
    expect(Appended.parse(text)).toMatchObject({ run_id: 'a', status: 'awaiting-approval', progress: 1 });
    expect(outcome(Appended.update(text, (draft) => Object.assign(draft, { progress: 2, urgent: true })))).toBe(
      text.replace('progress: 1', 'progress: 2\nurgent: true'),
    );
  });

  test("front matter that holds none of a format's fields is left alone", () => {
    const board = StatusFile.create();
    expect(StatusFile.parse(fenced('a: b: c') + board).diagnostics).toEqual([]);
    expect(StatusFile.parse(fenced('last_compacted_at: "2026-03-02"') + board).lastCompactedAt).toBe('2026-03-02');
  });
});

describe('outline shapes in a format of your own', () => {
  const Plan = defineFormat({
    kind: 'plan',
    records: {
      stages: {
        shape: 'sections',
        schema: z.object({ title: z.string(), agents: z.array(z.string()), parallel: z.boolean().nullable() }),
        section: { match: (heading) => (heading.startsWith('stage') ? 'certain' : null) },
      },
      checks: {
        shape: 'checklist',
        schema: z.object({ text: z.string(), checked: z.boolean() }),
        section: { title: 'Checks', match: (heading) => (heading === 'checks' ? 'certain' : null) },
      },
    },
  });
  const text =
    '# Plan\n\n### Stage 1 — Build\n\n- **Agents**: a, b\n- [ ] no check\n\n#### Why\n\n## Checks\n\n- [x] lint\n';

  test('are read with their types', () => {
    expect(Plan.parse(text)).toMatchObject({
      stages: [{ title: 'Stage 1 — Build', agents: ['a', 'b'], parallel: null }],
      checks: [{ text: 'lint', checked: true }],
    });
  });

  test('are written like their neighbours', () => {
    const result = Plan.update(text, ({ stages, checks }) => {
      stages[0].parallel = true;
      stages.push({ title: 'Stage 2', agents: ['c'] });
      checks[0].checked = false;
    });
    expect(outcome(result)).toBe(
      '# Plan\n\n### Stage 1 — Build\n\n- **Agents**: a, b\n- **Parallel**: yes\n- [ ] no check\n\n#### Why\n\n### Stage 2\n\n- **Agents**: c\n\n## Checks\n\n- [ ] lint\n',
    );
  });
});
