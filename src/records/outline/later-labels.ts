// The labels that start further fields on a line: `Owner: Bob | Branch: main`, `**Owner:** Bob, **Branch:** main`.

export interface LaterLabel {
  /** The offsets of the separator before it, and of the value after it. */
  readonly start: number;
  readonly end: number;
  readonly mark: string;
  readonly label: string;
  readonly between: string;
  /** Whether only a comma or a space comes before it, as it might in prose. */
  readonly isLoose: boolean;
}

/** The fields of a line are compared with each other, so their number is capped. */
const MOST_LABELS = 50;

const ASIDE = /`[^`]*`|\([^()]*\)/;
const ANY_SEPARATOR = / {0,8}(?<![^ ])[|·•] {1,8}| ?｜ ?/;
/** Bold and a colon mark a label well enough for a space to separate it. */
const BEFORE_BOLD = /[,;]?(?: [—–/-])? {1,8}(?=\*\*[^*]{1,48}(?:[:：]\*\*|\*\*\\*[:：]))/;
const BEFORE_CAPITAL = /[,;] (?=[A-Z][A-Za-z]{1,20}(?: [A-Za-z]{1,20}){0,2}\\*:)/;
// The colon of an address or a time has no space after it.
const LABEL = /(\*\*|__|[*_]?)(\p{L}[^:：*|·•`\\[\]]{0,40}?)(\1?)(\\*)((?::\1?(?: +|$)|：\1? *))/u;
const LATER_LABEL = new RegExp(
  `${ASIDE.source}|(?:${ANY_SEPARATOR.source}|${BEFORE_BOLD.source}|${BEFORE_CAPITAL.source})${LABEL.source}`,
  'gu',
);

/** Code and brackets hold none, and a backslash before the colon keeps a label part of the value. */
export function laterLabels(written: string): LaterLabel[] {
  if (!/[|·•｜*,;]/.test(written)) return [];
  const labels = [...written.matchAll(LATER_LABEL)].flatMap((match) => {
    const { 0: whole, 1: mark = '', 2: label, 3: closed = '', 4: escapes, 5: colon, index } = match;
    if (label === undefined || escapes !== '') return [];
    const isLoose = !/[|·•｜]/.test(whole);
    return { start: index, end: index + whole.length, mark, label, between: closed + colon, isLoose };
  });
  return labels.slice(0, MOST_LABELS);
}

function changeEscapes(text: string, change: (escapes: string) => string): string {
  return text.replace(LATER_LABEL, (whole: string, _mark, label?: string, _closed?, escapes = '', colon = '') =>
    label === undefined ? whole : whole.slice(0, -(escapes + colon).length) + change(escapes) + colon,
  );
}

export function escapeLabels(value: string): string {
  return /[:：]/.test(value) ? changeEscapes(value, (escapes) => `\\${escapes}`) : value;
}

export function unescapeLabels(written: string): string {
  return written.includes('\\') ? changeEscapes(written, (escapes) => escapes.slice(1)) : written;
}
