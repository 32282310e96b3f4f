// The files that a workspace's layout names, with their formats. Each is found and parsed once.
import type { BaseDocument } from '../records/file.ts';
import { lazy } from '../records/lazy.ts';
import { sameName } from '../records/names.ts';
import { fillPattern, findFiles, isPerAgent, isRead, patternsOf } from './catalog.ts';
import { configuredFormat } from './detect.ts';
import { isRecognized } from './formats.ts';
import type { AnyFormat, WorkspaceFile } from './layout.ts';
import type { FileStore } from './store.ts';
import type { Workspace } from './workspace.ts';

export class FileIndex {
  readonly #workspace: Workspace;
  readonly #store: FileStore;
  readonly #formats = new Map<string, AnyFormat | null>();
  readonly #files = new Map<string, WorkspaceFile | null>();
  readonly #found = new Map<string, string[]>();

  constructor(workspace: Workspace, store: FileStore) {
    this.#workspace = workspace;
    this.#store = store;
  }

  readonly paths: () => readonly string[] = lazy(() => {
    const kinds = Object.entries(this.#workspace.layout?.files ?? {});
    const paths = new Set(kinds.flatMap(([key, kind]) => (isRead(kind) ? this.#find(key) : [])));
    return [...paths].filter((path) => this.#workspace.errorAt(path) !== null || this.file(path) !== null).sort();
  });

  file(given: string, text?: string): WorkspaceFile | null {
    const path = this.#store.spelled(given);
    if (path === null) return null;
    if (text !== undefined) return this.#open(path, text);
    if (!this.#files.has(path)) this.#files.set(path, this.#open(path));
    return this.#files.get(path) ?? null;
  }

  files(key: string, owner?: string | null): WorkspaceFile[] {
    const kind = this.#workspace.layout?.files[key];
    const isOwn = typeof owner === 'string' && isPerAgent(kind);
    const folders = (): string[] => [this.#workspace.agent(owner ?? '')?.folder ?? []].flat();
    const paths = isOwn ? findFiles(this.#store, kind, folders) : this.#find(key);
    const files = paths.flatMap((path) => this.file(path) ?? []);
    return files.filter((file) => file.key === key && (!isOwn || sameName(file.owner, owner)));
  }

  pathOf(key: string, owner: string | null): string | null {
    const kind = this.#workspace.layout?.files[key];
    const known = owner !== null && isPerAgent(kind) ? this.#workspace.agent(owner) : null;
    const agent = known ?? (owner === null ? null : { name: owner, folder: null, role: null, owns: [] });
    const paths = patternsOf(kind).flatMap((pattern) => fillPattern(pattern, agent) ?? []);
    const path = paths.find((one) => this.#store.hasFile(one)) ?? paths[0];
    return path === undefined ? null : this.#store.spelled(path);
  }

  formatFor(key: string): AnyFormat | null {
    if (!this.#formats.has(key)) {
      const { layout, coordinator, people, config } = this.#workspace;
      const kind = layout?.files[key];
      const own = typeof kind?.options === 'function' ? kind.options(this.#workspace) : kind?.options;
      const settings = { coordinator, people, timeZone: config.timeZone, ...own, ...config.options?.[key] };
      this.#formats.set(key, (kind && configuredFormat(kind, config)?.configure(settings)) ?? null);
    }
    return this.#formats.get(key) ?? null;
  }

  #find(key: string): string[] {
    const folders = (): string[] => this.#workspace.agents.flatMap(({ folder }) => folder ?? []);
    if (!this.#found.has(key))
      this.#found.set(key, findFiles(this.#store, this.#workspace.layout?.files[key], folders));
    return this.#found.get(key) ?? [];
  }

  #open(path: string, given?: string): WorkspaceFile | null {
    const match = this.#workspace.kindsOf(path).find(({ kind }) => isRead(kind));
    const text = match ? (given ?? this.#workspace.text(path)) : null;
    if (!match || text === null) return null;
    const parse = lazy(() => this.formatFor(match.key)?.parse(text) as BaseDocument);
    if (match.kind.onlyIfRecognized && !isRecognized(parse())) return null;
    return {
      path,
      key: match.key,
      owner: match.owner,
      text,
      get doc() {
        return parse();
      },
    };
  }
}
