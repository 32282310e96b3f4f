import { readLinks } from '../markdown/links.ts';
import { findFiles } from './catalog.ts';
import { CONFIG_PATH } from './governed.ts';
import { targetOf } from './links.ts';
import type { FileStore } from './store.ts';
import type { Workspace } from './workspace.ts';

/** A map that opens as the same workspace: the texts that it reads, and true for whatever those only link to. */
export function snapshot(workspace: Workspace, store: FileStore): Record<string, string | true> {
  const { files = {}, briefing = [], personBriefing = [] } = workspace.layout ?? {};
  const shown = [...briefing, ...personBriefing, 'board'].filter((key) => typeof key === 'string');
  const folders = (): string[] => workspace.agents.flatMap(({ folder }) => folder ?? []);
  const others = [...store.find(CONFIG_PATH), ...shown.flatMap((key) => findFiles(store, files[key], folders))];
  const contentOf = (path: string): string | true => workspace.text(path) ?? true;
  const texts = new Map([...workspace.paths, ...others].map((path) => [path, contentOf(path)]));
  for (const from of workspace.paths) {
    for (const { url } of readLinks(workspace.text(from) ?? '')) {
      const target = targetOf(from, url);
      const found = target?.path ? store.locate(target.path) : null;
      if (found === null || typeof texts.get(found.path) === 'string') continue;
      const hasHeadings = target?.anchor !== '' && /\.(?:md|markdown)$/i.test(found.path);
      texts.set(found.isFolder ? `${found.path}/` : found.path, hasHeadings ? contentOf(found.path) : true);
    }
  }
  return Object.fromEntries(texts);
}
