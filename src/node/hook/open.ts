import { type FileTree, openWorkspace, type Workspace } from '../../workspace/index.ts';
import { baseName, parentOf, selfAndParents } from '../../workspace/paths.ts';
import { storeAt } from '../store.ts';
import { diskTree } from '../tree.ts';
import type { Texts } from '../update.ts';
import type { Site } from './site.ts';

function overlaid(tree: FileTree, texts: Texts): FileTree {
  return {
    read: (path) => (Object.hasOwn(texts, path) ? (texts[path] ?? null) : tree.read(path)),
    list(folder) {
      const names = new Set(tree.list(folder));
      for (const [path, text] of Object.entries(texts)) {
        const entry = selfAndParents(path).find((one) => parentOf(one) === folder);
        if (entry !== undefined && text !== null) names.add(baseName(entry) + (entry === path ? '' : '/'));
        else if (entry === path) names.delete(baseName(path));
      }
      return names;
    },
  };
}

/**
 * The workspace whose rules and briefings a hook uses, with `texts` in place of those files on disk.
 * `Site.mayGovern` must say yes to all that it could refuse.
 */
export function workspaceOf({ root, options }: Site, texts: Texts = {}): Workspace {
  return openWorkspace(overlaid(diskTree(root), texts), options.workspace);
}

/** The same with the files of the shared branch, where blackboard.json names one. That takes a fetch. */
export async function liveWorkspace(site: Site, onDisk = workspaceOf(site)): Promise<Workspace> {
  return onDisk.config.store ? storeAt(site.root, { workspace: site.options.workspace }).open() : onDisk;
}
