// Judges what a branch did to a workspace, for a pre-commit hook or CI.
import type { EditOptions, TimeOptions } from '../../records/context.ts';
import { type Diagnostic, quote } from '../../records/diagnostic.ts';
import { lazy } from '../../records/lazy.ts';
import { unreadable, verdictOf } from '../../workspace/diagnostics.ts';
import type { Workspace, WorkspaceDiagnostic, WorkspaceVerdict } from '../../workspace/index.ts';
import { readWorkspace } from '../workspace.ts';
import { entriesOf } from './objects.ts';
import { AGENT_TRAILER, indexEntries, type Repository, repositoryAt, workspaceIn } from './repository.ts';
import { commitOf, GitError, git, gitList, tryGit } from './run.ts';

export interface CheckSinceOptions extends TimeOptions {
  /** The workspace's folder. The current one unless set. */
  root?: string;
  /** Judge what is staged in place of the work tree, as a pre-commit hook should. */
  staged?: boolean;
  /** Who made the changes that are not committed yet. A commit by `save` names its own agent. */
  actor?: string | null;
}

/** A commit, or what is not committed yet. */
interface Step {
  readonly after: () => Workspace;
  readonly parents: readonly (string | null)[];
  /** What `git diff` needs beside a parent to reach this step. */
  readonly target: readonly string[];
  readonly actor: string | null;
}

/** The faults that follow from who made an edit, and not from what it says. */
const BY_ACTOR = new Set(['outside-folder', 'human-only', 'not-owner', 'wrong-author', 'not-coordinator']);

export function isFaultOfActor({ code, severity }: Diagnostic): boolean {
  return severity === 'error' && BY_ACTOR.has(code);
}

const LOSSES = new Set(['log-rewritten', 'row-removed', 'decision-rewritten']);

/**
 * The faults that this branch has added since it left `ref`, uncommitted changes included. A fault counts if one
 * commit made it and no later one mended it. Positions refer to the files as they are now.
 * @throws GitError if `ref` is unknown or shares no history with the branch.
 */
export function checkSince(
  ref: string,
  { root = '.', staged = false, actor = null, ...time }: CheckSinceOptions = {},
): WorkspaceVerdict {
  const repository = repositoryAt(root);
  const { top } = repository;
  const head = commitOf(top, 'HEAD');
  const start = head === null && ref === 'HEAD' ? null : forkPoint(top, ref);
  const at = (commit: string | null): Workspace => workspaceIn(repository, entriesOf(top, commit));
  const pending: Step = {
    after: lazy(() => (staged ? workspaceIn(repository, indexEntries(top)) : readWorkspace(root))),
    parents: [head],
    target: staged ? ['--cached'] : [],
    actor,
  };
  const judge = (step: Step, parent: string | null, paths?: ReadonlySet<string>): WorkspaceDiagnostic[] => {
    const before = lazy(() => at(parent));
    return changedPaths(repository, parent, step)
      .filter((path) => paths?.has(path) ?? true)
      .flatMap((path) => judgeFile(before(), step.after(), path, { ...time, actor: step.actor, span: true }));
  };
  if (start === head) return verdictOf(judge(pending, head));

  // Several legal steps can look illegal as one, and a step's fault may have been mended since.
  const overall = judge({ ...pending, actor: null }, start);
  const suspects = new Set(overall.filter(({ severity }) => severity === 'error').map(({ path }) => path));
  const stillChanged = new Set(changedPaths(repository, start, pending));
  const stepwise = [...commitsSince(top, start, at), pending].flatMap((step) => {
    if (step.actor === null && suspects.size === 0) return [];
    // A merge is to blame only for what neither parent had.
    const [first = [], ...others] = step.parents.map((parent) =>
      judge(step, parent, step.actor === null ? suspects : stillChanged),
    );
    const own = first.filter((fault) =>
      others.every((faults) => faults.some((other) => kindOf(other) === kindOf(fault))),
    );
    // A loss shows only against the parent that had the record.
    return [...own, ...(others.length > 0 ? [first, ...others].flat().filter(({ code }) => LOSSES.has(code)) : [])];
  });
  const made = new Set(stepwise.map(kindOf));
  const lasting = overall.filter((fault) => fault.severity === 'warning' || made.has(kindOf(fault)));
  const reported = new Set(lasting.filter(({ severity }) => severity === 'error').map(kindOf));
  const byActor = stepwise.filter((fault) => isFaultOfActor(fault) && !reported.has(kindOf(fault)));
  return verdictOf([...lasting, ...new Map(byActor.map((fault) => [kindOf(fault), fault])).values()]);
}

/** A lost entry or row is named by the first of its kind, which differs from step to step. */
function kindOf({ path, code, record }: WorkspaceDiagnostic): string {
  return [path, code, /^(?:log-|row-removed|dependency-cycle)/.test(code) ? '' : record].join('\n');
}

function forkPoint(top: string, ref: string): string {
  const commit = commitOf(top, ref);
  const shared = commit === null ? '' : tryGit(top, ['merge-base', commit, 'HEAD']).stdout.toString().trim();
  if (shared !== '') return shared;
  const found = commit === null ? 'is no commit of this clone' : 'shares no history with this branch';
  throw new GitError('unknown-ref', `${quote(ref)} ${found}. Check the name, or fetch it with its full history.`);
}

function commitsSince(top: string, start: string | null, at: (commit: string) => Workspace): Step[] {
  const format = `--format=%H %P%n%(trailers:key=${AGENT_TRAILER},valueonly)`;
  return gitList(top, ['log', '-z', '--reverse', '--no-show-signature', format, `${start}..HEAD`, '--']).map(
    (entry) => {
      const [ids = '', ...agents] = entry.trim().split('\n');
      const [commit = '', ...parents] = ids.split(' ');
      // A squashed commit can name several agents, and then speaks for none.
      const actor = new Set(agents).size === 1 ? (agents[0] as string) : null;
      return { after: lazy(() => at(commit)), parents: parents.length > 0 ? parents : [null], target: [commit], actor };
    },
  );
}

function changedPaths({ top, prefix }: Repository, parent: string | null, { target }: Step): string[] {
  const from = parent ?? git(top, ['hash-object', '-t', 'tree', '--stdin'], { input: '' });
  const list = (...args: string[]): string[] => gitList(top, ['--literal-pathspecs', ...args, '--', prefix || '.']);
  const tracked = list('diff', '--name-only', '--no-renames', '-z', from, ...target);
  const untracked = target.length === 0 ? list('ls-files', '--others', '--exclude-standard', '-z') : [];
  return [...new Set([...tracked, ...untracked])].map((path) => path.slice(prefix.length));
}

/** Judges one file with all others as they end up, so that a link or an archive added in the same step counts. */
function judgeFile(
  before: Workspace,
  after: Workspace,
  path: string,
  options: EditOptions & { actor: string | null },
): WorkspaceDiagnostic[] {
  const home = after.exists(path) ? after : before;
  const isRead = home.formatOf(path) !== null || home.paths.includes(path) || path === 'blackboard.json';
  const error = isRead ? after.errorAt(path) : null;
  if (error) return after.diagnose([unreadable(path, error)]);
  // Who may write a path does not depend on its content, which may be binary.
  const textIn = (workspace: Workspace, standIn: string): string | null => {
    if (isRead) return workspace.text(path);
    return workspace.exists(path) ? standIn : null;
  };
  const [old, now] = [textIn(before, ''), textIn(after, '\n')];
  // A step is judged by the rules that held before it.
  const keepsRules = after.text('blackboard.json') === before.text('blackboard.json');
  const judge = after.layout && (keepsRules || !before.layout) ? after : before;
  // Git may check a file out with other line endings than it stores.
  const comparable = now?.includes('\r\n') && !old?.includes('\r') ? (old?.replaceAll('\n', '\r\n') ?? null) : old;
  const { diagnostics } = judge.with(path, comparable).checkEdit(path, now, options);
  // An edit that names no agent may well be a person's. Judged as one, its content is checked too.
  if (options.actor !== null || !diagnostics.some(({ code }) => code === 'human-only')) return diagnostics;
  const asPerson = judge.with(path, comparable).checkEdit(path, now, { ...options, actor: after.people[0] });
  const notices = diagnostics
    .filter(({ code }) => code === 'human-only')
    .map((one) => ({ ...one, severity: 'warning' as const }));
  return [...notices, ...asPerson.diagnostics];
}
