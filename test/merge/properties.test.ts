import { StatusFile } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contentOf, pairOf } from './pairs.ts';
import { SAMPLES } from './samples.ts';

const runs = { seed: 6, numRuns: Number(process.env.MERGE_RUNS ?? 120) };

test('legal edits merge rightly, and conflict only where they clash', () => {
  for (let seed = 1; seed <= runs.numRuns * 2; seed++) {
    const { base, ours, theirs, expected } = pairOf(seed);
    for (const { ok, text } of [StatusFile.merge(base, ours, theirs), StatusFile.merge(base, theirs, ours)]) {
      expect(ok ? contentOf(text) : null, `${seed}\n${ours}\n${theirs}\n${text}`).toBe(expected);
    }
  }
});

const KINDS = ['record', 'record', 'record', 'prose', 'word', 'word', 'remove', 'move', 'pad', 'crlf'];
const handEdits = fc.array(fc.tuple(fc.constantFrom(...KINDS), fc.nat(60), fc.nat(60)), { minLength: 1, maxLength: 3 });

/** Edits that heed neither rules nor Markdown. Each new text holds a word that stands nowhere else. */
function byHand({ text, additions }, edits, side) {
  const lines = text.split('\n');
  let ending = '\n';
  for (const [step, [kind, place, choice]] of edits.entries()) {
    const [at, word] = [place % lines.length, `${side}${step}`];
    const addition = additions[choice % additions.length];
    const like = [...lines.keys()].filter((index) => lines[index].slice(0, 2) === addition.slice(0, 2));
    if (kind === 'record')
      lines.splice((like[place % like.length] ?? at) + (choice % 2), 0, addition.replaceAll('@', word));
    if (kind === 'prose') lines.splice(at, 0, ['@', '\n@\n', '- @', '## @'][choice % 4].replace('@', word));
    if (kind === 'word') {
      const ends = [...lines[at].matchAll(/[a-z]\b/g)].map(({ index }) => index + 1);
      const end = ends[choice % ends.length] ?? lines[at].length;
      lines[at] = `${lines[at].slice(0, end)} ${word}${lines[at].slice(end)}`;
    }
    if (kind === 'remove') lines.splice(at, 1);
    if (kind === 'move') lines.splice(choice % lines.length, 0, ...lines.splice(at, 1));
    if (kind === 'pad') lines[at] = lines[at].replaceAll(' |', '   |');
    if (kind === 'crlf') ending = '\r\n';
  }
  return lines.join('\n').replaceAll('\n', ending);
}

const newWords = (text) => (text.match(/\b[XY]\d\b/g) ?? []).sort();

function recordsOf(format, text) {
  const { source, diagnostics, ...doc } = format.parse(text);
  const plain = (record) =>
    JSON.stringify({ ...record, position: null, fields: Object.entries(record.fields ?? {}).sort() });
  return Object.values(doc).map((value) => (Array.isArray(value) ? value.map(plain).sort() : value));
}

describe.each(Object.entries(SAMPLES))('%s', (_, sample) => {
  const { format, text: base } = sample;
  const holds = (check) =>
    fc.assert(
      fc.property(handEdits, handEdits, (a, b) => check(byHand(sample, a, 'X'), byHand(sample, b, 'Y'))),
      runs,
    );

  test('an unchanged side returns the other, byte for byte', () => {
    holds((edited) => {
      const clean = { ok: true, text: edited, conflicts: [] };
      expect([format.merge(base, base, edited), format.merge(base, edited, base)]).toEqual([clean, clean]);
    });
  });

  test('swapping the sides gives the same records', () => {
    holds((ours, theirs) => {
      const [one, other] = [format.merge(base, ours, theirs), format.merge(base, theirs, ours)];
      const shown = [ours, theirs, one.text, other.text].join('\n~~~\n');
      expect(one.ok, shown).toBe(other.ok);
      if (one.ok) expect(recordsOf(format, one.text), shown).toEqual(recordsOf(format, other.text));
    });
  });

  test('nothing that a side added is lost or doubled, conflict or not', () => {
    holds((ours, theirs) => {
      const { ok, text, conflicts } = format.merge(base, ours, theirs);
      const shown = [ours, theirs, text].join('\n~~~\n');
      expect(newWords(text), shown).toEqual(newWords(`${ours}\n${theirs}`));
      expect([text.includes('<<<<<<< ours'), conflicts.length > 0], shown).toEqual([!ok, !ok]);
    });
  });
});
