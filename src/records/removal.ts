import type { AnyChange } from './changes.ts';
import type { Collection } from './collection.ts';
import type { Situation } from './context.ts';
import { type Finding, listed } from './diagnostic.ts';

/**
 * `row-removed` for a keyed table whose format has no such rule. Taking out a row may be the format's daily work, so
 * it is a warning; losing them all is what an agent does when it writes back an empty or broken copy.
 */
export function* lostRows(
  before: Collection,
  after: Collection,
  changes: readonly AnyChange[],
  context: Situation,
): Generator<Finding> {
  const { key, shapes, spec } = before.model;
  if (key.length === 0 || !shapes.includes('table') || spec.judgesRemovals || spec.appendOnly || context.overrides)
    return;
  const lost = changes.flatMap((change) =>
    change.type === 'remove' && !after.byKey().has(before.identityOf(change.before)) ? change : [],
  );
  if (lost[0] === undefined) return;
  const losesAll = after.records.length === 0 && (lost.length > 1 || !after.isFound);
  const names = listed(lost.map(({ record }) => record));
  const step = losesAll
    ? 'Read the file again and keep them, or leave this to the coordinator or a person'
    : 'If that is not meant, read the file again and put it back';
  yield {
    code: 'row-removed',
    severity: losesAll ? 'error' : 'warning',
    message: `This edit removes ${names}. ${step}.`,
    at: lost[0].before,
  };
}
