// What a session has changed and not yet written back.
import type { Texts } from '../update.ts';
import { copiesOf, watchedPaths } from './copies.ts';
import type { Site } from './site.ts';

/** Starts a new debt to write back, unless one is open. `earlier` holds the files that the call itself changed. */
export async function noteWork(site: Site, earlier: Texts = {}): Promise<void> {
  const session = site.accountable();
  if (session.has('baseline') && !session.has('written-back')) return;
  const begin = (baseline: Texts): void => {
    session.set('baseline', baseline);
    session.forget('written-back');
    session.forget('unlogged');
  };
  if (site.hasLayout) {
    // If a shared branch is out of reach, the next edit must not wait for it again.
    begin({});
    begin(await (await import('./judging.ts')).dutyTexts(site, earlier));
    return;
  }
  // Lone boards are known by their name, so the formats need not load.
  const boards = { ...copiesOf(site, await watchedPaths(site)), ...earlier };
  if (Object.keys(boards).length > 0) begin(boards);
}
