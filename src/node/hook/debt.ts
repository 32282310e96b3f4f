// What a session has changed and not yet written back.
import type { Texts } from '../update.ts';
import { copiesOf, watchedPaths } from './copies.ts';
import type { Site } from './site.ts';

/** Starts a new debt to write back, unless one is open. `earlier` holds the files that the call itself changed. */
export async function noteWork(site: Site, earlier: Texts = {}): Promise<void> {
  const session = site.accountable();
  if (session.has('baseline') && !session.has('written-back')) return;
  const copies = { ...copiesOf(site, await watchedPaths(site)), ...earlier };
  if (Object.keys(copies).length === 0) return;
  session.set('baseline', copies);
  session.forget('written-back');
}
