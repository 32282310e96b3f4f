// The rules for shell commands: whose name `blackboard` may act under, and what git may do in a shared work tree.
import { listed } from '../records/diagnostic.ts';
import { sameName } from '../records/names.ts';
import { printable } from '../records/report.ts';
import type { Workspace } from '../workspace/index.ts';
import { foldPath } from '../workspace/paths.ts';
import { type GitRisk, gitRisk } from './git.ts';
import { type Decision, strongest } from './reply.ts';
import type { ShellCommand } from './shell.ts';
import { actingName, blackboardWords, removedPaths } from './shell-files.ts';

interface Caller {
  actor: string | null;
  isNameless: boolean;
  locate: (path: string) => string | null;
}

function refusal(workspace: Workspace, code: string, message: string): Decision | null {
  const [diagnostic] = workspace.diagnose([{ path: '.', code, message }]);
  if (diagnostic?.severity !== 'error') return null;
  return { action: code === 'human-only' ? 'ask' : 'deny', message: printable(`error ${code}: ${message}`) };
}

function nameFault(command: ShellCommand, workspace: Workspace, { actor, isNameless }: Caller): Decision | null {
  const acting = actingName(command);
  if (acting === null || sameName(acting.name, actor)) return null;
  if (workspace.isPerson(acting.name)) {
    const message = `${acting.name} is a person. Use your own name, with --on-behalf-of for what that person has told you.`;
    return refusal(workspace, 'human-only', message);
  }
  if (actor === null || (isNameless && acting.introduces)) return null;
  const message = `This session acts as ${actor}, not as ${acting.name}. Use your own name, or have a person begin a message with "You are the ${acting.name} agent".`;
  return refusal(workspace, 'wrong-actor', message);
}

/** These write the root file or the hosts' settings, or take text away for good. A nameless session may set up. */
function setUpFault(command: ShellCommand, workspace: Workspace, { actor }: Caller): Decision | null {
  const [name = ''] = blackboardWords(command);
  const isPersons = name === 'redact' || (actor !== null && ['init', 'add-agent'].includes(name));
  if (!isPersons || ['--dry-run', '--help', '-h'].some((flag) => command.args.includes(flag))) return null;
  return refusal(
    workspace,
    'human-only',
    `\`blackboard ${name}\` changes what only a person may. Ask one to run or approve it.`,
  );
}

function contains(folder: string, path: string): boolean {
  return folder === '' || `${foldPath(path)}/`.startsWith(`${foldPath(folder)}/`);
}

/** The folders and files in which a path reaches work that is not the actor's. */
function othersWork(workspace: Workspace, { kind }: GitRisk, path: string, actor: string | null): string[] {
  const folders = workspace.agents.flatMap(({ name, folder }) =>
    folder !== null && !sameName(name, actor) && contains(path, folder) ? `${folder}/` : [],
  );
  // A single folder may be that of an agent who has not said its name.
  if (folders.length > (actor === null ? 1 : 0)) return folders;
  const owner = workspace.ownerOf(path);
  if (actor !== null && owner !== null && !sameName(owner, actor)) return [path];
  if (kind === 'stage') return [];
  return workspace.paths.filter((file) => contains(path, file) && workspace.file(file)?.owner === null);
}

/** A board is git-ignored, so nothing could bring it back. */
function ignoredFault(workspace: Workspace, risk: GitRisk, paths: readonly string[]): Decision | null {
  const boards = risk.takesIgnored ? workspace.files('status').map(({ path }) => path) : [];
  const reached = boards.filter((board) => paths.some((path) => contains(path, board)));
  if (reached.length === 0) return null;
  const message = `\`${risk.label}\` would take ignored files, and with them ${listed(reached)}. Name the folders to clear, or use \`git clean -fdx -e STATUS.md -e .blackboard\`.`;
  return refusal(workspace, 'git-shared-work', message);
}

function repositoryFault(command: ShellCommand, workspace: Workspace, { locate }: Caller): Decision | null {
  if (!removedPaths(command).some((path) => locate(path) === '.git') || !workspace.layout?.guardsGit) return null;
  return refusal(
    workspace,
    'git-history',
    'This would remove the history that all agents share. Leave it to a person.',
  );
}

/** The path whose readers may see what `blackboard brief <name>` or `blackboard board` prints. */
export function pathShownBy(workspace: Workspace, [command, name]: readonly (string | undefined)[]): string | null {
  if (command === 'board') return workspace.pathOf('board');
  return (command === 'brief' && name !== undefined && workspace.agent(name)?.folder) || null;
}

function viewFault(command: ShellCommand, workspace: Workspace, { actor }: Caller): Decision | null {
  const path = pathShownBy(workspace, blackboardWords(command));
  const [fault] = path === null ? [] : workspace.checkRead(path, { actor }).diagnostics;
  return fault ? refusal(workspace, fault.code, fault.message) : null;
}

function gitFault(command: ShellCommand, workspace: Workspace, { actor, locate }: Caller): Decision | null {
  const risk = gitRisk(command);
  if (risk === null || locate(risk.folder) === null) return null;
  const paths = risk.paths?.flatMap((path) => locate(path) ?? []) ?? [''];
  if (!workspace.layout?.guardsGit) return ignoredFault(workspace, risk, paths);
  if (risk.kind === 'history') {
    const advice = risk.label === 'git reset' ? ' To unstage a file, use `git restore --staged`.' : '';
    const message = `\`${risk.label}\` is not for agents here, who share one local history. Add a commit of your own files, and leave the rest to a person.${advice}`;
    return refusal(workspace, 'git-history', message);
  }
  const isBranch = risk.label === 'git checkout' && !command.args.includes('--') && paths.length === 1;
  if (isBranch && !paths.some((path) => workspace.exists(path))) {
    const message = `\`git checkout\` of a branch would change every agent's files. Leave it to a person, or put \`--\` before a path.`;
    return refusal(workspace, 'git-history', message);
  }
  const reached = paths.flatMap((path) => othersWork(workspace, risk, path, actor));
  if (reached.length === 0) return null;
  const advice = risk.kind === 'stage' ? '' : ', and undo your rows in a shared file with an edit';
  const message = `\`${risk.label}\` would reach other agents' work in ${listed(reached)}. Name only your own paths${advice}.`;
  return refusal(workspace, 'git-shared-work', message);
}

export function commandFaults(command: ShellCommand, workspace: Workspace, caller: Caller): Decision | null {
  if (workspace.isPerson(caller.actor)) return null;
  return strongest(
    [nameFault, setUpFault, viewFault, gitFault, repositoryFault].map((rule) => rule(command, workspace, caller)),
  );
}
