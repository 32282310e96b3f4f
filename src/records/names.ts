import { memoize } from '../markdown/memo.ts';
import { plainText } from '../markdown/plain-text.ts';

// Ranges, because a Unicode property class takes a millisecond to compile and a hook has about twenty.
const PUNCTUATION_AND_SYMBOLS =
  /(?:[^#0-9a-z\u00c0-\uffff]|[\u2000-\u2bff\u3000-\u3004\u3008-\u303f\u30fb\ufe10-\ufe6f\ufeff]|[\ud83c-\ud83e].)+/g;

/** A header, field name or word without its case, markup, emoji and separators. */
export const foldLabel: (label: string) => string = memoize((label) =>
  (/[[<&]/.test(label) ? plainText(label.slice(0, 200)) : label.slice(0, 200))
    .normalize('NFKC')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/\uFE0F|['’]/g, '')
    .replace(PUNCTUATION_AND_SYMBOLS, ' ')
    .trim(),
);

/** A label without what follows it in brackets: `Owner (agent)` names the owner. */
export function foldBareLabel(label: string): string {
  const bracket = label.search(/[(（]/);
  return foldLabel(bracket > 0 ? label.slice(0, bracket) : label);
}

/** The identity of an agent's name. Names match whole, ignoring case, an `@` and emoji. */
export function foldName(name: string): string {
  return isPlainName(name) ? name.toLowerCase() : foldAnyName(name);
}

/** Most names need no work, and thousands of them would only churn a cache. */
function isPlainName(name: string): boolean {
  return /^[A-Za-z][A-Za-z0-9.-]*$/.test(name);
}

const foldAnyName = memoize((name) => {
  const bare = name.replace(/^@|\p{Extended_Pictographic}|\uFE0F/gu, '').trim() || name;
  return bare.normalize('NFC').toLowerCase().replace(/\s+/g, ' ');
});

export function sameName(a: string | null | undefined, b: string | null | undefined): boolean {
  return typeof a === 'string' && typeof b === 'string' && foldName(a) === foldName(b);
}

const STAMPS = /,? (?:(?:[—–@-]|since|at) ?)?\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?)?/g;

/** A name without the date after it and all that follows, as in `Bob 2026-03-02 09:00`. */
export function withoutStamp(name: string): string {
  const stamp = name.length > 11 ? name.search(STAMPS) : -1;
  return stamp > 0 ? name.slice(0, stamp) : name;
}

/** A name without its date or a final remark in brackets, as in `seo (on leave)`. */
export function withoutRemark(text: string): string {
  const name = withoutStamp(text);
  const bracket = name.endsWith(')') || name.endsWith('）') ? name.search(/ ?[(（]/) : -1;
  return bracket > 0 ? name.slice(0, bracket) : name;
}

/** A name without the bullet, emoji, bold, backticks, brackets or `@` around it. */
export function bareName(text: string): string {
  if (isPlainName(text) && !text.endsWith('.')) return text;
  return text
    .replace(/^(?:[-*`@\s\u2000-\u2bff\ud800-\udfff]|\ufe0f)+|[*`,.]+$/g, '')
    .replace(/^\[(.*)\]$|^\((.*)\)$/, '$1$2');
}

/** The longest of these folded names that starts an entry, so that `Writer 2` is not taken for `Writer`. */
export function writerAmong(text: string, names: Pick<ReadonlySet<string>, 'has'>): string | undefined {
  const words = (text.slice(0, 100).split(/[:：\n]/, 1)[0] ?? '').split(' ', 8);
  for (let count = words.length; count > 0; count--) {
    const name = bareName(words.slice(0, count).join(' ')).toLowerCase();
    if (names.has(name)) return /^\d/.test(words[count] ?? '') ? undefined : name;
  }
  return undefined;
}

// A bare slash joins two names, but not the halves of `UI/UX`, a model's `openai/gpt-5` or a branch's `claude/fix-login`.
const BETWEEN_NAMES =
  /[,;+、，\n]| (?:&|and|\/) |\/(?<!\b[A-Z]{2}\/(?=[A-Z]{2}\b))(?<!(?:^|[ ,])(?:claude|codex|copilot|cursor|devin|jules|agent|anthropic|openai|google|feat|feature|fix|chore)\/(?=[a-z\d]+-))(?![a-z\d]+-(?:[\w.-]*\d|[a-z]+-)|\d+[a-z\d]*-)/;

/** The names in a cell such as `A / B` or `A, B`. Dates and notes in brackets are not split. */
export function splitNames(text: string): string[] {
  if (!BETWEEN_NAMES.test(text)) return [text];
  const names = text
    .replace(/\([^()]*\)/g, '')
    .replace(STAMPS, '')
    .split(BETWEEN_NAMES);
  return names.length === 1 ? [text] : names.map((name) => name.trim()).filter((name) => name !== '');
}

/** An id as people retype it: `t1`, `T-001` and `#T1` are all `t1`. */
export function looseId(id: string): string {
  return id
    .toLowerCase()
    .replace(/^#|(?<=\p{L})[-_ ](?=\d)/gu, '')
    .replace(/(?<!\d)0+(?=\d)/g, '');
}

/** The id after the highest one that is shaped like the last: `T-009` gives `T-010`. */
export function nextId(ids: readonly string[], first: string): string {
  const numbered = ids.flatMap((id) => {
    const [, prefix, digits] = /^(|.{0,30}\D)(\d{1,15})$/.exec(id.replace(/^.*\d[–~](?=\D)/, '')) ?? [];
    return prefix === undefined || digits === undefined ? [] : [{ prefix, digits }];
  });
  const last = numbered.at(-1);
  if (last === undefined) return first;
  let highest = 0;
  for (const { prefix, digits } of numbered) {
    if (looseId(`${prefix}1`) === looseId(`${last.prefix}1`)) highest = Math.max(highest, Number(digits));
  }
  return last.prefix + String(highest + 1).padStart(last.digits.length, '0');
}

const BLANK_WORDS =
  /^[*_`(（]*(?:[-–—−‐_/.…?∅ ]*|n\/?a|none|null|nil|tbd|[无無](?:依[赖賴])?|없음|không(?: có)?|なし|нет|nenhuma?|ningun[ao]|nessun[ao]|keine?|aucune?)[*_`)）]*$/i;

/** Whether a cell says "nothing": it is empty, a dash, or a word such as `None`. */
export function isBlank(text: string): boolean {
  const first = text.charCodeAt(0);
  // Most cells are ruled out at a glance: by length, a leading digit, or a letter before a digit or hyphen.
  if (
    text.length > 12 ||
    (first >= 48 && first <= 57) ||
    (first >= 65 && text.charCodeAt(1) < 58 && text[1] !== '/' && first <= 90)
  )
    return false;
  return text === '' || BLANK_WORDS.test(text);
}

/** The words of a text, with ids such as `#4`, `T-1` or `2.1` kept whole. */
export function idsAndWords(text: string): string[] {
  return text.match(/#?[\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*/gu) ?? [];
}

/** The same words as they are compared: in lower case, and with `#4` as `4`. */
export function foldedWords(text: string): string[] {
  return idsAndWords(text.toLowerCase().replaceAll('#', ' '));
}
