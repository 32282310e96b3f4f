import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Risks } from './risks.js';

const text = readFileSync(new URL('RISKS.md', import.meta.url), 'utf8');
const codex = { actor: 'Codex' };
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test('the register reads, and comes back unchanged', () => {
  assert.deepEqual(
    Risks.high(text).map(({ id, plan }) => [id, plan]),
    [['R1', 'Keep the adapter thin']],
  );
  assert.equal(Risks.serialize(Risks.parse(text)), text);
});

test("a new risk follows the file's style, and a high one needs a plan", () => {
  const risk = { text: 'Card fraud', level: 'high' };
  assert.deepEqual(codes(Risks.add(text, risk, codex)), ['missing-plan']);
  const added = Risks.add(text, { ...risk, plan: 'Use 3DS' }, codex);
  assert.equal(added.text, `${text}| R3  | Card fraud     | 🔴 High | Codex   | Use 3DS               |\n`);
});

test('only a person dismisses a risk, by operation or by hand', () => {
  const lowered = text.replace('🔴 High', '🟢 Low ');
  assert.equal(Risks.lower(text, 'R1', { actor: 'Operator' }).text, lowered);
  assert.deepEqual(codes(Risks.lower(text, 'R1', codex)), ['human-only']);
  assert.deepEqual(codes(Risks.checkEdit(text, lowered, codex)), ['human-only']);
  assert.deepEqual(codes(Risks.checkEdit(text, text.replace(/\| R1.*\n/, ''), codex)), ['row-removed', 'human-only']);
});

test('edits of two agents merge', () => {
  const [ours, theirs] = [text.replace('Lead   ', 'Codex  '), text.replace('thin ', 'small')];
  assert.equal(Risks.merge(text, ours, theirs).text, ours.replace('thin ', 'small'));
});
