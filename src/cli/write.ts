// The two ways in which a subcommand changes files: one operation of a format, or an edit across files.
import { admitted } from '../hooks/naming.ts';
import type { Context } from '../records/context.ts';
import type { Diagnostic } from '../records/diagnostic.ts';
import { looseId } from '../records/names.ts';
import { formatDiff } from '../records/report.ts';
import { inFile } from '../workspace/diagnostics.ts';
import { FORMATS, type Formats } from '../workspace/formats.ts';
import { CONFIG_PATH } from '../workspace/governed.ts';
import type { Workspace, WorkspaceResult } from '../workspace/index.ts';
import type { AnyFormat } from '../workspace/layout.ts';
import { type Call, type Command, type FlagName, type Flags, type Output, UsageError } from './command.ts';
import {
  actorOf,
  onBranch,
  openProject,
  type Project,
  pathOfKind,
  requireText,
  showDiagnostics,
  shownPath,
} from './project.ts';

type Operated = { diagnostics: Diagnostic[] } & (
  | { ok: true; text: string; id?: string; changes: readonly { record: string }[] }
  | { ok: false }
);

export const WRITE_FLAGS = ['as', 'json', 'dry-run', 'on-behalf-of'] as const;

export function contextOf(flags: Flags): Context {
  const actor = actorOf(flags);
  if (actor === undefined)
    throw new UsageError('Nobody is named as the actor. Add --as <name>, or set BLACKBOARD_AGENT.');
  return { actor, onBehalfOf: flags['on-behalf-of'] };
}

/** The workspace's format for a path, or for a file outside its layout the plain one with the workspace's settings. */
export function formatAt<Format extends AnyFormat>({ workspace }: Project, path: string, plain: Format): Format {
  const format = workspace.formatOf(path);
  if (format?.kind === plain.kind) return format as Format;
  if (format) throw new UsageError(`${path} has the format ${format.kind}, not ${plain.kind}. Name another file.`);
  const { coordinator, people, config } = workspace;
  return plain.configure({ coordinator, people, levels: config.levels });
}

function outputOf(project: Project, result: WorkspaceResult<{ id?: string }>, done: string, flags: Flags): Output {
  const { ok, diagnostics } = result;
  const remarks = showDiagnostics(project, diagnostics);
  if (!result.ok) return { data: { ok, diagnostics }, remarks };
  const { id, writes } = result;
  const paths = writes.map(({ path }) => path);
  if (flags['dry-run']) {
    const diff = writes.map(({ path, before, after }) => formatDiff(before ?? '', after, { path })).join('');
    return { data: { ok, id, paths, diff, diagnostics }, text: diff, remarks };
  }
  const where = paths.map((path) => shownPath(project, path)).join(', ');
  const text =
    paths.length === 0 ? 'Nothing had to change.' : `${done}${id ? ` ${id}` : ''} in ${where}${onBranch(project)}.`;
  return { data: { ok, id, paths, diagnostics }, text, remarks };
}

/** Runs an edit across files. `done` says what happened, such as `Assigned`. */
export async function writeAcross(
  flags: Flags,
  done: string,
  change: (workspace: Workspace) => WorkspaceResult,
): Promise<Output> {
  const project = await openProject(flags);
  const result = flags['dry-run'] ? change(project.workspace) : await project.store.updateWorkspace(change);
  return outputOf(project, result, done, flags);
}

export interface Writer<Format> {
  words: string;
  summary: string;
  flags?: readonly FlagName[];
  /** What happened, such as `Claimed`. The record's id follows it. */
  done: string;
  /** It runs inside the lock. */
  operate(format: Format, text: string, call: Call & { context: Context; workspace: Workspace }): Operated;
}

async function write<Format extends AnyFormat>(plain: Format, writer: Writer<Format>, call: Call): Promise<Output> {
  const context = contextOf(call.flags);
  const project = await openProject(call.flags);
  const { workspace, store, file, hasLayout } = project;
  const path = pathOfKind(project, plain.kind, context.actor);
  const format = formatAt(project, path, plain);
  // Any name may write a lone board, and asking would search the repository for other boards.
  const isStranger = hasLayout && !workspace.isPerson(context.actor) && admitted(workspace, context.actor) === null;
  if (isStranger) workspace.requireAgent(context.actor);
  // Only a file that the layout requires is started unasked.
  const isNew = file === undefined && !workspace.exists(path);
  const isRequired = isNew && workspace.kindsOf(path).some(({ kind }) => kind.required);
  const initial = isRequired ? format.create() : undefined;
  const seen = initial ?? requireText(project, path);

  const change = (before: string): Operated & { before: string } => {
    const result = writer.operate(format, before, { ...call, context, workspace });
    if (!result.ok) return { ...result, before };
    // The format has judged the content. Only the workspace knows who may write the path, and who its agents are.
    const view = before === workspace.text(path) ? workspace : workspace.with(path, before);
    const { ok, diagnostics } = view.checkEdit(path, result.text, context);
    if (!ok) return { ok, diagnostics, before };
    const ofSettings = diagnostics.filter((one) => one.path === CONFIG_PATH);
    return { ...result, diagnostics: [...result.diagnostics, ...ofSettings], before };
  };
  const result = call.flags['dry-run'] ? change(seen) : await store.update(path, change, { initial });

  const diagnostics = inFile(path, result.diagnostics);
  if (!result.ok) return outputOf(project, { ok: false, diagnostics }, writer.done, call.flags);
  const { before, text: after, changes } = result;
  // The id as the file spells it, which may not be as it was typed.
  const typed = /^[<[]id\b/.test(writer.words) ? call.words[0] : undefined;
  const id =
    result.id ?? (typed && (changes.find(({ record }) => looseId(record) === looseId(typed))?.record ?? typed));
  const writes = before === after ? [] : [{ path, before, after }];
  return outputOf(project, { ok: true, id, files: {}, writes, diagnostics }, writer.done, call.flags);
}

/** Makes the subcommands that run one operation of a format. */
export function writersOf<Name extends keyof Formats>(name: Name): (writer: Writer<Formats[Name]>) => Command {
  return (writer) => ({
    words: writer.words,
    summary: writer.summary,
    flags: [...(writer.flags ?? []), 'file', ...WRITE_FLAGS],
    run: (call) => write(FORMATS[name], writer, call),
  });
}
