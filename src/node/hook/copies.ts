// Copies of the workspace's files from just before a tool call, to compare with afterwards.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Prediction } from '../../hooks/predict.ts';
import { mentionedPaths, writtenPaths } from '../../hooks/shell-files.ts';
import { CONFIG_PATH } from '../../workspace/governed.ts';
import { FileError } from '../errors.ts';
import { lastWriteStamp } from '../last-write.ts';
import { realPath } from '../read.ts';
import { heedRedactions } from '../redaction.ts';
import type { Texts } from '../update.ts';
import { keyOf } from './session.ts';
import type { Site } from './site.ts';

/** The files that a shell command could break. The formats are loaded only if names alone cannot tell. */
export async function watchedPaths(site: Site): Promise<string[]> {
  const nearby = site
    .locateAll([join(site.event.cwd, 'STATUS.md')])
    .filter((path) => existsSync(join(site.root, path)));
  const named = [...new Set([...site.namedFiles(), ...nearby])];
  const config = named.includes(CONFIG_PATH) ? readable(site, CONFIG_PATH) : null;
  if (site.options.workspace === undefined && !/"(?:paths|files|folder)"/.test(config ?? '')) return named;
  const { workspaceOf } = await import('./judging.ts');
  return [...new Set([...named, ...workspaceOf(site).paths])];
}

/** A file's text, null for no file, or undefined if it is no text. */
export function readable({ tree }: Site, path: string): Prediction {
  try {
    return tree.read(path);
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

export function copiesOf(site: Site, paths: readonly string[]): Texts {
  const texts = paths.map((path) => [path, readable(site, path)] as const);
  return Object.fromEntries(texts.filter((entry): entry is [string, string | null] => entry[1] !== undefined));
}

/** The paths that a call plainly writes. */
export function writtenBy(site: Site): string[] {
  const { edits, commands } = site.event;
  return site.locateAll([...edits.map(({ path }) => path), ...commands.flatMap(writtenPaths)]);
}

export function callFact({ event }: Site): `call-${string}` {
  return `call-${keyOf(event.call)}`;
}

export function diskPath({ root }: Site, path: string): string {
  return realPath(join(root, path));
}

/** Remembers the files that a call may change, as they are now. */
export async function openCall(site: Site, isAsked: boolean): Promise<void> {
  const { edits, commands } = site.event;
  const written = writtenBy(site);
  const named = [...written, ...site.locateAll(commands.flatMap(mentionedPaths))];
  const watched = commands.length > 0 ? await watchedPaths(site) : [];
  const paths = [...new Set([...watched, ...named.filter((path) => site.mayGovern(path))])];
  if (paths.length === 0) return;
  // The stamps come first, so that a write between the two reads counts as a later one.
  const stamps = Object.fromEntries(paths.map((path) => [path, lastWriteStamp(diskPath(site, path))]));
  const copies = copiesOf(site, paths);
  for (const [path, text] of Object.entries(copies)) heedRedactions(diskPath(site, path), text);
  const isTarget = (path: string): boolean => written.some((target) => `${path}/`.startsWith(`${target}/`));
  const expected = Object.entries(copies).map(([path, copy]) => [path, editOf(site, path)?.(copy)]);
  const targets = paths.filter(isTarget);
  site.session.set(callFact(site), {
    copies,
    stamps,
    targets,
    expected: edits.length > 0 ? Object.fromEntries(expected) : {},
    isAsked,
  });
}

/** All that the call's edits do to one file, or undefined if they do not touch it. */
export function editOf(site: Site, path: string): ((before: string | null) => Prediction) | undefined {
  const edits = site.event.edits.filter((edit) => site.locate(edit.path) === path);
  if (edits.length === 0) return undefined;
  return (before) =>
    edits.reduce<Prediction>((text, edit) => (text === undefined || edit.from ? undefined : edit.apply(text)), before);
}
