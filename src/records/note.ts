// A note after a word, as in `done (see the log)` or `**Done** - CI #636`, as a field of its own.
import type { Codec } from './codec.ts';
import { NOTE_LABEL } from './doubt.ts';
import type { RecordsSpec, Respelling } from './spec.ts';

const NOTE = / \((.*)\)$| [-–—]{1,2} (.*)$/s;
/** The word stands this near the start, which bounds the search. */
const LONGEST_WORD = 60;

function findNote(text: string): { start: number; note: string } | null {
  const start = text.slice(0, LONGEST_WORD).search(/ \(| [-–—]{1,2} /);
  if (start === -1) return null;
  const rest = text.slice(start);
  const match = new RegExp(NOTE, 'ys').exec(rest);
  // In `(a), b (c)` the outer brackets are no pair.
  const inner = /^[^()]*\), [^()]*\(/.test(match?.[1] ?? '') ? undefined : match?.[1];
  const note = (inner ?? match?.[2] ?? rest).trim();
  return { start, note: inner?.startsWith(NOTE_LABEL) ? note.slice(NOTE_LABEL.length) : note };
}

/** A word and its note, with a label on a note that would change what the word means, or that seems to have one. */
export function withHarmlessNote(text: string, meaningOf: (text: string) => string | null): string {
  const start = findNote(text)?.start;
  if (start === undefined) return text;
  const [word, note] = [text.slice(0, start), text.slice(start + ' ('.length)];
  return meaningOf(text) === meaningOf(word) && !note.startsWith(NOTE_LABEL) ? text : `${word} (${NOTE_LABEL}${note}`;
}

export const noteCodec: Codec<string> = {
  read: (text) => findNote(text)?.note || null,
  write: (value) => value.trim(),
};

/** Spells each value, and then puts a changed note after the value that it belongs to. */
export function respellWithNote({ field, on }: NonNullable<RecordsSpec['note']>): (respelling: Respelling) => void {
  return ({ values, slots }) => {
    for (const [slot, value] of values) if (slot !== field) slots.spell(slot, value);
    const note = values.get(field);
    if (note === undefined || (note === null && !slots.has(on))) return;
    if (!slots.has(on)) return slots.spell(on, note);
    const text = slots.get(on);
    const word = text.slice(0, findNote(text)?.start);
    if (note) slots.spell(on, `${word} (${String(note).trim()})`);
    else slots.set(on, word);
  };
}
