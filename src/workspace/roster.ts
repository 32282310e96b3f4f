// The agents of a workspace. One agent is found without reading the cards of the others.
import { RoleCard } from '../formats/role-card.ts';
import { lazy } from '../records/lazy.ts';
import { foldName, sameName } from '../records/names.ts';
import { fillPattern, insideFolder, patternsOf } from './catalog.ts';
import { matchesGlob } from './glob.ts';
import type { Agent, AgentSources } from './layout.ts';
import { baseName, foldPath, joinPath, normalizePath, parentOf, selfAndParents } from './paths.ts';
import { type NamedAgent, type RootFacts, readRoot } from './root-file.ts';
import type { FileStore } from './store.ts';
import type { Workspace } from './workspace.ts';

const DEFAULT_PERSON = 'Operator';

/** The folder that a new agent gets. */
export function folderName(name: string): string {
  return foldName(name)
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** The role that a name starts with: `builder-2` is a builder, and `seo-optimizer` is no optimizer. */
export function roleIn(roles: readonly string[], name = ''): string | undefined {
  const text = foldName(name);
  return roles.find((role) => text.startsWith(role) && /^[-_ \d]?$/.test(text.charAt(role.length)));
}

function byKey<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): Map<string | undefined, Item> {
  const found = new Map<string | undefined, Item>();
  for (const item of items) if (!found.has(keyOf(item))) found.set(keyOf(item), item);
  return found;
}

export class Roster {
  readonly #workspace: Workspace;
  readonly #store: FileStore;
  readonly #sources: AgentSources;
  /** The path of a card inside its folder. */
  readonly #card: string | null;
  readonly #atFolder = new Map<string, NamedAgent | null>();

  constructor(workspace: Workspace, store: FileStore) {
    this.#workspace = workspace;
    this.#store = store;
    this.#sources = workspace.layout?.agents ?? {};
    this.#card = insideFolder(patternsOf(workspace.layout?.files[this.#sources.card ?? ''])[0] ?? '');
  }

  readonly #root = lazy((): RootFacts => {
    const [pattern] = patternsOf(this.#workspace.layout?.files[this.#sources.root ?? '']);
    const text = pattern === undefined ? null : this.#workspace.text(fillPattern(pattern, null) ?? '');
    return text === null ? { agents: [], coordinator: null, people: [] } : readRoot(text);
  });

  /** The agents that a person has named, in blackboard.json or else in the root file. */
  readonly #declared = lazy(() => {
    const inRoot = byKey(this.#root().agents, ({ name }) => foldName(name));
    const listed = this.#workspace.config.agents?.map((agent) => (typeof agent === 'string' ? { name: agent } : agent));
    const agents = (listed ?? this.#root().agents).map((own): NamedAgent => {
      const agent = { ...inRoot.get(foldName(own.name)), ...own };
      const folder =
        agent.folder ?? this.#cardFolder(agent.name) ?? (this.#card === null ? '' : folderName(agent.name));
      return { ...agent, folder: normalizePath(folder) || undefined };
    });
    return {
      byName: byKey(agents, ({ name }) => foldName(name)),
      byFolder: byKey(agents, ({ folder }) => folder && foldPath(folder)),
    };
  });

  readonly people: () => readonly string[] = lazy(() => {
    const named = this.#workspace.config.people;
    return named ?? [...byKey([...this.#root().people, DEFAULT_PERSON], foldName).values()];
  });

  readonly coordinator: () => string | null = lazy(() => {
    const { coordinator } = this.#workspace.config;
    if (coordinator !== undefined) return coordinator;
    const declared = [...this.#declared().byName.values()];
    const named = this.#root().coordinator ?? declared.find(({ role }) => role === 'coordinator')?.name;
    if (named !== undefined) return named;
    for (const name of this.#sources.coordinators ?? []) {
      const found = this.#nearby(name) ?? declared.find(({ role }) => role === name) ?? this.#inFolder(name);
      if (found) return found.name;
      if (declared.length === 0 && this.#sources.defaults?.includes(name)) return name;
    }
    return null;
  });

  readonly #everyone = lazy(() => {
    const named = [...this.#declared().byName.values()];
    if (this.#workspace.config.agents === undefined) {
      const cards = this.#card === null ? [] : (this.#sources.folders ?? []);
      const defaults = named.length === 0 ? (this.#sources.defaults ?? []) : [];
      for (const glob of cards) {
        for (const path of this.#store.find(`${glob}/${this.#card}`)) {
          const agent = this.#inFolder(path.slice(0, -`/${this.#card}`.length));
          if (agent) named.push(agent);
        }
      }
      const people = new Set(this.people().map(foldName));
      const others = [...defaults, ...(this.#sources.names?.(this.#workspace) ?? this.#fileOwners())];
      for (const name of others) if (!people.has(foldName(name))) named.push({ name });
    }
    const coordinator = this.coordinator();
    if (coordinator !== null && this.#card === null) named.push({ name: coordinator });
    return byKey(named, ({ name }) => foldName(name));
  });

  readonly all: () => readonly Agent[] = lazy(() => [...this.#everyone().values()].map((one) => this.#complete(one)));

  named(name: string): Agent | null {
    const found = this.#nearby(name) ?? this.#everyone().get(foldName(name));
    return found ? this.#complete(found) : null;
  }

  /** The agent in whose folder a path lies. */
  at(path: string): Agent | null {
    for (const folder of selfAndParents(path)) {
      const found = this.#inFolder(folder);
      if (found) return this.#complete(found);
    }
    return null;
  }

  roleOf(name: string): string | null {
    if (sameName(name, this.coordinator())) return 'coordinator';
    const { roles = [], defaultRole = null } = this.#sources;
    const stated = this.#declared().byName.get(foldName(name))?.role?.toLowerCase();
    const isOwnWord = this.#workspace.config.agents !== undefined && stated !== 'coordinator';
    return roleIn(roles, stated) ?? (isOwnWord ? stated : undefined) ?? roleIn(roles, name) ?? defaultRole;
  }

  /** Whether a name that no file lists may still work here. Without cards, one that states its role may. */
  mayJoin(name: string): boolean {
    const { isOpen = false, roles = [] } = this.#sources;
    const statesRole = this.#card === null && roleIn(roles, name) !== undefined;
    return this.#workspace.config.agents === undefined && (isOpen || statesRole);
  }

  /** In a layout that does not say where its agents come from, those that have a file of their own. */
  #fileOwners(): string[] {
    const { files = {}, agents } = this.#workspace.layout ?? {};
    const keys = Object.keys(agents ? {} : files).filter((key) =>
      patternsOf(files[key]).some((path) => path.includes('{agent}')),
    );
    return keys.flatMap((key) => this.#workspace.files(key).flatMap(({ owner }) => owner ?? []));
  }

  #complete({ name, folder, owns = [] }: NamedAgent): Agent {
    const actual = folder === undefined ? null : (this.#store.locate(folder)?.path ?? folder);
    return { name, folder: actual, role: this.roleOf(name), owns };
  }

  /** An agent that is declared, or whose folder has its name. */
  #nearby(name: string): NamedAgent | undefined {
    const declared = this.#declared().byName.get(foldName(name));
    const folder = declared ? undefined : this.#cardFolder(name);
    const found = folder === undefined ? declared : this.#inFolder(folder);
    return found && sameName(found.name, name) ? found : undefined;
  }

  #cardFolder(name: string): string | undefined {
    const folders = (this.#sources.folders ?? []).map((glob) => joinPath(parentOf(glob), folderName(name)));
    return folders.find((folder) => this.#card !== null && this.#store.hasFile(joinPath(folder, this.#card)));
  }

  #inFolder(folder: string): NamedAgent | null {
    const key = foldPath(folder);
    if (!this.#atFolder.has(key)) this.#atFolder.set(key, this.#declared().byFolder.get(key) ?? this.#fromCard(folder));
    return this.#atFolder.get(key) ?? null;
  }

  #fromCard(spelled: string): NamedAgent | null {
    const mayBeAgents = this.#sources.folders?.some((glob) => matchesGlob(glob, spelled));
    if (this.#card === null || !mayBeAgents || this.#workspace.config.agents !== undefined) return null;
    const folder = this.#store.locate(spelled)?.path;
    if (folder === undefined || !this.#store.hasFile(joinPath(folder, this.#card))) return null;
    const isFree = (name: string): boolean =>
      !this.#declared().byName.has(foldName(name)) && foldPath(this.#cardFolder(name) ?? folder) === foldPath(folder);
    const own = baseName(folder);
    const isAgent = lazy(() => this.#sources.isAgent?.(own, this.#workspace) ?? false);
    // Where a person has named the agents, a card alone takes no folder.
    if (this.#declared().byName.size > 0 && !isAgent()) return null;
    // A card that was copied from another agent's does not give that agent a second folder.
    const { name } = RoleCard.parse(this.#workspace.text(joinPath(folder, this.#card)) ?? '');
    if (name !== null && isFree(name)) return { name, folder };
    return isFree(own) && isAgent() ? { name: own, folder } : null;
  }
}
