// Decides whether a file is ours, and what is wrong with it.
import type { TimeOptions } from '../records/context.ts';
import type { Diagnostic } from '../records/diagnostic.ts';
import { isBoard } from '../workspace/board.ts';
import { FORMATS, isRecognized } from '../workspace/formats.ts';
import { matchesGlob } from '../workspace/glob.ts';
import type { AnyFormat } from '../workspace/layout.ts';
import { usualFormat } from '../workspace/usual-files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Location } from './locate.ts';
import type { FormatChoice, Options } from './options.ts';

function formatOf(choice: FormatChoice): AnyFormat {
  return typeof choice === 'string' ? FORMATS[choice] : choice;
}

function firstMatch<Value>(byGlob: Readonly<Record<string, Value>>, path: string | null): Value | undefined {
  return path === null ? undefined : Object.entries(byGlob).find(([glob]) => matchesGlob(glob, path))?.[1];
}

/** Other projects use these names too, so the text must also hold what the format expects. */
function lintByName(text: string, path: string, time: TimeOptions): Diagnostic[] | null {
  const name = usualFormat(path);
  if (name === undefined) return matchesGlob('**/BOARD.md', path) && isBoard(text) ? [] : null;
  const format = formatOf(name);
  const doc = format.parse(text);
  return isRecognized(doc) ? format.lint(doc, time) : null;
}

function lintInWorkspace(text: string, path: string, workspace: Workspace, time: TimeOptions): Diagnostic[] | null {
  const isGenerated = isBoard(text) && workspace.kindsOf(path).some(({ key }) => key === 'board');
  const own = isGenerated ? workspace.pathOf('board') : (workspace.file(path)?.path ?? null);
  return own === null ? null : workspace.lint({ ...time, paths: [own] });
}

/** The diagnostics of a governed file, or null for any other. A file without a path has no location. */
export function lintFile(text: string, location: Location | null, options: Options): Diagnostic[] | null {
  const time = { now: options.now, timeZone: options.timeZone };
  const chosen = firstMatch(options.files ?? {}, location?.relative ?? null) ?? options.format;
  if (chosen !== undefined) return chosen === false ? null : formatOf(chosen).lint(text, time);
  if (location === null) return null;

  const { full, relative } = location;
  if (options.workspace !== undefined && relative !== null) {
    const saved = typeof options.workspace === 'function' ? options.workspace() : options.workspace;
    // An editor's text is newer than the disk's.
    const workspace = saved.with(relative, text);
    if (workspace.layout !== null) return lintInWorkspace(text, relative, workspace, time);
  }
  return lintByName(text, full, time);
}
