// The guarantees that hold for every format, tried on each of its shapes.
import { applyEdits, toMdast } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { as, CASES } from './contract-cases.ts';
import { RUN_CASES } from './orchestrator/contract-cases.ts';

const RUNS = Number(process.env.CONTRACT_RUNS ?? 12);
const holds = (values, check) =>
  fc.assert(
    fc.property(values, (value) => void check(value)),
    { seed: 20260302, numRuns: RUNS },
  );

const SAVED_AS = {
  LF: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  BOM: (text) => `\uFEFF${text}`,
  'no final newline': (text) => text.replace(/\n$/, ''),
};

const PIECES = [
  ...[
    '|',
    '\\|',
    '\\',
    '\\\\',
    '$&',
    '<!--',
    '-->',
    '<br>',
    '&#13;',
    '&#35;',
    '`',
    '**',
    '"',
    ': ',
    ' ',
    '#',
    ' #',
    '😀',
    '\t',
  ],
  ...[
    '\n',
    '\n\n',
    '\r\n',
    '\r',
    '# ',
    '\n## T9 — x',
    '\n\n### Rules\n\n',
    '\n---\n',
    '\n===',
    '\n```\n',
    '\n~~~',
    '\n<pre>',
    '\n    ',
    '\n> # ',
    '\n[a]: b',
  ],
  ...[
    '- ',
    '\n- [ ] x',
    '\n- 2026-03-04 lead: x',
    '\n[2026-03-04T09:00:00Z] x',
    '\n| T9 | x | done |',
    '\n|---|---|',
    '\nStatus: done',
    '\n<<<<<<< x',
  ],
];
const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((list) => list.join(''));
// A word keeps the value from being a placeholder such as a dash, which means that there is none.
const hostileText = fc.tuple(pieces, pieces).map(([before, after]) => `${before}word${after}`);

/** A real file with random stretches replaced, or any string at all. */
function damaged(sample) {
  const splice = fc.tuple(fc.nat(sample.length), fc.nat(12), pieces);
  const apply = (text, [at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length);
  const spliced = fc.array(splice, { maxLength: 4 }).map((splices) => splices.reduce(apply, sample));
  return fc.oneof({ arbitrary: spliced, weight: 4 }, fc.string({ unit: 'binary' }));
}

function accepted(result) {
  expect(result.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(result.ok).toBe(true);
  return result;
}

const collectionsOf = (format, doc) => Object.keys(format.schemas).map((name) => [name, doc[name]]);

/** How many records the format finds, and how many headings, rows and cells plain remark does. Subsections stay inside their section. */
function structureOf(format, text, { isBody, deepest = 6 }) {
  const counts = {};
  const counted = isBody ? ['heading'] : ['heading', 'table', 'tableRow', 'tableCell'];
  const visit = ({ type, depth = 0, children = [] }) => {
    if (counted.includes(type) && depth <= deepest) counts[type] = (counts[type] ?? 0) + 1;
    children.forEach(visit);
  };
  visit(toMdast(text));
  for (const [name, records] of collectionsOf(format, format.parse(text))) {
    if (!isBody || name === 'sections') counts[name] = records.filter(({ depth = 0 }) => depth <= deepest).length;
  }
  return counts;
}

/** The lines that belong to no changed record. A file's own field may be on any line that has a colon. */
function untouchedLines(text, changes) {
  const isTouched = (line, number) =>
    changes.some(({ collection, before, implied }) => {
      if (collection === 'file') return line.includes(':');
      return before && !implied && number >= before.position.start.line && number <= before.position.end.line;
    });
  return text.split('\n').filter((line, index) => !isTouched(line, index + 1));
}

function missingFrom(text, wanted) {
  let found = 0;
  for (const line of text.split('\n')) if (line === wanted[found]) found++;
  return wanted.slice(found);
}

/** Without what only sets blocks apart: white space, rules and the closing marks of headings. */
const unspaced = (text) => text.replace(/^---$|[\s#]/gm, '');

const samples = [...CASES, ...RUN_CASES].flatMap(({ shapes, ...rest }) =>
  Object.entries(shapes).map(([shape, sample]) => [`${rest.format.kind} as ${shape}`, { sample, ...rest }]),
);

describe.each(samples)('%s', (_, { format, sample, writes, refusals }) => {
  test('the sample is read without a fault, however it is saved', () => {
    const values = (text) =>
      JSON.stringify(format.parse(text), (key, value) => (key === 'position' || key === 'source' ? undefined : value));
    expect(format.parse(sample).diagnostics).toEqual([]);
    for (const save of Object.values(SAVED_AS)) expect(values(save(sample))).toBe(values(sample));
  });

  test('any string gives a valid document that survives JSON and serializes to that string', () => {
    holds(damaged(sample), (text) => {
      const doc = format.parse(text);
      const sent = JSON.parse(JSON.stringify(doc));
      expect(sent).toEqual(doc);
      expect(z.safeParse(format.schema, sent).error).toBeUndefined();
      expect(format.serialize(sent)).toBe(text);
      expect(format.checkEdit(text, text)).toEqual({ ok: true, diagnostics: [], changes: [] });
    });
  });

  describe.each(writes)('$name (%#)', ({ run, read, actor, ...room }) => {
    test('leaves all other bytes alone, however the file is saved', () => {
      const plain = accepted(run(sample, 'word'));
      expect(plain.changes).not.toEqual([]);
      expect(missingFrom(plain.text, untouchedLines(sample, plain.changes))).toEqual([]);
      for (const save of Object.values(SAVED_AS)) {
        const { text, edits } = accepted(run(save(sample), 'word'));
        expect(text).toBe(save(plain.text));
        expect(applyEdits(save(sample), edits)).toBe(text);
      }
    });

    test('in a damaged file, refuses with a reason or writes what checkEdit accepts', () => {
      holds(damaged(sample), (text) => {
        const result = run(text, 'word');
        if (!result.ok) return expect(result.diagnostics[0].severity).toBe('error');
        expect(applyEdits(text, result.edits)).toBe(result.text);
        return accepted(format.checkEdit(text, result.text, as(actor)));
      });
    });

    if (read === undefined) return;
    test('hostile text reads back as given, adds no structure and passes checkEdit', () => {
      const structure = structureOf(format, run(sample, 'word').text, room);
      holds(hostileText, (value) => {
        const { text, changes } = accepted(run(sample, value));
        const isRespaced = room.spacesHeadings && /^#{3,6} /m.test(text) && /^ *#{3,6}\s/m.test(value.trim());
        const shown = isRespaced ? unspaced : (given) => given;
        expect(shown(read(format.parse(text)))).toBe(shown(value.trim()));
        expect(structureOf(format, text, room)).toEqual(structure);
        expect(accepted(format.checkEdit(sample, text, as(actor))).changes).toEqual(changes);
      });
    });
  });

  for (const { code, actor, run, byHand } of refusals) {
    test(`${code} is refused as an operation and by hand`, () => {
      for (const save of Object.values(SAVED_AS)) {
        const text = save(sample);
        for (const { ok, diagnostics } of [run(text), format.checkEdit(text, byHand(text), as(actor))]) {
          expect([ok, diagnostics.map((diagnostic) => diagnostic.code)]).toEqual([
            false,
            expect.arrayContaining([code]),
          ]);
        }
      }
    });
  }
});
