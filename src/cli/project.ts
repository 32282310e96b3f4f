// The workspace and the file that a call means.
import { statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { realPath } from '../node/read.ts';
import { foldersUp, pathWithin, workspaceRoot } from '../node/root.ts';
import { type Store, storeAt } from '../node/store.ts';
import { missingFile } from '../node/update.ts';
import { listed, refuse } from '../records/diagnostic.ts';
import { formatDiagnostics } from '../records/report.ts';
import type { Workspace, WorkspaceDiagnostic } from '../workspace/index.ts';
import { type Flags, UsageError } from './command.ts';

export interface Project {
  root: string;
  /** False for a lone STATUS.md. */
  hasLayout: boolean;
  store: Store;
  workspace: Workspace;
  /** The path that `--file` names, relative to the root. */
  file: string | undefined;
}

export async function openProject({ file }: Pick<Flags, 'file'>, storeOf = storeAt): Promise<Project> {
  const isFolder = file === undefined || statSync(file, { throwIfNoEntry: false })?.isDirectory();
  const folder = realPath(isFolder ? (file ?? '.') : dirname(file));
  const { folder: root, hasLayout } = workspaceRoot(folder);
  const store = storeOf(root);
  const path = isFolder ? null : pathWithin(root, join(folder, basename(file)));
  return { root, hasLayout, store, workspace: await store.open(), file: path ?? undefined };
}

export function actorOf(flags: Flags): string | undefined {
  return (flags.as ?? process.env.BLACKBOARD_AGENT)?.trim() || undefined;
}

/** A path as the person at the terminal would type it. */
export function shownPath({ root }: Project, path: string): string {
  return relative('.', resolve(root, path)) || '.';
}

/** Tells that a write did not go to the folder's copy. */
export function onBranch({ workspace }: Project): string {
  const { store } = workspace.config;
  return store ? `, on the branch ${store.branch} of ${store.remote}` : '';
}

export function showDiagnostics(project: Project, diagnostics: readonly WorkspaceDiagnostic[]): string {
  const shown = diagnostics.map((one) => ({ ...one, path: one.path === '.' ? '.' : shownPath(project, one.path) }));
  // A fault of no one file has no place.
  return formatDiagnostics(shown).replace(/^\.:1:1: /gm, '');
}

/** @throws FileError if the file is missing or cannot be read. */
export function requireText(project: Project, path: string): string {
  const text = project.workspace.text(path);
  if (text === null) throw project.workspace.errorAt(path) ?? missingFile(shownPath(project, path));
  return text;
}

function nearestBoard({ root, workspace }: Project): string | undefined {
  const paths = foldersUp(realPath('.')).flatMap((folder) => pathWithin(root, join(folder, 'STATUS.md')) ?? []);
  const found = paths.filter((path) => workspace.exists(path));
  // A STATUS.md of prose gives way to a board above it. A lone one is refused with its cause.
  return found.length > 1 ? (found.find((path) => workspace.file(path)) ?? found[0]) : found[0];
}

/** The file of a kind: the one that is named, the nearest STATUS.md, the only shared one, or the actor's own. */
export function pathOfKind(project: Project, kind: string, actor?: string): string {
  const { workspace, file } = project;
  const given = file ?? (kind === 'status' ? nearestBoard(project) : undefined);
  if (given !== undefined) return given;
  const keys = Object.keys(workspace.requireLayout().files).filter((key) => workspace.formatFor(key)?.kind === kind);
  const shared = keys.flatMap((key) => workspace.files(key)).filter(({ owner }) => owner === null);
  if (shared.length > 1) {
    const paths = listed(shared.map(({ path }) => shownPath(project, path)));
    throw new UsageError(`There are several ${kind} files: ${paths}. Name one with --file.`);
  }
  const { layout } = workspace;
  // Every layout governs a STATUS.md that happens to be there, but not every one works by tasks.
  if (keys.join() === 'status' && shared.length === 0 && layout && !layout.isFallback) {
    const message = `This ${layout.name} workspace has no task board. Hand out work with "blackboard assign", and record yours with "blackboard ${layout.files.insights ? 'insight' : 'log'}" or "blackboard end".`;
    refuse({ code: 'missing-file', message });
  }
  const own = keys.map((key) => workspace.pathOf(key, actor)).find((path) => path !== null);
  const other = layout?.session?.[kind] ? `, or use "blackboard end --${kind}"` : '';
  const message = `This workspace has no shared ${kind} file. Name one with --file${other}.`;
  return shared[0]?.path ?? own ?? refuse({ code: 'missing-file', message });
}
