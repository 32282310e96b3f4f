import { StatusFile } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byHand, handEdits, newWords, recordsOf } from './by-hand.ts';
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
