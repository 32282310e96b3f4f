// From the words in a dependency cell to the ids that they mean.
import { plainText } from '../../markdown/plain-text.ts';
import { lazy } from '../../records/lazy.ts';
import { isBlank, looseId } from '../../records/names.ts';

/** One item of a list of dependencies. `ids` is null if it names no task. */
export interface Reference {
  readonly text: string;
  readonly ids: readonly string[] | null;
}

/** Ranges in many rows could otherwise expand to the square of the file's size. */
const MOST_EXPANDED = 1_000_000;
const LONGEST_REFERENCE = 200;
const LONGEST_PLAIN_LIST = 16;
const THROUGH = /\s*(?:[–—~]|\.{2,3}|…)\s*| (?:through|thru|to|-) |-/g;
const JOINED = /\s*[&+/]\s*|\s+(?:and\s+)?/;
const MARKS = /\p{Extended_Pictographic}|\uFE0F|✓/gu;
const NOUN = /^(?:(?:after|needs|requires|depends on|deps?|blocked by|and):? )?(?:tasks? )?/i;
const NOTHING = /^(?:none|no dep|nothing|n\/a)\b|^[-–—] \(/i;
const UNDECIDED = /tbd|\?/i;
const WRAPPED_LIST = /^(\*\*|`|\[)((?:[^*`[\],]*,[^*`[\]]*)?)(?:\1|\])$/;

function shapeOf(id: string): string {
  return id.toLowerCase().replace(/\d+/g, '9');
}

function naturalKey(id: string): string {
  return id.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(16, '0'));
}

/** Splits at commas and the like, but not inside brackets. */
function splitItems(text: string): string[] {
  return (text.match(/(?:\([^()]*\)|[^,;、，\n])+/g) ?? []).map((item) => item.trim()).filter((item) => item !== '');
}

export class References {
  readonly #tasks: ReadonlyMap<string, unknown>;
  readonly #idHeaders: () => readonly string[];
  #expanded = 0;
  /** Null where two ids differ only loosely. */
  readonly #loose = lazy(() => {
    const ids = new Map<string, string | null>();
    for (const id of this.#tasks.keys()) ids.set(looseId(id), ids.has(looseId(id)) ? null : id);
    return ids;
  });
  readonly #sorted = lazy(() => {
    const keyed = [...this.#tasks.keys()].map((id) => ({ id, key: naturalKey(id) }));
    const ids = keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ id }) => id);
    return { ids, ranks: new Map(ids.map((id, rank) => [id, rank])) };
  });
  /** The length of the longest id of each shape. */
  readonly #shapes = lazy(() => {
    const shapes = new Map<string, number>();
    for (const id of this.#tasks.keys()) shapes.set(shapeOf(id), Math.max(id.length, shapes.get(shapeOf(id)) ?? 0));
    return shapes;
  });

  /** `Phase 1` is the task 1 only where `Phase` is one of the folded `idHeaders`. */
  constructor(tasks: ReadonlyMap<string, unknown>, idHeaders: () => readonly string[] = () => []) {
    this.#idHeaders = idHeaders;
    this.#tasks = tasks;
  }

  /** The id that is exactly this, or else the only one that could be meant. */
  find(text: string): string | undefined {
    return this.#tasks.has(text) ? text : (this.#loose().get(looseId(text)) ?? undefined);
  }

  /** Whether the text is numbered like one of this file's ids. */
  hasShapeOfId(text: string): boolean {
    return /\d/.test(text) && this.#shapes().has(shapeOf(text));
  }

  /** The ids of the usual list, which has commas between exact ids and none twice. Null for any other text. */
  readPlain(text: string): string[] | null {
    if (this.#tasks.has(text)) return [text];
    const ids = text.split(text.includes(', ') ? ', ' : ',', LONGEST_PLAIN_LIST);
    const isPlain =
      ids.length < LONGEST_PLAIN_LIST && ids.every((id, index) => this.#tasks.has(id) && ids.indexOf(id) === index);
    return isPlain ? ids : null;
  }

  /** The items of a dependency cell. */
  read(text: string): Reference[] {
    if (this.#tasks.has(text)) return [{ text, ids: [text] }];
    const saysNothing = NOTHING.test(text) && !text.split(/[\s,;()]+/).some((word) => this.#tasks.has(word));
    if ((isBlank(text) && !UNDECIDED.test(text)) || saysNothing) return [];
    const list = WRAPPED_LIST.exec(text)?.[2];
    if (list !== undefined) return this.read(list);
    return splitItems(text).map((item) => ({ text: item, ids: this.#resolve(item) }));
  }

  /** The items in brackets at the end of a title, if each looks like one of this file's ids. Otherwise it is prose. */
  readBracketed(text: string): Reference[] | null {
    if (!/\d/.test(text) && !this.#tasks.has(text.split(',', 1)[0] ?? '')) return null;
    const references = splitItems(text).map((item) => ({ text: item, ids: this.#resolve(item) }));
    const looksLikeId = ({ text: item, ids }: Reference): boolean => {
      // `(#38)` beside plain numbers is a pull request, and `(2026)` a year.
      if (ids !== null) return this.#tasks.has(item) || !item.startsWith('#');
      const first = item.split(/[–~]|\.\./, 1)[0] ?? '';
      const longest = /\d/.test(first) ? this.#shapes().get(shapeOf(first)) : undefined;
      return (
        longest !== undefined &&
        (/\p{L}/u.test(first) || (first.length <= longest && !(Number(first) > this.#tasks.size + 2)))
      );
    };
    return references.length > 0 && references.every(looksLikeId) ? references : null;
  }

  #resolve(item: string): string[] | null {
    if (this.#tasks.has(item)) return [item];
    if (item.length > LONGEST_REFERENCE) return null;
    const plain = plainText(item)
      .replace(MARKS, '')
      .trim()
      .replace(/^[-•] |\.$/g, '');
    const [, noted = plain, note = ''] = /^(.+?) ?\((.*)\)$/.exec(plain) ?? [];
    const ids = this.#resolveWords(plain) ?? this.#resolveWords(noted) ?? this.#resolveWords(this.#withoutNoun(noted));
    const inNote = ids && /^(?:and|also|\+) /.test(note) ? this.#resolveWords(note.replace(/^\S+ /, '')) : null;
    return ids && inNote ? [...ids, ...inNote] : ids;
  }

  #withoutNoun(text: string): string {
    const rest = text.replace(NOUN, '');
    const [whole = '', noun = ''] = /^(\S+?)s? /i.exec(rest) ?? [];
    const isOwn = whole !== '' && this.#idHeaders().some((header) => header.split(' ', 1)[0] === noun.toLowerCase());
    return isOwn ? rest.slice(whole.length) : rest;
  }

  /** An exact id first, as ids hold hyphens; then a range; then several ids with no commas. */
  #resolveWords(text: string): string[] | null {
    const one = (part: string): string[] | null => {
      const id = this.find(part);
      return id === undefined ? this.#range(part) : [id];
    };
    const whole = one(text);
    if (whole || !JOINED.test(text)) return whole;
    const parts = text.split(JOINED).map(one);
    return parts.every((part) => part !== null) ? parts.flat() : null;
  }

  #range(text: string): string[] | null {
    for (const { index, 0: dash } of text.matchAll(THROUGH)) {
      const [first, end] = [this.find(text.slice(0, index)), text.slice(index + dash.length)];
      if (first === undefined || end === '') continue;
      // The end may be short for an id with the same start: `TASK_02–06`, `P2.2-4`.
      const last = (/^\d+$/.test(end) ? this.find(first.replace(/\d+$/, '') + end) : undefined) ?? this.find(end);
      const { ids, ranks } = this.#sorted();
      const [from = 0, to = -1] = [ranks.get(first), ranks.get(last ?? '')];
      if (to <= from || this.#expanded + to - from > MOST_EXPANDED) continue;
      this.#expanded += to - from;
      return ids.slice(from, to + 1);
    }
    return null;
  }
}

export function idsOf(references: readonly Reference[]): string[] {
  return [...new Set(references.flatMap(({ text, ids }) => ids ?? text))];
}

/** A list with these ids that keeps the words of every item which still holds. */
export function rewriteList(
  text: string,
  old: readonly Reference[],
  wanted: readonly string[],
  separator: string,
): string {
  const keeps = new Set(wanted);
  const kept = old.filter((item) => (item.ids ?? [item.text]).every((id) => keeps.has(id)));
  const covered = new Set(idsOf(kept));
  const own = /[,;、，] ?/.exec(text)?.[0] ?? separator;
  return [...kept.map((item) => item.text), ...wanted.filter((id) => !covered.has(id))].join(own);
}
