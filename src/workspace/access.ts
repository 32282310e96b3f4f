// Who may write and read which path.

import type { Situation } from '../records/context.ts';
import { type Finding, listed } from '../records/diagnostic.ts';
import { sameName } from '../records/names.ts';
import type { Match } from './catalog.ts';
import { matchesGlob } from './glob.ts';
import { SETTINGS_PATHS } from './governed.ts';
import type { Who } from './layout.ts';
import { ownersByGlob } from './owns.ts';
import { isBelow } from './paths.ts';
import type { Workspace } from './workspace.ts';

type Access = 'write' | 'create' | 'read';

function isAmong(workspace: Workspace, actor: string, who: readonly Who[], owner: string | null): boolean {
  return who.some((one) => {
    if (one === 'everyone') return true;
    if (one === 'workers') return workspace.roleOf(actor) !== 'coordinator';
    return one === 'owner'
      ? sameName(owner, actor)
      : workspace.roleOf(actor) === one || (one !== 'coordinator' && sameName(one, actor));
  });
}

function inWords(workspace: Workspace, who: Who, owner: string | null): string {
  if (who === 'owner') return owner ?? 'its owner';
  if (who === 'workers') return 'the other agents';
  if (who !== 'coordinator' && !workspace.layout?.agents?.roles?.includes(who)) return who;
  const name = who === 'coordinator' ? workspace.coordinator : null;
  return name === null || sameName(name, who) ? `the ${who}` : `the coordinator (${name})`;
}

/** The advice of a kind, with its owner and the paths of other files filled in. */
function adviceOf(workspace: Workspace, { kind, owner }: Match, actor: string | null, otherwise: string): string {
  return (kind.advice ?? otherwise).replace(/\{([\w-]+)\}/g, (whole, key: string) => {
    if (key === 'owner') return owner ?? 'its owner';
    return workspace.pathOf(key, actor) ?? (workspace.layout?.files[key] ? `your ${key} file` : whole);
  });
}

function humanOnly(path: string, advice: string): Finding {
  return { code: 'human-only', message: `Only a person may change ${path}. ${advice}` };
}

const ASK_A_PERSON = 'Tell a person what should change there, and why.';

function judge(workspace: Workspace, path: string, match: Match, access: Access, actor: string | null): Finding | null {
  const who = match.kind[access] ?? match.kind.write ?? [];
  if (who.length === 0 && access !== 'read') return humanOnly(path, adviceOf(workspace, match, actor, ASK_A_PERSON));
  if (who.length > 0 && (actor === null || isAmong(workspace, actor, who, match.owner))) return null;
  const names = who.map((one) => inWords(workspace, one, match.owner));
  const isVacant = who.length === 1 && who[0] === 'coordinator' && workspace.coordinator === null;
  const advice = isVacant
    ? 'No coordinator is named yet, so ask a person to name one in blackboard.json.'
    : adviceOf(workspace, match, actor, `Ask ${names[0] ?? 'a person'} for what you need.`);
  const message = `${actor ?? 'An agent'} may not ${access} ${path}: only ${names.length > 0 ? `${listed(names)} or ` : ''}a person may. ${advice}`;
  return { code: who.length === 0 ? 'human-only' : 'outside-folder', message };
}

/** Undefined if no `owns` glob holds the path. */
function judgeOwned(workspace: Workspace, path: string, actor: string | null): Finding | null | undefined {
  const owners = ownersByGlob(workspace.config, path);
  if (owners.length === 0) return undefined;
  const owner = owners.find((name) => sameName(name, actor)) ?? owners[0] ?? null;
  const kind = { path, write: ['owner'], advice: workspace.layout?.ownedAdvice };
  return judge(workspace, path, { key: 'owned', kind, owner }, 'write', actor);
}

/** Why this actor may not write a path, or null. The layout's own files and folders come first, then `owns`, then its wider rules. */
export function writeFault(workspace: Workspace, path: string, isNew: boolean, context: Situation): Finding | null {
  if (context.isPerson) return null;
  if (SETTINGS_PATHS.some((own) => matchesGlob(`**/${own}`, path))) return humanOnly(path, ASK_A_PERSON);
  const access = isNew ? 'create' : 'write';
  const match = workspace.kindsOf(path).find(({ kind }) => (kind[access] ?? kind.write) !== undefined);
  const isOwnFile =
    match && (match.owner !== null || match.kind.format !== undefined || match.kind.write?.length === 0);
  const owned = isOwnFile ? undefined : judgeOwned(workspace, path, context.actor);
  if (owned !== undefined) return owned;
  return match ? judge(workspace, path, match, match.kind[access] ? access : 'write', context.actor) : null;
}

/** Why this actor may not read a file or folder, or null. */
export function readFault(workspace: Workspace, path: string, isFolder: boolean, context: Situation): Finding | null {
  const match = context.isPerson ? undefined : workspace.kindsOf(path).find(({ kind }) => kind.read !== undefined);
  if (match) return judge(workspace, path, match, 'read', context.actor);
  // A search of a folder reads all that lies in it. The root is exempt, or no agent could search the code.
  const isGuarded = Object.values(workspace.layout?.files ?? {}).some(({ read }) => read !== undefined);
  const inside = isGuarded && path !== '' && isFolder ? foldersIn(workspace, path) : [];
  return inside.map((folder) => readFault(workspace, folder, false, context)).find(Boolean) ?? null;
}

/** The agents' folders below a folder. */
export function foldersIn({ agents }: Workspace, path: string): string[] {
  return agents.flatMap(({ folder }) => (folder !== null && isBelow(path, folder) ? folder : []));
}
