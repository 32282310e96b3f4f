// What a hook asks before it loads anything else. These answers may say yes in vain, and never say no in error.
import { baseName, foldPath, joinPath, normalizePath, selfAndParents } from './paths.ts';

export const CONFIG_PATH = 'blackboard.json';

/** The files that turn the rules on and off, in any folder. Only a person may change them. */
export const SETTINGS_PATHS: readonly string[] = [
  CONFIG_PATH,
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.codex/hooks.json',
  '.codex/config.toml',
  '.gemini/settings.json',
  '.cursor/hooks.json',
];

/** A folder that may be a workspace, read no further than asked. */
export interface FileTree {
  /** The text at a relative path, or null if there is no such file. It may throw, as for a file that is not UTF-8. */
  read(path: string): string | null;
  /** The names in a folder, where `''` is the root. A subfolder's name ends in `/`. A missing folder has none. */
  list(folder: string): Iterable<string>;
}

type Listing = Pick<FileTree, 'list'>;

const KNOWN_NAME =
  /^(?:status|claude|board|state|insights|requests|decisions|progress|technical|handover|migration-map|validation|role|todo|memory|log)\.md$|^history\.log$/;
const TEAM_FILES = ['migration-map.md', 'validation.md'];
const OPS_FILES = ['state.md', 'insights.md', 'requests.md'];

/** Whether a path, absolute or relative, ends in a name that a shipped layout gives a format or keeps for a person. */
export function hasGovernedName(path: string): boolean {
  const folded = foldPath(`/${path.replaceAll('\\', '/')}`);
  return KNOWN_NAME.test(baseName(folded)) || SETTINGS_PATHS.some((own) => folded.endsWith(`/${own}`));
}

function spelled(tree: Listing, folder: string, wanted: readonly string[]): string | undefined {
  return [...tree.list(folder)].find((name) => wanted.includes(foldPath(name)));
}

function holds(tree: Listing, folder: string, wanted: readonly string[]): boolean {
  return spelled(tree, folder, wanted) !== undefined;
}

function holdsAgentFolders(tree: Listing, folder: string): boolean {
  const subfolders = [...tree.list(folder)].filter((name) => name.endsWith('/') && name !== 'node_modules/');
  return subfolders.some((name) => holds(tree, joinPath(folder, name.slice(0, -1)), ['role.md']));
}

/** Whether this folder could be the root of a workspace with agents. A lone STATUS.md needs no root. */
export function mayBeRoot(tree: Listing): boolean {
  if (holds(tree, '', [CONFIG_PATH, ...TEAM_FILES])) return true;
  const [ops, agents] = [spelled(tree, '', ['ops/']), spelled(tree, '', ['agents/'])];
  if (ops !== undefined && holds(tree, ops.slice(0, -1), OPS_FILES)) return true;
  return holdsAgentFolders(tree, '') || (agents !== undefined && holdsAgentFolders(tree, agents.slice(0, -1)));
}

/** Whether `checkEdit` or `checkRead` could object to a path, given relative to the root. No Markdown is parsed. */
export function mayBeGoverned(path: string, tree: FileTree): boolean {
  const normal = normalizePath(path);
  if (normal === null || hasGovernedName(normal) || holds(tree, '', TEAM_FILES)) return true;
  const config = spelled(tree, '', [CONFIG_PATH]);
  if (config && /"(?:owns|paths|folder|files|team)"|\\u/.test(tree.read(config) ?? '')) return true;
  const folded = foldPath(normal);
  if (/^(?:\.claude|ops|agents|areas)(?:\/|$)/.test(folded)) return true;
  if (selfAndParents(normal).some((folder) => holds(tree, folder, ['claude.md', 'role.md']))) return true;
  // An area that has lost its card, or is spelled in another case, is still named in one of these.
  const [top = ''] = folded.split('/');
  const root = spelled(tree, '', ['claude.md']);
  const actual = spelled(tree, '', [`${top}/`]);
  if (actual !== undefined && holds(tree, actual.slice(0, -1), ['claude.md', 'role.md'])) return true;
  return [root, config].some((file) => file !== undefined && namesArea(tree.read(file) ?? '', top));
}

/** Whether a table row, list item or JSON string mentions this folder or its agent. */
function namesArea(text: string, folder: string): boolean {
  const [word = folder] = folder.split('-');
  return text
    .normalize('NFC')
    .toLowerCase()
    .split('\n')
    .some((line) => line.includes(word) && /[|"]|^\s*[-*+] /.test(line));
}
