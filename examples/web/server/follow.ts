// Keeps up with a workspace, wherever its files are kept.
import { storeAt, watchWorkspace } from 'blackboard-md/node';
import type { Workspace } from 'blackboard-md/workspace';

/** A remote tells nobody of a push, so a shared branch is fetched this often, in milliseconds. */
const FETCH_EVERY = 3000;

interface Follower {
  /** Reads the files again, and resolves once the listener has had them. */
  refresh(): Promise<void>;
  close(): void;
}

/** Gives `listener` the workspace whenever it may have changed, or the reason why it cannot be read. */
export function follow(root: string, listener: (found: Workspace | Error) => void): Follower {
  let isShared = false;
  let timer: NodeJS.Timeout | undefined;
  let latest = Promise.resolve();

  async function read(): Promise<void> {
    const found = await storeAt(root)
      .open()
      .catch((error: Error) => error);
    clearTimeout(timer);
    if (isShared) timer = setTimeout(refresh, FETCH_EVERY);
    listener(found);
  }

  // One read at a time, so that a slow fetch cannot bring back older files.
  function refresh(): Promise<void> {
    latest = latest.then(read).catch(console.error);
    return latest;
  }

  const watcher = watchWorkspace(
    root,
    ({ config }) => {
      isShared = config.store !== undefined;
      refresh();
    },
    { onError: console.error },
  );
  return {
    refresh,
    close() {
      isShared = false;
      clearTimeout(timer);
      watcher.close();
    },
  };
}
