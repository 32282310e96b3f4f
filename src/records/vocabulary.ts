// Which of a field's fixed values a text names: `**✅ Done** (was blocked)` names `done`.
import { memoize } from '../markdown/memo.ts';
import { denies, openingOf, takesBack } from './doubt.ts';
import { lazy } from './lazy.ts';
import { foldLabel } from './names.ts';

/** Words written as one text, with commas, which keeps a long list readable. */
export function list(words: string): string[] {
  return words.split(', ');
}

/** A field that has this value reads every word outside its vocabulary as it. */
export const UNKNOWN = 'unknown';

/**
 * The words for each value. A language's first word is the one that gets written.
 * Those under `unknown` put finished work in doubt when they open its note, as in `Done (partial)`.
 */
export type Words = Readonly<Record<string, readonly string[]>>;

/** One set of words, or one per language. Emoji count as words, and are listed only if they mean one thing. */
export type Vocabulary = Words | readonly Words[];

/** A text in its parts: `lead + word + trail + note`. */
export interface Spelling {
  /** Markup and emoji before the word. */
  readonly lead: string;
  /** Empty if the text starts with no known word. */
  readonly word: string;
  readonly trail: string;
  readonly note: string;
  readonly value: string | null;
  readonly language: number;
  /** The first emoji or checkbox, without its variation selector. */
  readonly mark: string | null;
}

export const MARK = /\p{Extended_Pictographic}\uFE0F?|[✓✗☐☒○●◐]|\[[ xX~!?/>-]\]|:[a-z_]{2,30}:/u;
const LEAD =
  /^(?:~~[^~]{1,60}~~(?=.*[\p{L}\p{Extended_Pictographic}])|\[[xX]\]|:[a-z_]{2,30}:|<[a-z][^<>]*>|[^\p{L}\p{N}]|ℹ)*/u;
const TRAIL = /^(?:[*_`~\])]|<\/[a-z]+>)*(?: ?\p{Extended_Pictographic}\uFE0F?| ?✓)*(?:[*_`~]+(?= |$))?/u;
const WORD = /[\p{L}\p{M}\p{N}'’]+/gu;
/** These say that work has ended, and leave it to their note to say how. */
const ENDED = /^(?:closed|resolved)$/i;
const GIVEN_UP = ['cancelled', 'dismissed', 'declined'];
const ARROW = /^[*_`\s]*(?:→|->) */;
const LONGEST_PHRASE = 5;

/** Whether the value says that the work is done, which a note can take back. */
export function isFinal(value: string | null | undefined): boolean {
  return value === 'done' || value === 'resolved';
}

export function foldMark(mark: string): string {
  return mark.replace('\uFE0F', '').toLowerCase();
}

export class Lexicon {
  readonly languages: readonly Words[];
  readonly spellingOf: (text: string) => Spelling;
  readonly #words = new Map<string, { value: string; language: number }>();
  readonly #marks = new Map<string, string>();
  readonly #doubts = lazy(() => this.languages.flatMap((words) => words[UNKNOWN] ?? []).map(foldLabel));

  /** Where two languages list one word, the earlier decides. `overrides` come before all of them. */
  constructor(languages: readonly Words[], overrides: Words) {
    this.languages = [...languages, overrides];
    for (const language of [languages.length, ...languages.keys()]) {
      for (const [value, words] of Object.entries(this.languages[language] ?? {})) {
        for (const word of value === UNKNOWN ? [] : words) {
          if (isMark(word)) this.#marks.set(foldMark(word), this.#marks.get(foldMark(word)) ?? value);
          else if (!this.#words.has(foldLabel(word))) this.#words.set(foldLabel(word), { value, language });
        }
      }
    }
    this.spellingOf = memoize((text) => this.#split(text));
  }

  valueOfMark(mark: string): string | undefined {
    return this.#marks.get(mark);
  }

  markOf(value: string): string | undefined {
    return this.languages.flatMap((words) => words[value] ?? []).find(isMark);
  }

  wordOf(value: string, language: number): string {
    const words = [...(this.languages[language]?.[value] ?? []), ...(this.languages[0]?.[value] ?? [])];
    return words.find((word) => !isMark(word)) ?? value;
  }

  /** Whether a note after a final word or mark says that the work is not done after all. */
  takesBack(note: string): boolean {
    return note !== '' && takesBack(note, this.#doubts());
  }

  /** The value of `Closed (won't fix)` or `Closed as duplicate of T3`. */
  #givenUpIn(note: string): string | undefined {
    const reason = openingOf(note).replace(/^as | (?:of|by)(?: .*)?$/g, '');
    const value = this.#words.get(reason)?.value;
    return GIVEN_UP.find((some) => some === value);
  }

  #split(text: string): Spelling {
    const bare = /^[a-z]+(?:[_ -][a-z]+)*$/i.test(text) ? this.#words.get(foldLabel(text)) : undefined;
    if (bare && text.length < 40) return { lead: '', word: text, trail: '', note: '', ...bare, mark: null };
    const start = text.slice(0, 160);
    const lead = LEAD.exec(start)?.[0] ?? '';
    const ends = [...start.slice(lead.length).matchAll(WORD)].map((word) => lead.length + word.index + word[0].length);
    for (const end of ends.slice(0, LONGEST_PHRASE).reverse()) {
      const word = text.slice(lead.length, end);
      // A phrase does not run on into a note: `ready (for review)` is ready.
      const known = /[^\p{L}\p{M}\p{N}'’_ ‑-]/u.test(word) ? undefined : this.#words.get(foldLabel(word));
      if (known === undefined || (/^[-_]\p{L}|^\?/u.test(text.slice(end, end + 2)) && !lead.endsWith('_'))) continue;
      const trail = TRAIL.exec(start.slice(end))?.[0] ?? '';
      const note = text.slice(end + trail.length);
      const value = (ENDED.test(word) ? this.#givenUpIn(note) : undefined) ?? known.value;
      if (isFinal(value) && (denies(lead) || this.takesBack(note))) return unknownWord(text);
      // In `pending → done`, the last word is the present one.
      const arrow = ARROW.exec(start.slice(end))?.[0];
      const later = arrow === undefined ? null : this.#split(text.slice(end + arrow.length, start.length));
      if (
        isFinal(value) &&
        later &&
        (later.value ? later.note !== '' : /^re-?(?:open|work|vert)|rework/i.test(later.note))
      )
        return unknownWord(text);
      if (later?.value && later.note === '')
        return {
          ...later,
          lead: `${text.slice(0, end)}${arrow}${later.lead}`,
          note: later.note + text.slice(start.length),
        };
      return { lead, word, trail, note, value, language: known.language, mark: markIn(lead + trail) };
    }
    // With an arrow, as in `⚪ → 🟢`, the last mark is the present one.
    const mark = markIn(lead.slice(lead.lastIndexOf('→') + 1));
    const marked = mark === null ? '' : (/^.*(?:[\p{Extended_Pictographic}✓✗☐☒○●◐\]])\uFE0F?/su.exec(lead)?.[0] ?? '');
    const note = text.slice(marked.length);
    if (isFinal(this.#marks.get(mark ?? '')) && this.takesBack(` ${start.slice(lead.length)}`))
      return unknownWord(text);
    return { lead: marked, word: '', trail: '', note, value: null, language: 0, mark };
  }
}

function unknownWord(text: string): Spelling {
  return { lead: '', word: '', trail: '', note: text, value: null, language: 0, mark: null };
}

function isMark(word: string): boolean {
  // Boxes come first, because folding one would start remark's inline parser.
  return /^(?:\[[ x~!?/>-]\]|:\w+:)$/i.test(word) || foldLabel(word) === '';
}

function markIn(text: string): string | null {
  const mark = MARK.exec(text.replace(/~~[^~]*~~/g, ''))?.[0];
  return mark === undefined ? null : foldMark(mark);
}
