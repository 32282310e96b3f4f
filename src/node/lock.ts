// A kernel lock dies with its holder, so no lock is ever judged stale and taken over.
import { closeSync, constants, existsSync, fchmodSync, fstatSync, openSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { FileError, messageOf, systemCode, writeFailure } from './errors.ts';
import { notePath, sidecarIn } from './sidecar.ts';

export interface Lock {
  /** False once someone has deleted the lock file, as `git clean -x` does. */
  isHeld(): boolean;
  release(): void;
}

interface Addon {
  /** Throws if another descriptor has the lock. A length of 0 means the whole file. */
  tryLock(descriptor: number, offset: 0, length: 0, isExclusive: true): void;
}

/**
 * Loaded on the first write, so that reading works where there is no build of it. The package's own loader takes
 * 10 ms to find this file. The version is pinned, so its place is known.
 */
function loadAddon(path: string): Addon {
  try {
    return createRequire(import.meta.url)(
      `fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`,
    );
  } catch (error) {
    const cause = messageOf(error).split('\n', 1)[0];
    const message = `${path} was not changed: the file lock did not load (${cause}). Install fs-native-extensions 1.5.1, on macOS, Windows or Linux with glibc.`;
    throw new FileError('lock-unavailable', path, message, error);
  }
}

/** The lock is on a sidecar, because replacing the file gives it a new inode. */
function lockPathOf(path: string): string {
  return notePath(path, 'lock');
}

/** Whether any writer has ever locked this file. */
export function hasLock(path: string): boolean {
  return existsSync(lockPathOf(path));
}

function tryLock(path: string): Lock | null {
  const addon = loadAddon(path);
  let descriptor: number | undefined;
  try {
    const sidecar = sidecarIn(dirname(path));
    const lockPath = lockPathOf(path);
    const own = openSync(lockPath, constants.O_RDWR | constants.O_CREAT);
    descriptor = own;
    addon.tryLock(own, 0, 0, true);
    const { ino, uid } = fstatSync(own);
    if (uid === process.getuid?.()) fchmodSync(own, statSync(sidecar).mode & 0o666);
    descriptor = undefined;
    return { isHeld: () => statSync(lockPath, { throwIfNoEntry: false })?.ino === ino, release: () => closeSync(own) };
  } catch (error) {
    // Windows reports a held lock as EBUSY.
    if (['EAGAIN', 'EBUSY'].includes(systemCode(error))) return null;
    throw writeFailure(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A random wait, so that waiters do not move in step. */
export function pause(): Promise<void> {
  return new Promise((resume) => setTimeout(resume, 2 + Math.random() * 30));
}

/**
 * Runs `work` with all of these files locked. Locks are taken all or none, and held only across synchronous work,
 * so writers cannot deadlock. It polls, because a wait in the kernel cannot be given up.
 */
export async function withLocks<T>(paths: readonly string[], deadline: number, work: (locks: Lock[]) => T): Promise<T> {
  const sorted = [...new Set(paths)].sort();
  for (;;) {
    const locks: Lock[] = [];
    try {
      const busy = sorted.find((path) => {
        const lock = tryLock(path);
        if (lock) locks.push(lock);
        return lock === null;
      });
      if (busy === undefined) return work(locks);
      if (Date.now() >= deadline) {
        const message = `${busy} was not changed: another process kept it locked for the whole wait. Try again, or end that process.`;
        throw new FileError('lock-timeout', busy, message);
      }
    } finally {
      for (const lock of locks) lock.release();
    }
    await pause();
  }
}
