// Locks, half-written files and what hooks remember live in a hidden folder that git ignores by itself.
// It stands beside the files, not in a temporary folder, so that sandboxes and containers that share them share it too.
import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SIDECAR = '.blackboard';

/** Makes the sidecar of a folder if need be, and returns its path. */
export function sidecarIn(folder: string): string {
  const sidecar = join(folder, SIDECAR);
  const ignore = join(sidecar, '.gitignore');
  if (existsSync(ignore) && statSync(ignore).size > 0) return sidecar;
  // Whoever may write in the folder must be able to take its locks.
  if (mkdirSync(sidecar, { recursive: true }) !== undefined) chmodSync(sidecar, statSync(folder).mode);
  writeFileSync(ignore, '*\n');
  return sidecar;
}
