// One event in one workspace, as far as it can be known without loading any format.

import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { HookEvent } from '../../hooks/event.ts';
import { gitRisk } from '../../hooks/git.ts';
import type { HookRule } from '../../hooks/judge.ts';
import { writtenPaths } from '../../hooks/shell-files.ts';
import { type FileTree, hasGovernedName, mayBeGoverned } from '../../workspace/governed.ts';
import type { WorkspaceOptions } from '../../workspace/index.ts';
import { baseName, foldPath, joinPath } from '../../workspace/paths.ts';
import { realPath } from '../read.ts';
import { pathWithin, projectRoot, type Root } from '../root.ts';
import { diskTree } from '../tree.ts';
import { Session } from './session.ts';

export interface HookOptions {
  /** Rules of your own, for every file that an edit tool writes. */
  rules?: readonly HookRule[];
  /** The second argument of `openWorkspace`, such as a layout of your own. */
  workspace?: WorkspaceOptions;
  /** `BLACKBOARD_AGENT` unless set. */
  actor?: string;
}

/** One less than a workspace searches, because this runs before every shell command. */
const DEPTH = 2;

function isBoardName(path: string): boolean {
  return baseName(foldPath(path)) === 'status.md';
}

export class Site {
  readonly event: HookEvent;
  readonly options: HookOptions;
  readonly root: string;
  readonly hasLayout: boolean;
  readonly tree: FileTree;
  /** The session or subagent that sent the event. */
  readonly session: Session;
  /** The root in which the session learnt its name, or else that of the event's `cwd`. */
  private readonly home: string;

  constructor(event: HookEvent, options: HookOptions, { folder, hasLayout }: Root, home: string) {
    this.event = event;
    this.options = options;
    this.root = folder;
    this.hasLayout = hasLayout || options.workspace !== undefined;
    this.home = home;
    this.tree = diskTree(folder);
    this.session = new Session(folder, event.session, event.subagent);
  }

  /** A path of the event relative to the root, or null. Of a link and its target, the one that is governed counts. */
  readonly locate = (path: string): string | null => {
    const inside = spellingsOf(this.event, path).flatMap((spelling) => pathWithin(this.root, spelling) ?? []);
    return (inside.length > 1 ? inside.find((one) => this.mayGovern(one)) : undefined) ?? inside[0] ?? null;
  };

  locateAll(paths: readonly string[]): string[] {
    return [...new Set(paths.flatMap((path) => this.locate(path) || []))];
  }

  mayGovern(path: string): boolean {
    if (this.options.workspace !== undefined) return true;
    if (this.hasLayout) return mayBeGoverned(path, this.tree);
    // Where there is no board either, not even the hosts' settings are ours to guard.
    return isBoardName(path) || (hasGovernedName(path) && this.namedFiles().length > 0);
  }

  /** The files whose names a layout could give a format. */
  namedFiles(folder = '', depth = 0): string[] {
    return [...this.tree.list(folder)].flatMap((name) => {
      const path = joinPath(folder, name.replace(/\/$/, ''));
      if (!name.endsWith('/')) return (this.hasLayout ? hasGovernedName(path) : isBoardName(name)) ? path : [];
      return depth < DEPTH && name !== 'node_modules/' && name !== '.git/' ? this.namedFiles(path, depth + 1) : [];
    });
  }

  /** The name that a subagent, or with null the main session, was bound to. */
  boundName(subagent: string | null): string | null {
    const nameIn = (root: string): string | null => new Session(root, this.event.session, subagent).get('name');
    return nameIn(this.root) ?? nameIn(this.home);
  }

  /** The session that writes back for this one: a subagent with no name of its own works for its parent. */
  accountable(): Session {
    const { session, subagent } = this.event;
    return subagent === null || this.session.has('name') ? this.session : new Session(this.root, session, null);
  }
}

/** Where a path leads, then how it was written. */
export function spellingsOf({ cwd }: HookEvent, given: string): string[] {
  const path = given.replace(/^~(?=\/|$)/, homedir);
  const written = resolve(realPath(cwd), pathWithin(cwd, resolve(cwd, path)) ?? resolve(cwd, path));
  return [...new Set([realPath(written), written])];
}

/** A session that has moved into a worktree or a nested repository was named in a folder above. */
function namedIn(folder: string, event: HookEvent): string | undefined {
  if (new Session(folder, event.session, null).has('name')) return folder;
  return dirname(folder) === folder ? undefined : namedIn(dirname(folder), event);
}

/** The workspaces that an event touches. There is nearly always one. */
export function sitesOf(event: HookEvent, options: HookOptions): Site[] {
  const cwd = realPath(event.cwd);
  const nearest = projectRoot(cwd);
  const named = namedIn(nearest.folder, event);
  const home = nearest.hasLayout || named === undefined ? nearest : projectRoot(named);
  const files = [...event.edits.map(({ path }) => path), ...event.commands.flatMap(writtenPaths), ...event.reads];
  const folders = [
    ...files.flatMap((path) => spellingsOf(event, path).map(dirname)),
    ...event.commands.flatMap((command) => spellingsOf(event, gitRisk(command)?.folder ?? command.folder)),
  ];
  const roots = new Map([[home.folder, home]]);
  for (const folder of new Set(folders)) {
    const root = folder === cwd ? home : projectRoot(folder);
    // A lone board below the working folder belongs to the same sessions.
    const isHome = !root.hasLayout && pathWithin(home.folder, folder) !== null;
    if (!isHome) roots.set(realPath(root.folder), { ...root, folder: realPath(root.folder) });
  }
  return [...roots.values()].map((root) => new Site(event, options, root, named ?? home.folder));
}
