// Finds the project in which a run is under way, without loading any format.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FILES, POINTER, RUNS_FOLDER, runIdIn } from '../orchestrator/places.ts';
import { readText } from './read.ts';
import { foldersUp } from './root.ts';

/** Only the plainest spelling counts, so this may say that a run goes on when it is over, and never the reverse. */
const ENDED = /^---\r?\n(?:(?!status)\w+:.*\r?\n)*status: (?:complete|aborted|error)\r?\n(?:(?!status)\w+:.*\r?\n)*---/;

/** The nearest folder with a CURRENT_RUN. */
export function findRunRoot(start: string): string | null {
  return foldersUp(start).find((folder) => existsSync(join(folder, RUNS_FOLDER, POINTER))) ?? null;
}

export function currentRunId(root: string): string | null {
  return runIdIn(readText(join(root, RUNS_FOLDER, POINTER)));
}

export function mayBeActive(root: string): boolean {
  const id = currentRunId(root);
  const task = id === null ? null : readText(join(root, RUNS_FOLDER, id, FILES.task));
  return task !== null && !ENDED.test(task.slice(0, 4096));
}
