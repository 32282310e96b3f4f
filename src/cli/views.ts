// The subcommands that show a workspace.
import { join, relative } from 'node:path';
import { pathShownBy } from '../hooks/commands.ts';
import { diskStore, storeAt } from '../node/store.ts';
import { hasError, refuse } from '../records/diagnostic.ts';
import { isBoard } from '../workspace/board.ts';
import { inFile } from '../workspace/diagnostics.ts';
import { FORMATS } from '../workspace/formats.ts';
import type { Report, Workspace, WorkspaceDiagnostic } from '../workspace/index.ts';
import type { AnyFormat } from '../workspace/layout.ts';
import { usualFormat } from '../workspace/usual-files.ts';
import { type Command, countIn, type Flags, type Output } from './command.ts';
import { faultsSince } from './git-commands.ts';
import { actorOf, onBranch, openProject, type Project, requireText, showDiagnostics, shownPath } from './project.ts';
import { runProject } from './run-project.ts';
import { formatAt } from './write.ts';

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function lintFile(project: Project, path: string): WorkspaceDiagnostic[] {
  const { workspace } = project;
  const text = requireText(project, path);
  const own = workspace.file(path)?.path;
  if (own !== undefined && workspace.paths.includes(own)) return workspace.lint({ paths: [own] });
  const plain = FORMATS[usualFormat(path) ?? 'status'];
  return inFile(path, (workspace.formatOf(path) ?? formatAt<AnyFormat>(project, path, plain)).lint(text));
}

/** The diagnostics of a project, with their paths from `root`. */
function lintProject(project: Project, root: string): WorkspaceDiagnostic[] {
  const found = project.file === undefined ? project.workspace.lint() : lintFile(project, project.file);
  return found.map((one) => ({
    ...one,
    path: relative(root, join(project.root, one.path)).replaceAll('\\', '/') || '.',
  }));
}

function requireReader(workspace: Workspace, words: readonly (string | undefined)[], flags: Flags): void {
  const path = pathShownBy(workspace, words);
  const { ok = true, diagnostics: [fault] = [] } =
    path === null ? {} : workspace.checkRead(path, { actor: actorOf(flags) });
  if (!ok && fault) refuse({ code: fault.code, message: fault.message });
}

function reported(report: Report): Output {
  return { data: { ok: true, ...report }, text: report.text };
}

export const viewCommands: Record<string, Command> = {
  check: {
    words: '[file]',
    summary: 'Lint the workspace, or one file',
    flags: ['file', 'since', 'staged', 'as', 'json'],
    async run({ words: [file], flags }) {
      const own = await openProject({ file: file ?? flags.file }, flags.since === undefined ? storeAt : diskStore);
      const changed = await faultsSince(own, flags);
      const inRun = changed ? null : await runProject(own);
      const project = inRun ?? own;
      const beside = inRun && own.file === undefined && own.workspace.layout ? [own] : [];
      const diagnostics = changed ?? [...beside, project].flatMap((one) => lintProject(one, project.root));
      const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
      const files = counted(
        project.file === undefined ? [...beside, project].flatMap(({ workspace }) => workspace.paths).length : 1,
        'file',
      );
      const total = `${counted(errors, 'error')} and ${counted(diagnostics.length - errors, 'warning')} in ${files}.`;
      const text = `${showDiagnostics(project, diagnostics)}\n\n${total}`.trim();
      return { data: { ok: !hasError(diagnostics), diagnostics }, text };
    },
  },
  brief: {
    words: '[name]',
    summary: 'Print what an agent reads at the start of a session, or what waits for a person',
    flags: ['as', 'budget', 'file', 'json'],
    async run({ words: [name], flags }) {
      const own = await openProject(flags);
      const reader = name ?? actorOf(flags) ?? null;
      const inRun = await runProject(own);
      const isOwn =
        reader !== null &&
        own.workspace.layout !== null &&
        !inRun?.workspace.agent(reader) &&
        !own.workspace.isPerson(reader);
      const { workspace } = isOwn ? own : (inRun ?? own);
      requireReader(workspace, ['brief', name], flags);
      const budget = flags.budget === undefined ? undefined : countIn(flags.budget, 'a number of characters');
      return reported(workspace.brief(reader, { budget }));
    },
  },
  board: {
    words: '',
    summary: 'Print the whole workspace on one page',
    flags: ['write', 'file', 'json', 'dry-run'],
    async run({ flags }) {
      const project = await openProject(flags);
      requireReader(project.workspace, ['board'], flags);
      const inRun = flags.write ? null : await runProject(project);
      const board = (inRun?.run ?? project.workspace).board();
      if (!flags.write || flags['dry-run']) return reported(board);
      const path =
        board.path ?? refuse({ code: 'missing-file', message: 'This layout has no board file. Leave out --write.' });
      const message = `${path} was not generated, so it is not overwritten. Move it away, then try again.`;
      const replace = (text: string): string =>
        text === '' || isBoard(text) ? board.text : refuse({ code: 'not-a-board', message });
      await project.store.update(path, replace, { initial: '' });
      return { ...reported(board), text: `Wrote ${shownPath(project, path)}${onBranch(project)}.` };
    },
  },
  review: {
    words: '',
    summary: "Print the coordinator's weekly list of what has drifted",
    flags: ['json'],
    run: async ({ flags }) => reported((await openProject(flags)).workspace.review()),
  },
};
