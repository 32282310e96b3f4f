// A workspace whose blackboard.json names a store: the branch's files stand in place of those on disk.
import { resolve } from 'node:path';
import { refuse } from '../../records/diagnostic.ts';
import { printable } from '../../records/report.ts';
import { CONFIG_PATH } from '../../workspace/governed.ts';
import { openWorkspace, type Workspace, type WorkspaceOptions } from '../../workspace/index.ts';
import { foldPath } from '../../workspace/paths.ts';
import { readText } from '../read.ts';
import type { Store } from '../store.ts';
import { diskTree } from '../tree.ts';
import type { Texts } from '../update.ts';
import { listingsOf, repositoryAt } from './repository.ts';
import { type GitStoreOptions, gitStore } from './store.ts';

/**
 * The workspace in a folder, with a store's files over its own. blackboard.json is always the folder's,
 * so that whoever can push to the branch cannot change the rules.
 */
export function sharedWorkspace(root: string, files: Texts, options?: WorkspaceOptions): Workspace {
  const disk = diskTree(resolve(root));
  const shared = new Map(Object.entries(files).filter(([path]) => foldPath(path) !== CONFIG_PATH));
  const listings = listingsOf(shared.keys());
  return openWorkspace(
    {
      list: (folder) => new Set([...disk.list(folder), ...(listings.get(folder) ?? [])]),
      read(path) {
        const text = shared.get(path);
        if (text === null) throw new Error('the shared branch does not hold it as text');
        return text ?? disk.read(path);
      },
    },
    options,
  );
}

/** The branch holds paths from the top of the repository, so that its workspaces stay apart. */
function within(prefix: string, files: Texts): Texts {
  const own = Object.entries(files).filter(([path]) => path.startsWith(prefix));
  return Object.fromEntries(own.map(([path, text]) => [path.slice(prefix.length), text]));
}

/** What the command works with. A file moves to the branch, as the folder has it, when it is first written. */
export function branchStore(root: string, options: Omit<GitStoreOptions, 'cwd'>, workspace?: WorkspaceOptions): Store {
  const store = gitStore({ ...options, cwd: root });
  const { prefix } = repositoryAt(root);
  return {
    open: async () => sharedWorkspace(root, within(prefix, await store.files()), workspace),
    update: (path, change, how) =>
      store.update(prefix + path, change, { ...how, initial: readText(resolve(root, path)) ?? how?.initial }),
    async updateWorkspace(change) {
      const moved = (files: Texts): Texts =>
        Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
      const { result } = await store.updateAll((files) => {
        const result = change(sharedWorkspace(root, within(prefix, files), workspace));
        if (!result.ok) return { ok: false as const, result };
        if (Object.keys(result.files).some((path) => foldPath(path) === CONFIG_PATH)) {
          refuse({
            code: 'human-only',
            message: `${CONFIG_PATH} is not kept on the shared branch. Edit it in this folder.`,
          });
        }
        return { ok: true as const, files: moved(result.files), result };
      });
      return result;
    },
  };
}

/**
 * Why an agent may not write or read these paths in the folder, or null. A claim typed into an ignored copy would
 * reach nobody, and a task that looks free there may be taken.
 */
export async function staleCopyFault(
  root: string,
  workspace: Workspace,
  written: readonly string[],
  read: readonly string[],
): Promise<string | null> {
  const { store } = workspace.config;
  const governed = [...written, ...read].filter((path) => workspace.formatOf(path) !== null);
  if (store === undefined || governed.length === 0) return null;
  const files = within(repositoryAt(root).prefix, await gitStore({ ...store, cwd: root }).files());
  const shared = new Map(Object.entries(files).map(([path, text]) => [foldPath(path), text]));
  const faults = [...new Set(governed)].flatMap((path) => {
    const text = shared.get(foldPath(path));
    const ignored = `${path} is kept on the branch ${store.branch} of ${store.remote}, and its copy here is ignored.`;
    if (text === undefined) return [];
    if (written.includes(path)) return `${ignored} Change it with a command; "blackboard --help" lists them.`;
    return text === workspace.text(path)
      ? []
      : `${ignored} The branch has:\n\n${printable(text?.replaceAll('\r\n', '\n') ?? '')}`;
  });
  return faults.join('\n\n') || null;
}
