// The rules for shell commands: whose name `blackboard` may act under, and what git may do in a shared work tree.
import { listed } from '../records/diagnostic.ts';
import { sameName } from '../records/names.ts';
import { printable } from '../records/report.ts';
import type { Workspace } from '../workspace/index.ts';
import { foldPath } from '../workspace/paths.ts';
import { type GitRisk, gitRisk } from './git.ts';

import type { Decision } from './reply.ts';
import type { ShellCommand } from './shell.ts';
import { actingName } from './shell-files.ts';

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

function gitFault(command: ShellCommand, workspace: Workspace, { actor, locate }: Caller): Decision | null {
  const risk = gitRisk(command);
  if (risk === null || !workspace.layout?.guardsGit || locate(risk.folder) === null) return null;
  if (risk.kind === 'history') {
    const message = `\`${risk.label}\` is not for agents here, who share one local history. Add a commit of your own files, and leave the rest to a person.`;
    return refusal(workspace, 'git-history', message);
  }
  const paths = risk.paths?.flatMap((path) => locate(path) ?? []) ?? [''];
  const reached = paths.flatMap((path) => othersWork(workspace, risk, path, actor));
  if (reached.length === 0) return null;
  const advice = risk.kind === 'stage' ? '' : ', and undo your rows in a shared file with an edit';
  const message = `\`${risk.label}\` would reach other agents' work in ${listed(reached)}. Name only your own paths${advice}.`;
  return refusal(workspace, 'git-shared-work', message);
}

export function commandFaults(command: ShellCommand, workspace: Workspace, caller: Caller): Decision | null {
  if (workspace.isPerson(caller.actor)) return null;
  return nameFault(command, workspace, caller) ?? gitFault(command, workspace, caller);
}
