// Every fault of a workspace: each format's own, and those across files.
import type { Situation } from '../records/context.ts';
import { type Finding, inFileOrder } from '../records/diagnostic.ts';
import { boardFindings } from './board.ts';
import { isPerAgent } from './catalog.ts';
import { inFile, unreadable, type WorkspaceDiagnostic } from './diagnostics.ts';
import type { PathFinding, WorkspaceFile } from './layout.ts';
import { brokenLinks } from './links.ts';
import type { Workspace } from './workspace.ts';

/** The faults of one file that show only against the others. */
export function fileFindings(workspace: Workspace, file: WorkspaceFile | null): Finding[] {
  if (file === null) return [];
  const checks = [...(workspace.layout?.files[file.key]?.checks ?? []), brokenLinks];
  return checks.flatMap((check) => [...check(file as WorkspaceFile<never>, workspace)]);
}

function* missingFiles(workspace: Workspace): Generator<PathFinding> {
  for (const [key, kind] of Object.entries(workspace.layout?.files ?? {})) {
    if (!kind.required) continue;
    for (const owner of isPerAgent(kind) ? workspace.agents.map(({ name }) => name) : [null]) {
      const path = workspace.pathOf(key, owner);
      if (path === null || workspace.exists(path)) continue;
      const message = `The ${workspace.layout?.name} layout expects ${path}, which does not exist. Create it, or restore it from git.`;
      yield { path, code: 'missing-file', severity: 'warning', message };
    }
  }
}

export function lintWorkspace(
  workspace: Workspace,
  context: Situation,
  only?: ReadonlySet<string>,
): WorkspaceDiagnostic[] {
  const time = { now: context.now, timeZone: context.timeZone };
  const isWanted = (path: string): boolean => only?.has(path) ?? true;
  const ofFiles = workspace.paths.filter(isWanted).flatMap((path) => {
    const error = workspace.errorAt(path);
    if (error) return workspace.diagnose([unreadable(path, error)]);
    const file = workspace.file(path);
    if (file === null) return [];
    const own = workspace.formatOf(path)?.lint(file.text, time) ?? [];
    return [...inFile(path, own), ...workspace.diagnose(inFile(path, fileFindings(workspace, file)))];
  });
  const lints = [
    missingFiles,
    ...(isWanted(workspace.pathOf('board') ?? '') ? [boardFindings] : []),
    ...(workspace.layout?.lints ?? []),
  ];
  const across = lints.flatMap((lint) => workspace.diagnose(lint(workspace, context)));
  const all = inFileOrder([...workspace.diagnostics, ...ofFiles, ...across]) as WorkspaceDiagnostic[];
  return all.filter(({ path }) => isWanted(path)).sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
