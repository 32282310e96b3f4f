// Where a workspace lies in its repository, and its files as a commit or the index has them.
import { resolve } from 'node:path';
import { addTo } from '../../records/groups.ts';
import { type FileTree, openWorkspace, type Workspace } from '../../workspace/index.ts';
import { baseName, parentOf, selfAndParents } from '../../workspace/paths.ts';
import { type Entry, readEntry } from './objects.ts';
import { git, gitList } from './run.ts';

/** The trailer by which `save` records whose commit it is. */
export const AGENT_TRAILER = 'Blackboard-Agent';

export interface Repository {
  readonly top: string;
  /** This work tree's own folder in .git. */
  readonly gitFolder: string;
  /** The workspace's path from the top. It is empty or ends in a slash. */
  readonly prefix: string;
}

export function repositoryAt(root: string): Repository {
  const answer = git(resolve(root), ['rev-parse', '--show-toplevel', '--absolute-git-dir', '--show-prefix']);
  const [top = '', gitFolder = '', prefix = ''] = answer.split('\n');
  return { top, gitFolder, prefix };
}

/** Every staged file, by its path from the top. A file in conflict has its last side. */
export function indexEntries(top: string, env?: NodeJS.ProcessEnv): Map<string, Entry> {
  return new Map(
    gitList(top, ['ls-files', '--stage', '-z'], { env }).map((line) => {
      const [mode = '', id = ''] = line.split(' ', 2);
      return [line.slice(line.indexOf('\t') + 1), { mode, id }];
    }),
  );
}

/** The names in each folder, as a tree lists them. */
export function listingsOf(paths: Iterable<string>): Map<string, string[]> {
  const listings = new Map<string, string[]>();
  const seen = new Set<string>();
  for (const path of paths) {
    for (const own of selfAndParents(path).filter((one) => !seen.has(one))) {
      seen.add(own);
      addTo(listings, parentOf(own), baseName(own) + (own === path ? '' : '/'));
    }
  }
  return listings;
}

export function workspaceIn({ top, prefix }: Repository, entries: ReadonlyMap<string, Entry>): Workspace {
  const listings = listingsOf(
    [...entries.keys()].flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : [])),
  );
  const tree: FileTree = {
    list: (folder) => listings.get(folder) ?? [],
    read: (path) => readEntry(top, entries.get(prefix + path), path),
  };
  return openWorkspace(tree);
}
