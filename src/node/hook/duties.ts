// What a session owes by the end of its turn, wherever the files are kept.
import { admitted } from '../../hooks/naming.ts';
import { added } from '../../workspace/added.ts';
import type { Workspace, WorkspaceDiagnostic } from '../../workspace/index.ts';
import type { Texts } from '../update.ts';
import { identify } from './actor.ts';
import { liveWorkspace, workspaceOf } from './open.ts';
import type { Site } from './site.ts';
import { stillUnlogged } from './unlogged.ts';

function hasDuties(workspace: Workspace, actor: string | null): actor is string {
  return workspace.layout !== null && admitted(workspace, actor) !== null;
}

/** The texts that the session's duties are later compared with. No other agent's private file is among them. */
export async function dutyTexts(site: Site, earlier: Texts): Promise<Texts> {
  const workspace = await liveWorkspace(site, workspaceOf(site, earlier));
  const { actor } = identify(site, workspace);
  const isShared = (path: string): boolean => workspace.kindsOf(path).every(({ kind }) => kind.read === undefined);
  // A session with no name may yet get one.
  const paths = hasDuties(workspace, actor) ? workspace.dutyPaths(actor) : workspace.paths.filter(isShared);
  return Object.fromEntries(paths.map((path) => [path, workspace.text(path)]));
}

export async function owedSince(site: Site, baseline: Texts): Promise<WorkspaceDiagnostic[]> {
  const workspace = await liveWorkspace(site);
  const { actor } = identify(site, workspace);
  const duties = hasDuties(workspace, actor) ? workspace.checkEndOfSession(baseline, actor).diagnostics : [];
  const unlogged = stillUnlogged(site.accountable(), workspace, baseline);
  return [...duties, ...added(duties, unlogged, ({ path, code, record }) => `${path} ${code} ${record}`)];
}
