// The codec of a field with fixed values, such as a status.

import type { Codec, Style } from './codec.ts';
import { listed, quote } from './diagnostic.ts';
import { oncePer } from './lazy.ts';
import { type Legend, listedWord, readLegend, statedWord } from './legend.ts';
import { isBlank } from './names.ts';
import { withHarmlessNote } from './note.ts';
import type { Page } from './page.ts';
import { isFinal, Lexicon, MARK, type Spelling, UNKNOWN, type Vocabulary, type Words } from './vocabulary.ts';

/** Words that go on from a status word with no punctuation, as in `blocked by keys` or `ready to print`. */
const CONTINUATION = /^ (?:[a-z]|(?:By|On|For|To|Until|Since) )/;
const FILLER = /^ (?:yet|now|already|still)(?![a-z])/i;

export function choiceCodec(
  field: string,
  values: readonly string[],
  vocabulary: Vocabulary = [],
  configured: Words = {},
): Codec<string> {
  const known = values.filter((value) => value !== UNKNOWN);
  const [first = {}, ...others]: readonly Words[] = Array.isArray(vocabulary) ? vocabulary : [vocabulary];
  const named = known.map((value) => [value, [value, ...(first[value] ?? [])]]);
  const lexicon = new Lexicon(
    [{ ...Object.fromEntries(named), [UNKNOWN]: first[UNKNOWN] ?? [] }, ...others],
    Object.fromEntries(Object.entries(configured).filter(([value]) => known.includes(value))),
  );
  const legendOf = oncePer((page: Page): Legend => readLegend(page, lexicon));
  const meaningOf = ({ value, mark, note }: Spelling, page: Page): string | null => {
    if (value !== null || mark === null) return value;
    const stated = legendOf(page).values.get(mark);
    if (isFinal(stated) && lexicon.takesBack(note)) return null;
    return stated === undefined ? (lexicon.valueOfMark(mark) ?? null) : stated;
  };

  /** The word for a value with its emoji and markup, as this file would write it. */
  function spell(value: string, { page, previous, samples }: Style): string {
    const spellings = [previous, ...samples()].map(lexicon.spellingOf);
    const means = (spelling: Spelling): boolean => meaningOf(spelling, page) === value;
    // `Closed (won't fix)` means something else without its note.
    const used = spellings.find((some) => means(some) && isReusable(some) && means(lexicon.spellingOf(bare(some))));
    if (used) return bare(used);
    const models = spellings.filter((spelling) => meaningOf(spelling, page) !== null && isReusable(spelling));
    const model = models[0];
    const inList = listedWord(page, lexicon, value);
    if (model === undefined) return inList ?? lexicon.wordOf(value, 0);
    const stated = legendOf(page).marks.get(value);
    const box = model.mark?.startsWith('[')
      ? [stated ?? '', '[ ]', '[x]'].find((text) => text.startsWith('[') && means(lexicon.spellingOf(text)))
      : undefined;
    const mark = box ?? stated ?? lexicon.markOf(value) ?? '';
    const standsAlone = mark !== '' && means(lexicon.spellingOf(mark));
    // A checkbox has two states unless the legend gives more, so any other value is a word.
    if (model.mark?.startsWith('[') && box === undefined) return inList ?? lexicon.wordOf(value, 0);
    if (model.word === '' && standsAlone) return mark;
    const own = /^[a-z]/.test(model.word) ? inList?.toLowerCase() : inList;
    const word = wordLike(own ?? statedWord(page, lexicon, value) ?? lexicon.wordOf(value, model.language), models);
    if (model.word === '') return `${mark} ${word}`.trim();
    const remark = (text: string, gap: RegExp): string => text.replace(mark === '' ? gap : MARK, mark);
    return bare({ ...model, lead: remark(model.lead, LEADING_MARK), word, trail: remark(model.trail, TRAILING_MARK) });
  }

  return {
    width: Math.max(...known.map((value) => value.length)),
    read(text, { page, faults }) {
      const value = meaningOf(lexicon.spellingOf(text), page);
      if (value !== null) return value;
      const advice = `Write one of ${listed(known)}, or add the word to the format's configuration.`;
      const found = isBlank(text) ? `The ${field} is empty.` : `${quote(text)} is not a known ${field}.`;
      if (values.includes(UNKNOWN)) {
        faults.push({ code: `unknown-${field}`, severity: 'warning', message: `${found} ${advice}` });
        return UNKNOWN;
      }
      if (!isBlank(text)) faults.push({ code: 'invalid-value', message: `${found} ${advice}` });
      return null;
    },
    write(value, style) {
      const read = (text: string): string | null => meaningOf(lexicon.spellingOf(text), style.page);
      // Anything but a value is a word that is spelled already, with a new note.
      if (!known.includes(value)) return withHarmlessNote(value, read);
      const old = lexicon.spellingOf(style.previous);
      // An unknown word is the old value, not a note on it.
      const note =
        meaningOf(old, style.page) === null ? (/ \(.*\)$/s.exec(old.note)?.[0] ?? '') : noteOf(old).replace(FILLER, '');
      const core = spell(value, style);
      // Half of a phrase needs its first half.
      const isPhrase = CONTINUATION.test(note) || (/ (?:on|for)$/i.test(old.word) && /^ \p{L}/u.test(note));
      if (isPhrase && old.word !== '')
        return `${core} (${old.language === 0 ? 'was ' : ''}${old.word.toLowerCase()}${note})`;
      const text = core + (/^[\p{L}\p{N}]/u.test(note) ? ` ${note}` : note);
      // A note can change what the new word means: `done` and `(partial)`.
      if (read(text) === value) return text;
      return `${core} (was ${note.replace(/^ ?\((.*)\)$|^[\s,:;—–-]+/s, '$1')})`;
    },
    recognizes(text) {
      const { value, mark, note } = lexicon.spellingOf(text);
      return value !== null || (mark !== null && note === '');
    },
  };
}

const LEADING_MARK = new RegExp(`(?:${MARK.source}) ?`, 'u');
const TRAILING_MARK = new RegExp(` ?(?:${MARK.source})`, 'u');

/** Markup that opens before the word and closes only in the note, as in `**Done today**`. */
function openMarkup({ lead, trail }: Spelling): string {
  const opened = /[*_`]+/.exec(lead)?.[0] ?? '';
  return (lead + trail).split(opened).length === 2 && opened !== '' ? opened : '';
}

function bare(spelling: Spelling): string {
  return spelling.lead + spelling.word + spelling.trail + openMarkup(spelling);
}

function noteOf(spelling: Spelling): string {
  return spelling.note.replace(openMarkup(spelling), '');
}

/** Not a history such as `~~todo~~ done`, and not half of a link or bracket. */
function isReusable({ lead, trail, note }: Spelling): boolean {
  return !/~~|→|->/.test(lead) && !note.startsWith('(') && /[[(]/.test(lead) === /[\])]/.test(lead + trail);
}

/** A word in the letter case of the first model, with the separator of the first that has one. */
function wordLike(word: string, models: readonly Spelling[]): string {
  const sample = models.find((model) => model.word !== '')?.word ?? '';
  const phrase = models.find((model) => /[ _-]/.test(model.word))?.word;
  const isUpper = sample !== sample.toLowerCase() && sample === sample.toUpperCase();
  const isCapitalized = !isUpper && /^\p{Lu}/u.test(sample);
  const separator = /[ _-]/.exec(phrase ?? '')?.[0] ?? (isCapitalized ? ' ' : (/[ -]/.exec(word)?.[0] ?? '_'));
  const capitalizesAll = phrase === undefined ? word.includes('_') : /[ _-]\p{Lu}/u.test(phrase);
  const parts = word.split(/[ _-]/).map((part, index) => {
    if (isUpper) return part.toUpperCase();
    return isCapitalized && (index === 0 || capitalizesAll) ? part.charAt(0).toUpperCase() + part.slice(1) : part;
  });
  return parts.join(separator);
}
