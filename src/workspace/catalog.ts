// Which kind of file a path is, and where the files of each kind are.
import { isGlob, matchesGlob } from './glob.ts';
import type { Agent, FileKind, Layout } from './layout.ts';
import { foldPath, joinPath } from './paths.ts';
import type { FileStore } from './store.ts';

const FOLDER = '{folder}/';
const AGENT = '{agent}';

export interface Match {
  readonly key: string;
  readonly kind: FileKind;
  /** The agent that the pattern names. */
  readonly owner: string | null;
}

export function patternsOf(kind: FileKind | undefined): readonly string[] {
  return typeof kind?.path === 'string' ? [kind.path] : (kind?.path ?? []);
}

/** The part of a pattern that lies inside an agent's folder, or null if it names no such folder. */
export function insideFolder(pattern: string): string | null {
  return pattern.startsWith(FOLDER) ? pattern.slice(FOLDER.length) : null;
}

/** The owner that a pattern gives a path, null for none, or undefined if it does not match. */
function ownerBy(pattern: string, path: string, agentAt: () => Agent | null): string | null | undefined {
  const inner = insideFolder(pattern);
  if (inner !== null) {
    // The name is compared first, so that most paths need no look at the agents.
    const agent = inner === '**' || matchesGlob(`**/${inner}`, path) ? agentAt() : null;
    const rest = path.split('/').slice(agent?.folder?.split('/').length);
    return agent && matchesGlob(inner, rest.join('/')) ? agent.name : undefined;
  }
  if (!matchesGlob(pattern.replace(AGENT, '*'), path)) return undefined;
  const names = pattern.split('/');
  const index = names.findIndex((name) => name.includes(AGENT));
  const [start = '', end = ''] = names[index]?.split(AGENT) ?? [];
  const name = path.split('/')[index];
  return name === undefined ? null : name.slice(start.length, foldPath(name).length - end.length);
}

/** Every kind that a path is, in the layout's order. */
export function* matchesOf(layout: Layout, path: string, agentAt: () => Agent | null): Generator<Match> {
  for (const [key, kind] of Object.entries(layout.files)) {
    const owner = patternsOf(kind)
      .map((pattern) => ownerBy(pattern, path, agentAt))
      .find((found) => found !== undefined);
    if (owner !== undefined) yield { key, kind, owner };
  }
}

/** Whether a kind stands for files whose texts are read, and not only for a rule of access. */
export function isRead(kind: FileKind): boolean {
  return kind.format !== undefined || kind.checks !== undefined || kind.required === true;
}

/** The existing files of a kind, among these agents' folders. */
export function findFiles(store: FileStore, kind: FileKind | undefined, folders: () => readonly string[]): string[] {
  const paths = patternsOf(kind).flatMap((pattern) => {
    const inner = insideFolder(pattern);
    if (inner === null) return store.find(pattern.replace(AGENT, '*'));
    return folders().flatMap((folder) => store.find(inner, folder));
  });
  return [...new Set(paths)];
}

/** The globs of a kind, before any agent is known. */
export function globsOf(layout: Layout, kind: FileKind | undefined): string[] {
  return patternsOf(kind).flatMap((pattern) => {
    const inner = insideFolder(pattern);
    if (inner === null) return pattern.replace(AGENT, '*');
    return (layout.agents?.folders ?? []).map((folder) => joinPath(folder, inner));
  });
}

/** The one path that a pattern names for an agent, or null if it names many or none. */
export function fillPattern(pattern: string, agent: Agent | null): string | null {
  const inner = insideFolder(pattern);
  const rest = (inner ?? pattern).replace(/^\*\*\//, '');
  if (isGlob(rest.replace(AGENT, '')) || (rest.includes(AGENT) && agent === null)) return null;
  const own = rest.replace(AGENT, () => agent?.name ?? '');
  if (inner === null) return own;
  return agent?.folder ? joinPath(agent.folder, own) : null;
}

export function isPerAgent(kind: FileKind | undefined): boolean {
  return patternsOf(kind).some((pattern) => pattern.startsWith(FOLDER) || pattern.includes(AGENT));
}
