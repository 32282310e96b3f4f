// The merge driver. Git adds no markers of its own, so whatever goes wrong here, both sides must end up in the file.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { MergeConflict, MergeResult } from '../../records/merge/conflict.ts';
import { messageOf } from '../errors.ts';
import { findRoot, pathWithin } from '../root.ts';
import { readWorkspace } from '../workspace.ts';
import { textIn } from './objects.ts';
import { failure, tryGit } from './run.ts';

/** What git passes to a driver. */
export interface DriverFiles {
  /** `%O`, `%A` and `%B`: the files that hold the three versions. The result replaces `ours`. */
  base: string;
  ours: string;
  theirs: string;
  /** `%P`: the file's real path, which decides its format. */
  path: string;
  /** `%L`. Seven unless set. */
  markerSize?: number;
  /** The folder that the paths are relative to. The current one unless set. */
  cwd?: string;
}

export interface DriverResult {
  ok: boolean;
  /** Empty after a merge by line. */
  conflicts: MergeConflict[];
  mergedBy: 'record' | 'line';
  /** Why a file that may have a format was merged by line. */
  fault?: string;
}

/**
 * Merges a file by record, or by line with `git merge-file` if it has no format or anything goes wrong.
 * @throws GitError if git cannot merge it either. `ours` is then unchanged.
 */
export function mergeDriver({ cwd = '.', markerSize = 7, path, ...given }: DriverFiles): DriverResult {
  const [base, ours, theirs] = [resolve(cwd, given.base), resolve(cwd, given.ours), resolve(cwd, given.theirs)];
  let result: MergeResult | null = null;
  let fault: string | undefined;
  try {
    const read = (file: string): string => textIn(readFileSync(file), path);
    result = mergeByRecord(resolve(cwd, path), [read(base), read(ours), read(theirs)], markerSize);
  } catch (error) {
    fault = messageOf(error);
  }
  if (result) {
    writeFileSync(ours, result.text);
    return { ok: result.ok, conflicts: result.conflicts, mergedBy: 'record' };
  }
  const args = [
    'merge-file',
    `--marker-size=${markerSize}`,
    '-L',
    'ours',
    '-L',
    'base',
    '-L',
    'theirs',
    ours,
    base,
    theirs,
  ];
  const run = tryGit(cwd, args);
  // Up to 127, the status is the number of conflicts.
  if (run.status === null || run.status > 127) throw failure(cwd, args, run);
  return { ok: run.status === 0, conflicts: [], mergedBy: 'line', ...(fault !== undefined && { fault }) };
}

function mergeByRecord(path: string, texts: [string, string, string], markerSize: number): MergeResult | null {
  const root = findRoot(dirname(path));
  const own = pathWithin(root, path) ?? '';
  const onDisk = readWorkspace(root);
  // During a rebase the work tree may lack the file, and its name alone proves nothing.
  const workspace = texts.map((text) => onDisk.with(own, text)).find((version) => version.file(own) !== null);
  const result = workspace?.formatOf(own)?.merge(...texts, { markerSize }) ?? null;
  const limit = result?.conflicts.find(({ code }) => code === 'too-deep' || code === 'too-large');
  if (limit) throw new RangeError(limit.message);
  return result;
}
