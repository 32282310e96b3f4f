// The folder of locks and of what hooks remember. It names each session, and holds copies of private files.
import type { PathFinding } from '../workspace/index.ts';

export const SIDECAR = '.blackboard';

export function isInSidecar(path: string): boolean {
  return path.toLowerCase().split('/').includes(SIDECAR);
}

/** An agent writes nothing there, and reads only the copies that were kept for it to restore. */
export function sidecarFaults(written: readonly string[], read: readonly string[]): PathFinding[] {
  const paths = [...written, ...read.filter((path) => !path.startsWith(`${SIDECAR}/kept`))].filter(isInSidecar);
  const message = `${SIDECAR}/ holds locks and the state of the hook, and git ignores it. Leave it as it is.`;
  return paths.map((path) => ({ path, code: 'hook-state', message }));
}
