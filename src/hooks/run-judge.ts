// Judges a tool call against an active run before it runs.
import type { ReviewDocument } from '../orchestrator/formats/review.ts';
import { isNamedAfter, ROLES, roleOf, SUPERVISOR } from '../orchestrator/ids.ts';
import { insideRun } from '../orchestrator/places.ts';
import { covers } from '../orchestrator/scopes/pattern.ts';
import type { RunView } from '../orchestrator/view.ts';
import { sameName } from '../records/names.ts';
import type { WorkspaceDiagnostic } from '../workspace/diagnostics.ts';
import type { HookEvent } from './event.ts';
import { commitFolder, gitRisk } from './git.ts';
import { decide, type JudgeOptions, judgeWrites, predictWrites, type Write, withinCwd } from './judge.ts';
import type { Decision } from './reply.ts';
import type { ShellCommand } from './shell.ts';
import { textLeftBy, writtenPaths } from './shell-files.ts';

export interface RunJudgeOptions extends Pick<JudgeOptions, 'actor' | 'locate'> {
  /** Whether the actor is only the name of a subagent's definition, such as `implementer`. */
  isKind?: boolean;
}

/** The gates read these files, so a change to one must be seen before it is made. */
const GATED = new Set(['task', 'plan', 'question', 'review']);

/** Whom a name may mean. A kind of subagent means each agent of that kind, and one that the run lacks means nobody. */
function actorsMeant(run: RunView, { actor = null, isKind }: RunJudgeOptions): (string | null)[] {
  if (actor === null || !isKind || sameName(actor, SUPERVISOR)) return [actor];
  const agents = run.agents.filter((id) => isNamedAfter(id, actor) || sameName(roleOf(id), actor));
  if (agents.length > 0) return agents;
  return [ROLES.includes(actor) ? actor : null];
}

/** A write whose text cannot be foreseen, as that of a shell command, is judged by its path. */
function unseenFaults(run: RunView, path: string, actor: string | null): WorkspaceDiagnostic[] {
  const { workspace } = run;
  const file = workspace.file(path);
  // A reviewer may write in any way that its shell has, but a request for changes stands for the round.
  const isReviewing =
    file?.key === 'review' &&
    run.status === 'reviewing' &&
    roleOf(actor ?? '') === 'reviewer' &&
    workspace.file<ReviewDocument>(path)?.doc.verdict !== 'changes-requested';
  if (file && GATED.has(file.key) && !isReviewing && !workspace.isPerson(actor)) {
    const message = `What this would leave in ${path} cannot be told, and the run's gates depend on it. Change it with the edit tool, or in a call of its own with \`cat\` and a quoted here-document (<<'EOF').`;
    return workspace.diagnose([{ path, code: 'unseen-edit', message }]);
  }
  const isFolder = workspace.exists(path) && workspace.text(path) === null && workspace.errorAt(path) === null;
  const { diagnostics } = run.checkEdit(path, isFolder ? null : (file?.text ?? ''), { actor });
  // The stand-in for a new file's text is empty, and that is no fault of the call.
  return diagnostics.filter(({ code }) => code !== 'invalid-json' && code !== 'message-lost');
}

/** What `rm`, and `mv` of one file, leave of the run's own files can be foreseen. */
function foreseenWrites(command: ShellCommand, { workspace }: RunView, inside: (paths: string[]) => string[]): Write[] {
  const paths = inside(writtenPaths(command));
  const files = paths.flatMap((path) => workspace.file(path) ?? []);
  const removals = files.map(({ path, text }) => ({ path, before: text, after: null }));
  if (command.outputs.length > 0) return [];
  if (command.program === 'rm') return removals;
  const [source, target] = [removals[0], paths[1] ?? ''];
  const isRename =
    command.program === 'mv' && paths.length === 2 && source?.path === paths[0] && !workspace.exists(target);
  return isRename && source && target.endsWith('.md')
    ? [{ path: target, before: null, after: source.before }, source]
    : [];
}

/** A reviewer may have no tool but the shell. `written` holds each path as often as the line writes it. */
function hereDocumentWrite(command: ShellCommand, { workspace }: RunView, path: string, written: string[]): Write[] {
  const isGated = workspace.kindsOf(path).some(({ key }) => GATED.has(key));
  if (!isGated || written.indexOf(path) !== written.lastIndexOf(path)) return [];
  const before = workspace.text(path);
  const after = textLeftBy(command, before);
  return after === undefined ? [] : [{ path, before, after }];
}

/** Anyone may keep a command's output in the project, unless the file is in someone's scope. */
function isLooseOutput(run: RunView, path: string): boolean {
  if (!/\.(?:log|out)$/i.test(path) || insideRun(run.folder, path) !== null) return false;
  return !run.agents.some((agent) => run.scopeOf(agent).some((glob) => covers(glob, path)));
}

/** Git may undo only named paths, which are then judged as writes. What reaches further is a person's to allow. */
function gitReach(
  commands: readonly ShellCommand[],
  run: RunView,
  inside: (paths: string[]) => string[],
): { paths: string[]; label?: string } {
  const risks = commands.flatMap((command) => gitRisk(command) ?? []).filter(({ kind }) => kind !== 'stage');
  const wide = risks.find(({ paths }) => paths === null || paths.some((path) => /^\.?\/?$/.test(path)));
  return {
    paths: inside(risks.flatMap(({ paths }) => paths ?? [])).filter((path) => run.workspace.exists(path)),
    label: wide?.label,
  };
}

/** The decision on a tool call inside a run, or null if there is no objection. A run that is over has none. */
export function judgeRunCall(event: HookEvent, run: RunView, options: RunJudgeOptions = {}): Decision | null {
  if (!run.isActive) return null;
  const { locate = withinCwd(event) } = options;
  const inside = (paths: string[]): string[] => paths.flatMap((path) => locate(path) || []);
  const { writes: edits, unknown } = predictWrites(event, run.workspace, locate);
  const named = inside(event.commands.flatMap(writtenPaths));
  const foreseen = event.commands.map((command) => [
    ...foreseenWrites(command, run, inside),
    ...inside(writtenPaths(command)).flatMap((path) => hereDocumentWrite(command, run, path, named)),
  ]);
  const writes = [...edits, ...foreseen.flat()];
  const written = event.commands.flatMap((command, index) =>
    inside(writtenPaths(command)).filter((path) => !foreseen[index]?.some((write) => write.path === path)),
  );
  const git = gitReach(
    event.commands.filter((command) => locate(gitRisk(command)?.folder ?? '.') !== null),
    run,
    inside,
  );
  const unseen = new Set([...unknown, ...written.filter((path) => !isLooseOutput(run, path)), ...git.paths]);
  const message = `\`${git.label}\` may undo or publish the work of every agent of the run. Ask a person first.`;
  const commits = event.commands
    .flatMap((command) => commitFolder(command) ?? [])
    .some((path) => locate(path) !== null);
  let mildest: { decision: Decision; isOutside: boolean } | undefined;
  for (const actor of actorsMeant(run, options)) {
    const diagnostics = [
      ...judgeWrites(run.workspace, writes, { actor }),
      ...[...unseen].flatMap((path) => unseenFaults(run, path, actor)),
      ...(git.label && !run.workspace.isPerson(actor)
        ? run.workspace.diagnose([{ path: '.', code: 'human-only', message }])
        : []),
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
