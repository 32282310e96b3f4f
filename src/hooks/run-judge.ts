// Judges a tool call against an active run before it runs.
import { isNamedAfter, ROLES, roleOf, SUPERVISOR } from '../orchestrator/ids.ts';
import type { Run } from '../orchestrator/index.ts';
import { sameName } from '../records/names.ts';
import type { WorkspaceDiagnostic } from '../workspace/diagnostics.ts';
import type { HookEvent } from './event.ts';
import { commitFolder } from './git.ts';
import { decide, type JudgeOptions, judgeWrites, predictWrites, withinCwd } from './judge.ts';
import type { Decision } from './reply.ts';
import { writtenPaths } from './shell-files.ts';

export interface RunJudgeOptions extends Pick<JudgeOptions, 'actor' | 'locate'> {
  /** Whether the actor is only the name of a subagent's definition, such as `implementer`. */
  isKind?: boolean;
}

/** The gates read these files, so a change to one must be seen before it is made. */
const GATED = new Set(['task', 'plan']);

/** Whom a name may mean. A kind of subagent means each agent of that kind, and one that the run lacks means nobody. */
function actorsMeant(run: Run, { actor = null, isKind }: RunJudgeOptions): (string | null)[] {
  if (actor === null || !isKind || sameName(actor, SUPERVISOR)) return [actor];
  const agents = run.agents.filter((id) => isNamedAfter(id, actor) || sameName(roleOf(id), actor));
  if (agents.length > 0) return agents;
  return [ROLES.includes(actor) ? actor : null];
}

/** A write whose text cannot be foreseen, as that of a shell command, is judged by its path. */
function unseenFaults(run: Run, path: string, actor: string | null): WorkspaceDiagnostic[] {
  const { workspace } = run;
  const file = workspace.file(path);
  if (file && GATED.has(file.key) && !workspace.isPerson(actor)) {
    const message = `What this would leave in ${path} cannot be told, and the run's gates depend on it. Change it with the edit tool.`;
    return workspace.diagnose([{ path, code: 'unseen-edit', message }]);
  }
  const isFolder = workspace.exists(path) && workspace.text(path) === null && workspace.errorAt(path) === null;
  const { diagnostics } = run.checkEdit(path, isFolder ? null : (file?.text ?? ''), { actor });
  // The stand-in for a new file's text is empty, and that is no fault of the call.
  return diagnostics.filter(({ code }) => code !== 'invalid-json' && code !== 'message-lost');
}

/** The decision on a tool call inside a run, or null if there is no objection. A run that is over has none. */
export function judgeRunCall(event: HookEvent, run: Run, options: RunJudgeOptions = {}): Decision | null {
  if (!run.isActive) return null;
  const { locate = withinCwd(event) } = options;
  const { writes, unknown } = predictWrites(event, run.workspace, locate);
  const unseen = new Set([...unknown, ...event.commands.flatMap(writtenPaths).flatMap((path) => locate(path) || [])]);
  const commits = event.commands
    .flatMap((command) => commitFolder(command) ?? [])
    .some((path) => locate(path) !== null);
  let mildest: { decision: Decision; isOutside: boolean } | undefined;
  for (const actor of actorsMeant(run, options)) {
    const diagnostics = [
      ...judgeWrites(run.workspace, writes, { actor }),
      ...[...unseen].flatMap((path) => unseenFaults(run, path, actor)),
      ...(commits ? run.checkCommit({ actor }).diagnostics : []),
    ];
    const decision = decide(diagnostics, options.isKind ? null : actor);
    if (decision === null) return null;
    // Of several agents, the one whose scope holds the path is the likeliest to have been meant.
    const isOutside = diagnostics.some(({ code }) => code === 'outside-scope' || code === 'not-owner');
    if (mildest === undefined || (mildest.isOutside && !isOutside)) mildest = { decision, isOutside };
  }
  return mildest?.decision ?? null;
}
