// Edits of two branches that would merge field by field into something that nobody said.
import { sameValue } from '../records/changes.ts';
import type { Finding, Located } from '../records/diagnostic.ts';
import type { MergeInput } from '../records/merge/meaning.ts';

/** `both-changed` where one side changes what a record is about, and the other responds to it as it was. */
export function* crossedEdits<Item extends Located>(
  ours: readonly Item[],
  { versionsOf }: Pick<MergeInput<unknown>, 'versionsOf'>,
  subject: readonly (keyof Item & string)[],
  response: readonly (keyof Item & string)[],
): Generator<Finding> {
  for (const at of ours) {
    const { base, theirs } = versionsOf(at);
    if (base === undefined || theirs === undefined) continue;
    const changedOnlyIn = (side: Item, other: Item, fields: typeof subject): string | undefined =>
      fields.find((field) => !sameValue(side[field], base[field]) && sameValue(other[field], base[field]));
    for (const [one, other] of [
      [at, theirs],
      [theirs, at],
    ] as const) {
      const [field, answered] = [changedOnlyIn(one, other, subject), changedOnlyIn(other, one, response)];
      if (field === undefined || answered === undefined) continue;
      const message = `One side changed the ${field} of this record while the other changed its ${answered}. Decide whether that still holds.`;
      yield { code: 'both-changed', message, at, field };
      break;
    }
  }
}
