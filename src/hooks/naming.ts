// Which names a session may take, and how an edit gives one away.

import { readEvent as readLogEvent } from '../formats/status/events.ts';
import type { StatusDocument } from '../formats/status/schema.ts';
import { BlackboardError } from '../records/diagnostic.ts';
import { foldName, sameName, splitNames } from '../records/names.ts';
import type { Workspace } from '../workspace/index.ts';
import type { Write } from './judge.ts';
import { isIntroduction, openingName } from './opening.ts';

/** The workspace's own spelling of an agent's name, or null if it has no such agent. */
export function knownAgent(workspace: Workspace, name: string): string | null {
  const isCoordinator = sameName(name, workspace.coordinator);
  return workspace.isPerson(name)
    ? null
    : (workspace.agent(name)?.name ?? (isCoordinator ? workspace.coordinator : null));
}

/** The name as a session may take it, or null. No session becomes a person by saying so. */
export function admitted(workspace: Workspace, name: string | null): string | null {
  if (name === null || workspace.isPerson(name)) return null;
  if (workspace.layout === null) return name;
  try {
    return workspace.requireAgent(name).name;
  } catch (error) {
    if (error instanceof BlackboardError) return knownAgent(workspace, name);
    throw error;
  }
}

/** The agent that a prompt names. A name that the workspace does not know yet must be given plainly. */
export function namedBy(workspace: Workspace, prompt: string): string | null {
  const said = openingName(prompt);
  return isIntroduction(prompt) ? admitted(workspace, said) : said && knownAgent(workspace, said);
}

function claimants(before: StatusDocument, after: StatusDocument): string[] {
  const old = new Set(before.log.map(({ date, time, text }) => `${date} ${time} ${text}`));
  const events = after.log.filter(({ date, time, text }) => !old.has(`${date} ${time} ${text}`)).map(readLogEvent);
  const logged = events.flatMap(({ action, actor }) =>
    action === 'claim' || action === 'acknowledge' ? (actor ?? []) : [],
  );
  // The log comes first, because a coordinator claims for others.
  if (logged.length > 0) return logged;
  const pending = new Set(before.tasks.filter(({ status }) => status === 'pending').map(({ id }) => id));
  return after.tasks.flatMap(({ id, status, owner }) =>
    status === 'in_progress' && pending.has(id) && owner !== null ? splitNames(owner) : [],
  );
}

/** The one agent who claims a task or acknowledges the protocol in these writes, or null. */
export function introducedName(workspace: Workspace, writes: readonly Write[]): string | null {
  const names = writes.flatMap(({ path, before, after }) => {
    const format = workspace.formatOf(path);
    if (format?.kind !== 'status' || before === null || after === null) return [];
    return claimants(format.parse(before), format.parse(after));
  });
  return new Set(names.map(foldName)).size === 1 ? admitted(workspace, names[0] ?? null) : null;
}
