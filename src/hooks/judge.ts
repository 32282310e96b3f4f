// Judges a tool call against a workspace before it runs.
import type { Finding } from '../records/diagnostic.ts';
import { formatDiagnostics } from '../records/report.ts';
import { inFile, type WorkspaceDiagnostic } from '../workspace/diagnostics.ts';
import type { Workspace } from '../workspace/index.ts';
import { normalizePath } from '../workspace/paths.ts';
import { commandFaults } from './commands.ts';
import type { HookEvent } from './event.ts';
import { introducedName } from './naming.ts';
import { type Prediction, sameText } from './predict.ts';
import { type Decision, strongest } from './reply.ts';
import { removedPaths, writtenPaths } from './shell-files.ts';
import { sidecarFaults } from './sidecar.ts';

/** One file's change. Null stands for no file. */
export interface Write {
  path: string;
  before: string | null;
  after: string | null;
}

/** A rule of your own. It returns nothing, a message that refuses the write, or findings. */
export type HookRule = (
  write: Write & { actor: string | null; workspace: Workspace },
) => string | Finding | readonly Finding[] | null | undefined | false;

export interface JudgeOptions {
  actor?: string | null;
  /** Whether a claim or an acknowledgment in the call names its actor. So it does if there is no actor. */
  isNameless?: boolean;
  rules?: readonly HookRule[];
  /** A path of the call relative to the root, or null if it lies outside. Unless set, the root is the event's `cwd`. */
  locate?: (path: string) => string | null;
  /** The text of a file from before a change that broke it. Going back to that text is legal. */
  restorable?: (path: string, text: string | null) => string | undefined;
}

const ACCESS_CODES = ['outside-folder', 'human-only'];
const MOST_SHOWN = 12;

export function isError({ severity }: WorkspaceDiagnostic): boolean {
  return severity === 'error';
}

function ruleFaults(
  workspace: Workspace,
  write: Write,
  { actor = null, rules = [] }: JudgeOptions,
): WorkspaceDiagnostic[] {
  const findings = rules.flatMap((rule) => {
    const found = rule({ ...write, actor, workspace }) || [];
    if (found instanceof Promise) throw new TypeError('A rule returned a promise. Make it synchronous.');
    return typeof found === 'string' ? { code: 'custom-rule', message: found } : found;
  });
  return workspace.diagnose(inFile(write.path, findings));
}

/** The diagnostics of writes that are made together. The workspace is as it was before them. */
export function judgeWrites(
  workspace: Workspace,
  writes: readonly Write[],
  options: JudgeOptions,
): WorkspaceDiagnostic[] {
  const check = (view: Workspace, { path, after }: Write): WorkspaceDiagnostic[] =>
    view.checkEdit(path, after, { actor: options.actor }).diagnostics;
  const verdicts = writes.map((write) => ({ write, diagnostics: check(workspace, write) }));
  const legal = verdicts.filter(({ write, diagnostics }) => write.after !== null && !diagnostics.some(isError));
  return verdicts.flatMap(({ write, diagnostics }) => {
    const own = ruleFaults(workspace, write, options);
    if (!diagnostics.some(isError)) return [...diagnostics, ...own];
    const copy = options.restorable?.(write.path, write.before);
    const restored = copy === undefined ? undefined : check(workspace.with(write.path, copy), write);
    if (restored && !restored.some(isError)) return [...restored, ...own];
    // Entries may leave a log once the same call has put them in its archive.
    const together = legal.reduce((view, other) => view.with(other.write.path, other.write.after), workspace);
    return [...(legal.length > 0 ? check(together, write) : diagnostics), ...own];
  });
}

export function listFaults(diagnostics: readonly WorkspaceDiagnostic[]): string {
  const rest = diagnostics.length - MOST_SHOWN;
  return formatDiagnostics(diagnostics.slice(0, MOST_SHOWN)) + (rest > 0 ? `\n\nAnd ${rest} more.` : '');
}

export function decide(diagnostics: readonly WorkspaceDiagnostic[], actor: string | null): Decision | null {
  const errors = diagnostics.filter(isError);
  if (errors.length === 0) return null;
  if (errors.every(({ code }) => code === 'human-only')) {
    return { action: 'ask', message: `This needs a person.\n\n${listFaults(errors)}` };
  }
  const who = actor === null ? '' : ` You act as ${actor}.`;
  return {
    action: 'deny',
    message: `The workspace's rules refuse this, and nothing was changed.${who}\n\n${listFaults(errors)}`,
  };
}

/** @throws Error if a file with a format cannot be read. Any other, such as an image, is judged by its path alone. */
function textAt(workspace: Workspace, path: string): Prediction {
  const error = workspace.errorAt(path);
  if (error && workspace.formatOf(path) !== null) throw error;
  return error ? undefined : workspace.text(path);
}

/** What the call's edits would leave in each file, and the paths for which that cannot be told. */
export function predictWrites(
  { edits }: HookEvent,
  workspace: Workspace,
  locate: (path: string) => string | null,
): { writes: Write[]; unknown: string[] } {
  const texts = new Map<string, Prediction>();
  const current = (path: string | null): Prediction => {
    if (!path) return undefined;
    return texts.has(path) ? texts.get(path) : textAt(workspace, path);
  };
  for (const edit of edits) {
    const path = locate(edit.path);
    const start = path ? current(locate(edit.from ?? edit.path)) : undefined;
    if (path) texts.set(path, start === undefined ? undefined : edit.apply(start));
  }
  const [writes, unknown] = [[] as Write[], [] as string[]];
  for (const [path, after] of texts) {
    const before = textAt(workspace, path);
    if (before === undefined || after === undefined) unknown.push(path);
    else if (!sameText(before, after)) writes.push({ path, before, after });
  }
  return { writes, unknown };
}

function accessFaults(workspace: Workspace, path: string, actor: string | null): WorkspaceDiagnostic[] {
  const unchanged = workspace.formatOf(path) && workspace.text(path);
  return workspace
    .checkEdit(path, unchanged ?? '', { actor })
    .diagnostics.filter(({ code }) => ACCESS_CODES.includes(code));
}

export function withinCwd({ cwd }: HookEvent): (path: string) => string | null {
  const start = `${cwd.replaceAll('\\', '/').replace(/\/$/, '')}/`;
  return (path) => normalizePath(path.replaceAll('\\', '/').startsWith(start) ? path.slice(start.length) : path);
}

/** The decision on a tool call that has not run yet, or null if there is no objection. */
export function judgeToolCall(event: HookEvent, workspace: Workspace, options: JudgeOptions = {}): Decision | null {
  const { locate = withinCwd(event), isNameless = !options.actor } = options;
  const inside = (paths: readonly string[]): string[] => [...new Set(paths.flatMap((path) => locate(path) || []))];
  const { writes, unknown } = predictWrites(event, workspace, locate);
  const actor = (isNameless ? introducedName(workspace, writes) : null) ?? options.actor ?? null;
  const removed = event.commands.flatMap(removedPaths).flatMap((path) => locate(path) ?? []);
  const written = [...unknown, ...inside(event.commands.flatMap(writtenPaths))];
  const unjudged = written.filter((path) => !removed.includes(path));
  const touched = [...written, ...writes.map(({ path }) => path)];
  const diagnostics = [
    ...judgeWrites(workspace, writes, { ...options, actor }),
    ...workspace.diagnose(sidecarFaults(touched, inside(event.reads))),
    ...removed.flatMap((path) => workspace.checkEdit(path, null, { actor }).diagnostics),
    ...unjudged.flatMap((path) => accessFaults(workspace, path, actor)),
    ...inside(event.reads).flatMap((path) => workspace.checkRead(path, { actor }).diagnostics),
  ];
  const ofCommands = event.commands.map((command) => commandFaults(command, workspace, { actor, isNameless, locate }));
  return strongest([decide(diagnostics, actor), ...ofCommands]);
}
