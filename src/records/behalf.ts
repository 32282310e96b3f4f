// An edit that records a person's word carries that person's authority, as far as the record of it reaches.
import { type AnyChange, versionsOf } from './changes.ts';
import { behalfIn, type Situation } from './context.ts';
import type { Finding, Located } from './diagnostic.ts';
import type { BaseDocument, ParsedFile } from './file.ts';
import { foldedWords } from './names.ts';
import type { Rulebook } from './rules.ts';
import type { AnyRecord } from './shape.ts';

/** A record with no id is named by the start of its title. */
const WORDS_OF_A_NAME = 6;

/**
 * What `judge` finds, with a person's rights over each record that gains `(on behalf of …)` and over those that it names.
 * Every other record is judged with the actor's own.
 */
export function judgeWithBehalf(
  book: Rulebook<BaseDocument>,
  [before, after]: readonly [ParsedFile, ParsedFile],
  changes: readonly AnyChange[],
  context: Situation,
  judge: (context: Situation) => Finding[],
): Finding[] {
  const markIn = (value: unknown): string | null =>
    typeof value === 'string' ? behalfIn(value, after.grammar.settings) : null;
  const personOf = (change: AnyChange): string | undefined => {
    const isNew = change.type === 'set' && !markIn(change.from);
    const written = change.type === 'add' ? Object.values(change.after) : isNew ? [change.to] : [];
    return (book.signatureIn ? [book.signatureIn(change as never)] : written).map(markIn).find(Boolean) ?? undefined;
  };
  const marked = context.isPerson ? [] : changes.filter(personOf);
  const onBehalfOf = marked[0] && personOf(marked[0]);
  if (!onBehalfOf) return judge(context);

  const isNamed = namesIn(marked.flatMap((change) => ('after' in change ? Object.values(change.after) : [])));
  // A new id is carried into the lists that held the old one.
  const follows = (change: AnyChange): boolean =>
    change.type === 'set' && Array.isArray(change.from) && change.from.some((item) => isNamed(String(item)));
  const reached = new Set<Located>([...marked, ...changes.filter(follows)].flatMap(versionsOf));
  const isCovered = ({ at }: Finding): boolean => {
    const collection = at && (before.collectionOf(at) ?? after.collectionOf(at));
    if (!collection || reached.has(at)) return true;
    return collection.model.key.length === 0
      ? !collection.model.spec.appendOnly
      : isNamed(collection.handleOf(at as AnyRecord));
  };
  const asPerson = judge({ ...context, onBehalfOf, isPerson: true, overrides: true });
  return [...asPerson.filter(isCovered), ...judge(context).filter((finding) => !isCovered(finding))];
}

function namesIn(values: readonly unknown[]): (name: string) => boolean {
  const said = ` ${foldedWords(values.filter((value) => typeof value === 'string').join(' ')).join(' ')} `;
  return (name) => said.includes(` ${foldedWords(name).slice(0, WORDS_OF_A_NAME).join(' ')} `);
}
