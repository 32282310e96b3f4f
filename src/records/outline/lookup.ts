// Finding a section, field or item by what a caller calls it.
import { headingLine } from '../../markdown/escape.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { type Located, listed, quote, refuse } from '../diagnostic.ts';
import { subtreeEnd } from './parts.ts';

interface Titled {
  readonly title: string;
  readonly depth: number;
}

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
    found = named(below, (section) => section.title, title);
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

/** The records that stand in a section's own text. */
export function within<Item extends Located>(records: readonly Item[], { position }: Located): Item[] {
  return records.filter(
    ({ position: { start } }) => start.line >= position.start.line && start.line <= position.end.line,
  );
}

/** A section's text, followed by its subsections. */
export function withSubsections(sections: readonly (Titled & { text: string })[], index: number): string {
  return sections
    .slice(index, subtreeEnd(sections, index))
    .flatMap(({ title, depth, text }, at) => (at === 0 ? [text] : [headingLine(depth, title), text]))
    .filter((block) => block !== '')
    .join('\n\n');
}
