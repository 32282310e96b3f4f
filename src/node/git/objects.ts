// Reads and writes commits without a work tree or an index.
import { MAX_BYTES } from '../../markdown/limits.ts';
import { FileError } from '../errors.ts';
import { decode } from '../read.ts';
import { git, gitBytes, gitList, tryGit } from './run.ts';

export interface Entry {
  readonly mode: string;
  readonly id: string;
}

export const PLAIN_FILE = '100644';

export function isRegular({ mode }: Entry): boolean {
  return mode.startsWith('100');
}

/** Every file of a commit, by its path from the top. */
export function entriesOf(cwd: string, commit: string | null): Map<string, Entry> {
  const lines = commit === null ? [] : gitList(cwd, ['ls-tree', '-r', '-z', '--full-tree', commit]);
  return new Map(
    lines.map((line) => {
      const [mode = '', , id = ''] = line.split(/[ \t]/, 3);
      return [line.slice(line.indexOf('\t') + 1), { mode, id }];
    }),
  );
}

/** The contents of blobs, in one call. */
export function readBlobs(cwd: string, ids: readonly string[]): Buffer[] {
  if (ids.length === 0) return [];
  const output = gitBytes(cwd, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
  let offset = 0;
  return ids.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
    offset = start + size + 1;
    return output.subarray(start, start + size);
  });
}

/** @throws FileError as reading the same file from disk would. */
export function textIn(bytes: Buffer, path: string): string {
  if (bytes.length <= MAX_BYTES) return decode(bytes, path);
  throw new FileError('too-large', path, `${path} is larger than 8 MiB. Move its older part to another file.`);
}

export function readEntry(cwd: string, entry: Entry | undefined, path: string): string | null {
  if (entry === undefined) return null;
  if (!isRegular(entry)) throw notAFile(path);
  return textIn(gitBytes(cwd, ['cat-file', 'blob', entry.id]), path);
}

export function notAFile(path: string): FileError {
  return new FileError('not-a-file', path, `${path} is not a file. Name a Markdown file.`);
}

/** Who commits, as `Name <address> time zone`. A fresh sandbox often has no name set. */
function committerIn(cwd: string): string {
  const { status, stdout } = tryGit(cwd, ['var', 'GIT_COMMITTER_IDENT']);
  return status === 0 ? stdout.toString().trim() : `blackboard <> ${Math.floor(Date.now() / 1000)} +0000`;
}

export interface FileChange {
  readonly path: string;
  readonly mode: string;
  /** Null removes the file. */
  readonly text: string | null;
}

/** Makes a commit that no ref points to, and returns its id. */
export function writeCommit(
  cwd: string,
  parent: string | null,
  message: string,
  changes: readonly FileChange[],
): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const quoted = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const ref = 'refs/blackboard/unwritten';
  const commands = [
    `commit ${ref}`,
    'mark :1',
    `committer ${committerIn(cwd)}`,
    data(message),
    ...(parent === null ? [] : [`from ${parent}`]),
    ...changes.map(({ path, mode, text }) =>
      text === null ? `D ${quoted(path)}` : `M ${mode} inline ${quoted(path)}\n${data(text)}`,
    ),
    '',
    'get-mark :1',
    // A ref that is reset to nothing is not written.
    `reset ${ref}`,
    '',
  ];
  return git(cwd, ['fast-import', '--quiet'], { input: commands.join('\n') });
}
