import { readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MAX_BYTES } from '../markdown/limits.ts';
import { FileError, messageOf, systemCode } from './errors.ts';

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(systemCode(error));
}

/**
 * A file's text with its BOM, or null if there is no such file.
 * @throws FileError if it is not UTF-8, is over 8 MiB, or cannot be read.
 */
export function readText(path: string): string | null {
  try {
    const stats = statSync(path);
    // Reading a named pipe would wait for ever.
    if (!stats.isFile()) throw new FileError('not-a-file', path, `${path} is not a file. Name a Markdown file.`);
    if (stats.size > MAX_BYTES) {
      throw new FileError('too-large', path, `${path} is larger than 8 MiB. Move its older part to another file.`);
    }
    return decode(readFileSync(path), path);
  } catch (error) {
    if (isMissing(error)) return null;
    if (error instanceof FileError) throw error;
    const message = `${path} cannot be read: ${messageOf(error)}. Remove the cause, then try again.`;
    throw new FileError('read-failed', path, message, error);
  }
}

/** Strict, because a byte that was replaced on reading would be lost on writing. */
export function decode(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (error) {
    throw new FileError('not-utf8', path, `${path} is not UTF-8 text. Save it as UTF-8, then try again.`, error);
  }
}

/** Where a write to this path lands, through any symbolic links, even if the file or its folder does not exist yet. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    // Reading or writing reports any other fault, with its cause.
    if (!isMissing(error) || dirname(absolute) === absolute) return absolute;
  }
  const folder = realPath(dirname(absolute));
  try {
    return realPath(resolve(folder, readlinkSync(absolute)));
  } catch {
    return join(folder, basename(absolute));
  }
}
