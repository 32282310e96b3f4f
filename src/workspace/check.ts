// Judges an edit: who writes, the format's own rules, and new faults across files.
import type { Situation } from '../records/context.ts';
import { type Finding, hasError, quote } from '../records/diagnostic.ts';
import { lazy } from '../records/lazy.ts';
import { foldersIn, writeFault } from './access.ts';
import { added } from './added.ts';
import { boardEdited, isBoard } from './board.ts';
import { readConfig } from './config.ts';
import { inFile, unreadable, type WorkspaceDiagnostic } from './diagnostics.ts';
import { CONFIG_PATH, SETTINGS_PATHS } from './governed.ts';
import type { PathFinding, ProposedEdit, WorkspaceFile } from './layout.ts';
import { fileFindings } from './lint.ts';
import { fixedStart, ownedGlobs } from './owns.ts';
import { foldPath, isBelow } from './paths.ts';
import type { Workspace } from './workspace.ts';

/** The faults that the later text has more of, known by code, record and field. */
function newFaults<Fault extends Finding>(earlier: () => readonly Finding[], later: readonly Fault[]): Fault[] {
  const identify = ({ code, record, field }: Finding): string => `${code}\n${record}\n${field}`;
  return later.length === 0 ? [] : added(earlier(), later, identify);
}

export function outsideWorkspace(path: string): PathFinding {
  const message = `${quote(path)} is not a path inside the workspace, so it cannot be judged. Give it relative to the workspace's root.`;
  return { path, code: 'outside-workspace', message };
}

/** Judges one edit of a normalized path, reading only the files that bear on it. */
export function judgeEdit(
  workspace: Workspace,
  path: string,
  after: string | null,
  context: Situation,
): WorkspaceDiagnostic[] {
  const report = (findings: Iterable<Finding>): WorkspaceDiagnostic[] => workspace.diagnose(inFile(path, findings));
  const fault = writeFault(workspace, path, !workspace.exists(path), context);
  const access = report(fault ? [fault] : []);
  if (access.some(({ severity }) => severity === 'error')) return access;

  const isConfig = foldPath(path) === CONFIG_PATH;
  const rules = workspace.layout?.rules ?? [];
  const kinds = workspace.kindsOf(path);
  const isBoardPath = kinds.some(({ key }) => key === 'board');
  const earlier = workspace.file(path);
  const later = after === null ? null : workspace.file(path, after);
  if (!earlier && !later && !isConfig && !isBoardPath && rules.length === 0) return access;

  // A rule may judge by the path alone, and the file may be large or binary.
  const edit: ProposedEdit = {
    path,
    get before() {
      return workspace.text(path);
    },
    after,
    context,
  };
  const findings = rules.flatMap((rule) => [...rule(edit, workspace)]);
  if (isConfig && after !== null)
    findings.push(...newFaults(() => readConfig(edit.before ?? '{}').findings, readConfig(after).findings));
  if (isBoardPath && after !== null && after !== edit.before && (isBoard(edit.before) || isBoard(after)))
    findings.push(...boardEdited(after));
  if (after === null && earlier && !context.isPerson && isNeeded(workspace, earlier.key)) {
    const message = `The layout needs ${path}, so only a person may delete it. Change its text instead.`;
    findings.push({ code: 'human-only', message });
  }
  const error = later && workspace.errorAt(path);
  if (error) findings.push({ ...unreadable(path, error), severity: 'warning' });
  const [known, now] = [lazy(() => fileFindings(workspace, earlier)), fileFindings(workspace, later)];
  // Correcting a fault that shows only across files, such as a mistyped addressee, is legal even in a log.
  const [wasFaulty, isFaulty] = [lazy(() => faultyFields(known())), lazy(() => faultyFields(now))];
  const content = judgeContent(workspace, earlier, later, after, context).filter(({ code, field, position }) => {
    const place = `${position.start.line} ${field}`;
    return !(code === 'log-rewritten' && wasFaulty().has(place) && !isFaulty().has(place));
  });
  return [...access, ...content, ...report([...findings, ...newFaults(known, now)])];
}

/** A folder goes with all that is guarded inside it. */
export function judgeFolderRemoval(workspace: Workspace, path: string, context: Situation): WorkspaceDiagnostic[] {
  const own = judgeEdit(workspace, path, null, context);
  if (hasError(own)) return own;
  const owned = ownedGlobs(workspace.config).map(({ glob }) => fixedStart(glob));
  const guarded = new Set([...SETTINGS_PATHS, ...workspace.paths, ...owned, ...foldersIn(workspace, path)]);
  const inside = [...guarded].filter((one) => isBelow(path, one) && workspace.exists(one));
  return inside.flatMap((one) => judgeEdit(workspace, one, null, context));
}

/** Without such a file, rules or duties would no longer apply. */
function isNeeded({ layout }: Workspace, key: string): boolean {
  return layout?.files[key]?.required === true || layout?.agents?.card === key;
}

/** Each line of a faulty record, with the field at fault. */
function faultyFields(findings: readonly Finding[]): Set<string> {
  const places = new Set<string>();
  for (const { at, field } of findings) {
    if (!at || field === undefined) continue;
    for (let line = at.position.start.line; line <= at.position.end.line; line++) places.add(`${line} ${field}`);
  }
  return places;
}

function judgeContent(
  workspace: Workspace,
  earlier: WorkspaceFile | null,
  later: WorkspaceFile | null,
  after: string | null,
  { actor, onBehalfOf, now, timeZone, span }: Situation,
): WorkspaceDiagnostic[] {
  const file = earlier ?? later;
  const format = file && workspace.formatFor(file.key);
  if (!file || !format) return [];
  const archiveKey = workspace.layout?.files[file.key]?.archive;
  const archive = archiveKey === undefined ? undefined : workspace.files(archiveKey, file.owner)[0]?.text;
  const options = { actor, onBehalfOf: onBehalfOf ?? undefined, now, timeZone, archive, span };
  return inFile(file.path, format.checkEdit(earlier?.text ?? null, after, options).diagnostics);
}
