// Rules across files that more than one layout uses.

import { isEveryone } from '../../formats/agents.ts';
import type { StatusDocument } from '../../formats/status/schema.ts';
import { type Finding, type Located, listed, quote } from '../../records/diagnostic.ts';
import { foldName, sameName, splitNames } from '../../records/names.ts';
import type { DocumentIn } from '../formats.ts';
import { CONFIG_PATH } from '../governed.ts';
import type { FileCheck, FileKind, WorkspaceLint } from '../layout.ts';
import { foldPath, normalizePath, parentOf } from '../paths.ts';
import { opening } from '../scaffold/text.ts';
import type { Workspace } from '../workspace.ts';

/** Finds the names in a document that are neither an agent's nor a person's. */
export function knownNames<Doc>(namesIn: (doc: Doc) => Iterable<[Located, string, string | null]>): FileCheck<Doc> {
  return function* ({ doc }, workspace) {
    const verdicts = new Map<string, boolean>();
    const isKnown = (name: string): boolean =>
      isEveryone(name) || workspace.isPerson(name) || workspace.agent(name.split(' (', 1)[0] ?? name) !== null;
    for (const [at, field, cell] of namesIn(doc)) {
      if (cell === null) continue;
      if (!verdicts.has(cell)) verdicts.set(cell, isKnown(cell) || splitNames(cell).every(isKnown));
      if (verdicts.get(cell)) continue;
      const message = `${quote(cell)} is no agent or person of this workspace. Use one of: ${knownIn(workspace)}.`;
      yield { code: 'unknown-agent', message, at, field, record: foldName(cell) };
    }
  };
}

function knownIn({ agents, people }: Workspace): string {
  return listed([...agents.slice(0, 12).map(({ name }) => name), ...people], 14);
}

const ownerNames = knownNames<StatusDocument>(({ tasks }) => tasks.map((task) => [task, 'owner', task.owner]));

/** Any name may own a task, unless blackboard.json lists the agents. */
export const knownOwners: FileCheck<StatusDocument> = (file, workspace) =>
  workspace.config.agents === undefined ? [] : ownerNames(file, workspace);

/** A board in any folder. Every layout governs these. */
export const boards: FileKind = {
  path: '**/STATUS.md',
  format: 'status',
  onlyIfRecognized: true,
  checks: [knownOwners],
};

const LONGEST_ROOT = 80;
/** The agents that fit in a root file of that length. Each one more may have a line. */
const USUAL_AGENTS = 20;

export const rootFile: FileKind = {
  path: 'CLAUDE.md',
  format: 'notes',
  options: ({ agents }) => ({ maxLines: LONGEST_ROOT + Math.max(agents.length - USUAL_AGENTS, 0) }),
  write: [],
};

/** A card names its own agent, and the path at which it stands. */
export const rightCard: FileCheck<DocumentIn<'role-card'>> = function* ({ path, owner, doc }): Generator<Finding> {
  const sentence = opening(owner ?? '', path);
  const fault = (field: string, found: string): Finding => {
    return {
      code: 'wrong-card-path',
      field,
      message: `This is the card of ${owner}, but ${found}. Start it with "${sentence}".`,
    };
  };
  if (doc.name !== null && !sameName(doc.name, owner)) yield fault('name', `it names ${quote(doc.name)}`);
  if (doc.startPath === null) return;
  // An absolute path is right if it ends in the card's, since the root is not known here.
  const start = foldPath(normalizePath(doc.startPath.replace(/^(?:[a-z]:|~)?[\\/]+/i, '')) ?? '');
  const isAbsolute = normalizePath(doc.startPath) === null || doc.startPath.startsWith('~');
  const isRight = [path, parentOf(path)]
    .map(foldPath)
    .some((own) => start === own || (isAbsolute && start.endsWith(`/${own}`)));
  if (!isRight) yield fault('startPath', `it starts from ${quote(doc.startPath)}`);
};

/** For a layout with files that only the coordinator writes. */
export const hasCoordinator: WorkspaceLint = function* (workspace) {
  if (workspace.coordinator !== null || workspace.agents.length === 0) return;
  const message = `No agent is the coordinator, so only a person can hand out work. Name one as "coordinator" in ${CONFIG_PATH}.`;
  yield { path: workspace.pathOf('root') ?? '.', code: 'missing-coordinator', severity: 'warning', message };
};

/** Every agent has a card, and the coordinator is an agent. */
export const ownedAreas: WorkspaceLint = function* (workspace) {
  for (const { name, folder } of workspace.agents) {
    const path = workspace.pathOf('card', name);
    if (path === null || workspace.exists(path)) continue;
    const message = `The area ${folder}/ of ${name} has no card. Create ${path}, starting with "${workspace.firstSentence(name)}".`;
    yield { path, code: 'unowned-area', message, record: name };
  }
  const { coordinator, config } = workspace;
  if (coordinator === null || workspace.agent(coordinator) || workspace.isPerson(coordinator)) return;
  const path = config.coordinator ? CONFIG_PATH : (workspace.pathOf('root') ?? '.');
  const message = `The coordinator ${quote(coordinator)} is no agent of this workspace. Name one of: ${knownIn(workspace)}.`;
  yield { path, code: 'unknown-agent', message, record: coordinator };
};
