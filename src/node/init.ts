// Sets a folder up as a workspace. It only ever adds.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../hooks/event.ts';
import { admitted } from '../hooks/naming.ts';
import { HOSTS, installHooks } from '../hooks/settings.ts';
import { applyEdits, insertLines } from '../markdown/edits.ts';
import { splitLines } from '../markdown/lines.ts';
import { refuse } from '../records/diagnostic.ts';
import { sameName } from '../records/names.ts';
import { CONFIG_PATH } from '../workspace/governed.ts';
import {
  type LayoutName,
  layouts,
  openWorkspace,
  type ScaffoldAnswers,
  scaffold,
  type Workspace,
} from '../workspace/index.ts';
import { readText } from './read.ts';

export interface InitOptions extends Omit<ScaffoldAnswers, 'layout'> {
  /** The layout that is there already, or else `status`, unless set. */
  layout?: LayoutName;
  hosts: readonly Host[];
  /** The shell line that runs the hook for a host. */
  command(host: Host): string;
  /** Whether that line replaces an installed hook's. */
  replaces?: boolean;
}

export interface InitPlan {
  ok: true;
  /** The new and extended files. */
  files: Record<string, string>;
  /** The files of the scaffold that exist already, and stay as they are. */
  kept: string[];
  /** The text that the root file would have had, if one was there already. */
  unwritten: { path: string; text: string } | null;
  /** What to tell each agent first. */
  sentences: string[];
}

const LOCAL_COMMAND = 'node_modules/blackboard-md/dist/blackboard.cjs';

/** How each host's shell finds the project. Gemini CLI quotes its variable itself. */
const PROJECT_FOLDERS: Record<Host, string> = {
  claude: '"$CLAUDE_PROJECT_DIR"',
  codex: '"$(git rev-parse --show-toplevel)"',
  gemini: '$GEMINI_PROJECT_DIR',
};

/** The project's own copy of the command, by a path that holds in every clone, or else this one. Never `npx`, which is slow. */
export function hookCommand(root: string, host: Host, running: string): string {
  const isLocal = existsSync(join(root, LOCAL_COMMAND)) && (host !== 'codex' || existsSync(join(root, '.git')));
  const script = isLocal ? `${PROJECT_FOLDERS[host]}/${LOCAL_COMMAND}` : `'${running.replaceAll("'", "'\\''")}'`;
  return `node ${script} hook --host ${host}`;
}

/** A line-based file, such as .gitignore, with this line in it. */
export function withLine(text: string, line: string): string {
  const lines = splitLines(text);
  if (text.split('\n').some((other) => other.trim().replace(/^(?:\*\*)?\//, '') === line)) return text;
  const last = lines.starts.length - 1;
  const isEnded = text === '' || text.endsWith('\n');
  return applyEdits(text, [insertLines(lines, isEnded ? last : last + 1, [line])]);
}

type Answers = Omit<InitOptions, 'hosts' | 'command' | 'replaces'>;

function nothingWritten(code: string, found: string, step: string): never {
  return refuse({ code, message: `${found}, so nothing was written. ${step}.` });
}

/** `init` rewrites no file, so it cannot add a name to a workspace that is there. */
function refuseNewNames(workspace: Workspace, { agents = [], coordinator, person }: Answers): void {
  const names = agents.map((agent) => (typeof agent === 'string' ? agent : agent.name));
  const stranger = names.find((name) => admitted(workspace, name) === null);
  if (stranger !== undefined) {
    nothingWritten(
      'unknown-agent',
      `The workspace here has no agent ${stranger}`,
      'Add one with "blackboard add-agent"',
    );
  }
  if ((person && !workspace.isPerson(person)) || (coordinator && !sameName(coordinator, workspace.coordinator))) {
    nothingWritten(
      'invalid-argument',
      'The workspace here has another person or coordinator',
      `Change them in ${CONFIG_PATH}`,
    );
  }
}

function scaffoldFor(workspace: Workspace, { layout: wanted, ...answers }: Answers): Record<string, string> {
  const found = workspace.layout;
  const layout = wanted ?? 'status';
  if (found === null && layout === 'status' && workspace.exists('STATUS.md')) {
    nothingWritten('no-tasks', 'STATUS.md is there and has no task table', 'Add one, or run this in another folder');
  }
  if (found === null || (found.isFallback && found.name !== layout)) return scaffold({ ...answers, layout });
  if (wanted !== undefined && wanted !== found.name) {
    nothingWritten(
      'ambiguous-layout',
      `This folder has the ${found.name} layout already`,
      'Leave out --layout, or use another folder',
    );
  }
  refuseNewNames(workspace, answers);
  return {};
}

/** The names that the root file would have held, as settings. */
function namesAsConfig({ agents, coordinator, people }: Workspace): string {
  return `${JSON.stringify({ agents: agents.map(({ name }) => name), coordinator, people }, null, 2)}\n`;
}

/** What `init` would write in a folder. */
export function planInit(
  root: string,
  workspace: Workspace,
  { hosts, command, replaces, ...answers }: InitOptions,
): InitPlan {
  const fresh = scaffoldFor(workspace, answers);
  const kept = Object.keys(fresh).filter((path) => workspace.exists(path));
  const files = Object.fromEntries(Object.entries(fresh).filter(([path]) => !kept.includes(path)));
  const result = Object.keys(fresh).length > 0 ? openWorkspace({ ...workspace.snapshot(), ...fresh }) : workspace;
  const rootPath = result.pathOf(result.layout?.agents?.root ?? '');
  const unwritten =
    rootPath !== null && kept.includes(rootPath) ? { path: rootPath, text: fresh[rootPath] ?? '' } : null;
  if (unwritten && !workspace.exists(CONFIG_PATH)) files[CONFIG_PATH] ??= namesAsConfig(result);
  const extend = (path: string, change: (text: string) => string): void => {
    const before = readText(join(root, path)) ?? '';
    const after = change(before);
    if (after !== before) files[path] = after;
  };

  // A board that was there already may well be committed.
  if (result.layout?.name === layouts.status.name && 'STATUS.md' in files)
    extend('.gitignore', (text) => withLine(text, 'STATUS.md'));
  const hasPrivateFiles = Object.values(result.layout?.files ?? {}).some((kind) => kind.read !== undefined);
  const reads = hasPrivateFiles || result.config.store !== undefined;
  for (const host of hosts)
    extend(HOSTS[host].path, (text) => installHooks(text, { host, command: command(host), reads, replaces }));
  return { ok: true, files, kept, unwritten, sentences: result.agents.map(({ name }) => result.firstSentence(name)) };
}
