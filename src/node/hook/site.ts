// One event in one workspace, as far as it can be known without loading any format.
import { dirname, resolve } from 'node:path';
import type { HookEvent } from '../../hooks/event.ts';
import { gitRisk } from '../../hooks/git.ts';
import type { HookRule } from '../../hooks/judge.ts';
import { writtenPaths } from '../../hooks/shell-files.ts';
import { type FileTree, hasGovernedName, mayBeGoverned } from '../../workspace/governed.ts';
import type { WorkspaceOptions } from '../../workspace/index.ts';
import { realPath } from '../read.ts';
import { locateRoot, pathWithin, type Root } from '../root.ts';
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

export class Site {
  readonly event: HookEvent;
  readonly options: HookOptions;
  readonly root: string;
  readonly hasLayout: boolean;
  readonly tree: FileTree;
  /** The session or subagent that sent the event. */
  readonly session: Session;
  /** The root of the event's `cwd`, which is where a session learns its name. */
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

  /** A path of the event relative to the root, or null. Of a link and its target, the one with a governed name counts. */
  readonly locate = (path: string): string | null => {
    const inside = spellingsOf(this.event, path).flatMap((spelling) => pathWithin(this.root, spelling) ?? []);
    return inside.find(hasGovernedName) ?? inside[0] ?? null;
  };

  locateAll(paths: readonly string[]): string[] {
    return [...new Set(paths.flatMap((path) => this.locate(path) || []))];
  }

  mayGovern(path: string): boolean {
    if (hasGovernedName(path) || this.options.workspace !== undefined) return true;
    return this.hasLayout && mayBeGoverned(path, this.tree);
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
export function spellingsOf({ cwd }: HookEvent, path: string): string[] {
  if (path.startsWith('~')) return [];
  const written = resolve(realPath(cwd), pathWithin(cwd, resolve(cwd, path)) ?? resolve(cwd, path));
  return [...new Set([realPath(written), written])];
}

/** The workspaces that an event touches. There is nearly always one. */
export function sitesOf(event: HookEvent, options: HookOptions): Site[] {
  const cwd = realPath(event.cwd);
  const home = locateRoot(cwd);
  const files = [...event.edits.map(({ path }) => path), ...event.commands.flatMap(writtenPaths), ...event.reads];
  const folders = [
    ...files.flatMap((path) => spellingsOf(event, path).map(dirname)),
    ...event.commands.flatMap((command) => spellingsOf(event, gitRisk(command)?.folder ?? command.folder)),
  ];
  const roots = new Map([[home.folder, home]]);
  for (const folder of new Set(folders)) {
    const root = folder === cwd ? home : locateRoot(folder);
    // A lone board below the working folder belongs to the same sessions.
    const isHome = !root.hasLayout && pathWithin(home.folder, folder) !== null;
    if (!isHome) roots.set(realPath(root.folder), { ...root, folder: realPath(root.folder) });
  }
  return [...roots.values()].map((root) => new Site(event, options, root, home.folder));
}
