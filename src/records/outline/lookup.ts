// Finding a section, field or item by what a caller calls it.
import { plainText } from '../../markdown/plain-text.ts';
import { type Located, listed, quote, refuse } from '../diagnostic.ts';
import { fileTitle, subtreeEnd, type Titled } from './parts.ts';

/** A name without its markup, case, emoji, separators and final colon. */
function loosely(name: string): string {
  const bare = plainText(name).replace(/\p{Extended_Pictographic}|\uFE0F|[:：]$/gu, '');
  return (
    bare
      .replace(/[\s_-]+/g, ' ')
      .trim()
      .toLowerCase() || name
  );
}

/** Those with exactly this name, or failing that with one that differs only in its dress. */
export function named<Item>(items: readonly Item[], nameOf: (item: Item) => string, name: string): Item[] {
  const exact = items.filter((item) => nameOf(item) === name);
  if (exact.length > 0) return exact;
  const wanted = loosely(name);
  return items.filter((item) => loosely(nameOf(item)) === wanted);
}

/** A title without its number and its remark: `1. Plan`, `Plan (this week)` and `Plan — March` are `Plan`. */
export function bareTitle(title: string): string {
  const unnumbered = title.replace(/^([^\p{L}\p{N}]{0,8})\d+(?:\.\d+)*[.):]? +(?:[—–-] )?(?=\S)/u, '$1');
  return unnumbered.split(/ [—–-] |: |：|(?<=.)(?: [([]|（)/, 1)[0] as string;
}

export function outermost<Item extends Titled>(sections: readonly Item[]): Item[] {
  const least = sections.reduce((depth, section) => Math.min(depth, section.depth), 6);
  return sections.filter(({ depth }) => depth === least);
}

/** A subsection does not take the name of a section further out. The file's title ranks with its sections. */
function titled<Item extends Titled>(sections: readonly Item[], title: string): Item[] {
  const wanted = loosely(title);
  const whole = sections.filter((section) => loosely(section.title) === wanted);
  const found = whole.length > 0 ? whole : sections.filter((section) => loosely(bareTitle(section.title)) === wanted);
  const top = fileTitle(sections);
  // A title such as `# Handover (March)` is the name of the file, and of no section in it.
  const others = found.filter((section) => section !== top);
  const nearest = [...whole.filter((section) => section === top), ...outermost(others)];
  const exact = nearest.filter((section) => section.title === title);
  return exact.length > 0 ? exact : nearest;
}

/** The sections at the end of a path of titles, each somewhere under the one before. */
export function sectionsAt<Item extends Titled>(sections: readonly Item[], path: readonly string[]): Item[] {
  let found: Item[] = [];
  for (const [step, title] of path.entries()) {
    const parents = new Set(found);
    let end = 0;
    const below = sections.filter((section, index) => {
      if (index < end) return true;
      if (parents.has(section)) end = subtreeEnd(sections, index);
      return step === 0;
    });
    found = titled(below, title);
  }
  return found;
}

/** The only match, if any. Several are refused, with `step` as the way forward. */
export function single<Item extends Located>(
  matches: readonly Item[],
  noun: string,
  name: string,
  step: string,
): Item | undefined {
  const [first, second] = matches;
  if (first === undefined || second === undefined) return first;
  const lines = listed(matches.map(({ position }) => String(position.start.line)));
  return refuse({
    code: `ambiguous-${noun}`,
    message: `The ${noun} ${quote(name)} stands on lines ${lines}. ${step}.`,
    at: second,
    related: [{ message: 'The first one.', at: first }],
  });
}

export function refuseUnknown(noun: string, name: string, known: readonly string[]): never {
  const step = known.length === 0 ? 'Add it first.' : `Add it first, or use one of: ${listed(known)}.`;
  return refuse({ code: `unknown-${noun}`, message: `There is no ${noun} ${quote(name)}. ${step}` });
}

/** The records that stand in the own text of a section, or of those from `first` to `last`. */
export function within<Item extends Located>(records: readonly Item[], first: Located, last = first): Item[] {
  return records.filter(
    ({ position: { start } }) => start.line >= first.position.start.line && start.line <= last.position.end.line,
  );
}
