import { globsOf, isRead } from './catalog.ts';
import { setUp, type WorkspaceOptions } from './detect.ts';
import { CONFIG_PATH } from './governed.ts';
import type { Layout } from './layout.ts';
import { layouts } from './layouts/index.ts';
import { FileStore, type Files } from './store.ts';
import { Workspace } from './workspace.ts';

/**
 * Opens a map from relative path to text, or a tree that is read on demand. The layout, the agents and the
 * coordinator are detected. blackboard.json overrides that, and `options` override both.
 * @throws BlackboardError if the options are not valid. Faults of the files are diagnostics.
 */
export function openWorkspace(files: Files, options: WorkspaceOptions = {}): Workspace {
  const store = new FileStore(files);
  return new Workspace(store, setUp(store, options, Object.values(layouts)));
}

/**
 * For a reader that cannot answer on demand, such as one over a network: the globs to load, given the files
 * loaded so far. Load what matches and ask again, until nothing new comes.
 */
export function globsToLoad(loaded: Files, options: WorkspaceOptions = {}): string[] {
  const workspace = openWorkspace(loaded, options);
  const { layout, config } = workspace;
  const possible: Layout[] = layout && (!layout.isFallback || options.layout) ? [layout] : Object.values(layouts);
  const moved = Object.values(config.paths ?? {}).flat();
  const folders = workspace.agents.flatMap(({ folder }) => folder ?? []);
  const globs = possible.flatMap((one) => {
    const kinds = Object.entries(one.files).filter(([key, kind]) => key === 'board' || isRead(kind));
    const agents = { folders: [...(one.agents?.folders ?? []), ...folders] };
    return kinds.flatMap(([, kind]) => globsOf({ ...one, agents }, kind));
  });
  const extra = Object.values(config.files ?? {}).flatMap((kind) => (isRead(kind) ? kind.path : []));
  return [...new Set([CONFIG_PATH, ...globs, ...[...moved, ...extra].filter((glob) => !glob.includes('{'))])];
}
