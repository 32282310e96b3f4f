// Where a run's files are. This file imports next to nothing, so that a hook can afford it.
import { foldPath, joinPath } from '../workspace/paths.ts';

export const RUNS_FOLDER = '.claude/orchestrator';
export const POINTER = 'CURRENT_RUN';

/** The files that a run has one of, inside its folder. */
export const FILES = {
  task: 'task.md',
  plan: 'plan/PLAN.md',
  classification: 'plan/CLASSIFICATION.md',
  locks: 'locks/locks.json',
  review: 'reviews/REVIEW.md',
  index: 'hil/INDEX.md',
  answers: 'hil/ANSWERS.md',
  results: 'artifacts/tests/RESULTS.md',
  abort: 'status/ABORT.md',
  error: 'status/ERROR.md',
} as const;

const OWN_NAMES = /^(?:task\.md$|(?:plan|locks|status|messages|hil|reviews|artifacts|skills)(?:\/|$))/;

/** The id that the text of CURRENT_RUN names, or null if it is no folder's name. */
export function runIdIn(pointer: string | null): string | null {
  const id = pointer?.replace('\uFEFF', '').trim() ?? '';
  return /^\w[\w.-]{0,99}$/.test(id) ? id : null;
}

/** The path inside the run's folder, or null for a file of the project. With no folder, the run's own names tell. */
export function insideRun(folder: string, path: string): string | null {
  if (folder === '') return OWN_NAMES.test(foldPath(path)) ? path : null;
  const names = path.split('/');
  const depth = folder.split('/').length;
  return foldPath(names.slice(0, depth).join('/')) === foldPath(folder) ? names.slice(depth).join('/') : null;
}

export function pointerOf(folder: string): string | null {
  return folder === '' ? null : joinPath(folder.split('/').slice(0, -1).join('/'), POINTER);
}

/** A path of a plan or an assignment as one inside the run, if it lies among the artifacts or skills. */
export function asRunPath(path: string): string | null {
  const inner = path.replace(/^(?:\.\/)?\.claude\/orchestrator\/[^/]+\//, '');
  return inner !== path || /^artifacts\//.test(inner) ? inner : null;
}
