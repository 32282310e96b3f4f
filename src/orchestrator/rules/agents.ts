// Assignments, locks, status files and messages.
import { type Finding, listed, quote } from '../../records/diagnostic.ts';
import { foldName, sameName } from '../../records/names.ts';
import type { WorkspaceFile } from '../../workspace/layout.ts';
import type { AgentStatusDocument } from '../formats/agent-status.ts';
import type { LocksDocument } from '../formats/locks.ts';
import { isKeptCurrent, type MessageDocument } from '../formats/message.ts';
import { descendsFrom, isNamedAfter, isService, parentOf } from '../ids.ts';
import { asRunPath } from '../places.ts';
import { liesWithin, overlapInWords, overlappingPairs } from '../scopes/overlap.ts';
import { covers, isPattern, scopeFault } from '../scopes/pattern.ts';
import { isRecorded, progressOf } from '../stages.ts';
import { type RunState, stemOf, writePaths } from '../state.ts';
import { maySupervise, notExecuting, type RunEdit } from './edit.ts';
import { lostFault } from './records.ts';

/** Whether a path of the project reaches beyond a scope. An invalid one has been reported as that. */
export function exceeds(path: string, scope: readonly string[]): boolean {
  if (asRunPath(path) !== null || scopeFault(path) !== null) return false;
  const isOneFile = !isPattern(path) && !path.endsWith('/');
  return !(isOneFile && scope.some((glob) => covers(glob, path))) && !liesWithin(path, scope);
}

function assigneeOf(path: string): string {
  return stemOf(path).slice('to-'.length);
}

export function* checkAssignment({ path, doc }: WorkspaceFile<MessageDocument>, state: RunState): Generator<Finding> {
  const id = assigneeOf(path);
  const parent = parentOf(id);
  for (const item of state.plan ? doc.scope.filter(({ mode }) => mode === 'write') : []) {
    for (const own of item.paths.filter((one) => exceeds(one, state.limitOf(id)))) {
      const limit = parent === null ? `what the plan gives ${id}` : `the scope of its parent ${parent}`;
      const message = `${quote(own)} is not within ${limit} (${listed(state.limitOf(id)) || 'nothing'}). Narrow it, or ask a person to widen the plan.`;
      yield { code: 'outside-scope', message, at: item, record: own };
    }
  }
}

export function* checkLockScopes({ doc }: WorkspaceFile<LocksDocument>, state: RunState): Generator<Finding> {
  for (const lock of state.plan ? doc.locks : []) {
    if (lock.mode === 'read' || !exceeds(lock.path, state.limitOf(lock.agent))) continue;
    const message = `${quote(lock.path)} is outside the scope of ${lock.agent} (${listed(state.limitOf(lock.agent)) || 'nothing'}). Release it, or ask a person to widen the plan.`;
    yield { code: 'outside-scope', message, at: lock, record: lock.path };
  }
}

export function locksEditFault({ state, before, after }: RunEdit<LocksDocument>): Finding | null {
  const held = new Set(before?.locks.map(({ path }) => path));
  return state.awaitsPlan && after?.locks.some(({ path }) => !held.has(path)) ? notExecuting(state) : null;
}

function placeFault(state: RunState, id: string): Finding | null {
  const parent = parentOf(id);
  if (parent !== null) {
    const message = `${id} would be a child of ${parent}, which is not at work. Spawn the parent first.`;
    return state.isAtWork(parent) ? null : { code: 'unknown-agent', message };
  }
  const own = new Set(state.stagesOf(id).map(({ number }) => number));
  if (own.size === 0) {
    const message = `The plan has no agent ${quote(id)}. Add it to a stage, or use one of: ${listed([...state.cast().values()].flat())}.`;
    return state.limitOf(id).length > 0 ? null : { code: 'unknown-agent', message };
  }
  const stages = progressOf(state);
  const first = stages.findIndex(({ number }) => own.has(number));
  const open = stages
    .slice(0, first)
    .find(
      (stage) =>
        stage.state !== 'finished' &&
        (isRecorded(state) ? stage.agents.length > 0 : stage.agents.some((agent) => state.stateOf(agent) !== 'done')),
    );
  if (open === undefined || stages[first]?.state !== 'pending') return null;
  return {
    code: 'stage-order',
    message: `${id} belongs to stage ${stages[first]?.number}, and stage ${open.number} has not finished. Finish that first.`,
  };
}

function siblingFault(state: RunState, id: string, assignment: MessageDocument): Finding | null {
  const parent = parentOf(id);
  if (parent === null) return null;
  const siblings = state
    .agents()
    .filter((other) => sameName(parentOf(other), parent) && !sameName(other, id) && state.isAtWork(other));
  const theirs = siblings.flatMap((agent) => state.scopeOf(agent).map((path) => ({ agent, path })));
  const own = (assignment.scope.length > 0 ? writePaths(assignment) : state.limitOf(id)).map((path) => ({
    agent: id,
    path,
  }));
  for (const [a, b, found] of overlappingPairs([...theirs, ...own], (x, y) => (x.agent === id) !== (y.agent === id))) {
    return {
      code: 'scope-overlap',
      message: `${a.agent} and ${b.agent} would work at once, and ${overlapInWords(a.path, b.path, found)}. Give each its own files.`,
    };
  }
  return null;
}

function dutiesOf({ text, stage, criteria }: MessageDocument): string {
  return JSON.stringify([text, stage, criteria.map((one) => one.text)]);
}

export function assignmentFault(edit: RunEdit<MessageDocument>): Finding | null {
  const { state, path, before, after, context } = edit;
  const id = assigneeOf(path);
  const isParent = descendsFrom(parentOf(id) ?? '', context.actor ?? '.');
  const keepsTerms =
    before !== null &&
    after !== null &&
    String(writePaths(before)) === String(writePaths(after)) &&
    before.scope.length === after.scope.length &&
    before.createdAt === after.createdAt;
  // An agent may tick its own exit criteria.
  if (keepsTerms && sameName(id, context.actor) && dutiesOf(before) === dutiesOf(after)) return null;
  if (!maySupervise(context) && !isParent)
    return {
      code: 'not-supervisor',
      message: `Only the supervisor or a parent assigns work, and ${context.actor} is neither. Send it a message.`,
    };
  if (after === null) return lostFault(edit, 'archived');
  if (keepsTerms || isService(id)) return null;
  return notExecuting(state) ?? placeFault(state, id) ?? siblingFault(state, id, after);
}

export function messageFault(edit: RunEdit<MessageDocument>): Finding | null {
  const { path, before, after, context } = edit;
  const actor = context.actor ?? '';
  if (after === null && maySupervise(context)) return lostFault(edit, 'archived');
  if (maySupervise(context)) return null;
  const isOwn =
    foldName(stemOf(path)).startsWith(`from-${foldName(actor)}-to-`) &&
    (after?.from == null || sameName(after.from, actor));
  if (!isOwn)
    return {
      code: 'wrong-author',
      message: `${actor} may write only its own messages. Name the file from-${actor}-to-<addressee>.md, with "from: ${actor}".`,
    };
  if (after !== null && isKeptCurrent(after) && after.type !== before?.type)
    return {
      code: 'not-supervisor',
      message: `Only the supervisor sends a message of the type ${after.type}. Write "type: peer-message" or "type: escalation".`,
    };
  const relays = after === null || after.relayedAt !== (before?.relayedAt ?? null);
  return relays
    ? { code: 'not-supervisor', message: 'Only the supervisor relays and archives messages. Leave that to it.' }
    : null;
}

export function statusFault({ state, path, context }: RunEdit<AgentStatusDocument>): Finding | null {
  const actor = context.actor ?? '';
  if (maySupervise(context) || descendsFrom(stemOf(path), actor)) return null;
  const owner = state.ownerOf(path);
  if (sameName(owner, actor) || (isService(actor) && isNamedAfter(owner, actor))) return null;
  return { code: 'not-owner', message: `This is the status of ${owner}. Write your own to status/${actor}.md.` };
}
