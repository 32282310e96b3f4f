export type FileErrorCode =
  | 'missing-file'
  | 'not-a-file'
  | 'not-utf8'
  | 'too-large'
  | 'read-failed'
  | 'write-failed'
  | 'lock-unavailable'
  | 'lock-timeout'
  | 'file-busy';

/** A file could not be read or written. The message names it, the cause and what to do next. */
export class FileError extends Error {
  override readonly name = 'FileError';
  readonly code: FileErrorCode;
  readonly path: string;

  constructor(code: FileErrorCode, path: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
    this.path = path;
  }
}

/** The code of an error from the operating system, such as `ENOENT`. */
export function systemCode(error: unknown): string {
  return String((error as NodeJS.ErrnoException | null)?.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const NO_SPACE = 'the disk is full. Free some space, then try again.';
const NO_PERMISSION = 'the file or its folder is read-only for this user. Get write permission, then try again.';
const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: NO_SPACE,
  EDQUOT: NO_SPACE,
  EFBIG: 'it would pass the limit on file size. Raise the limit, then try again.',
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the file system is read-only. Work in a writable copy.',
};

export function writeFailure(path: string, cause: unknown): FileError {
  if (cause instanceof FileError) return cause;
  const reason = WRITE_FAULTS[systemCode(cause)] ?? `${messageOf(cause)}. Remove the cause, then try again.`;
  return new FileError('write-failed', path, `${path} was not changed: ${reason}`, cause);
}
