// Agents, their locks, heartbeats and messages.
import * as z from 'zod/mini';
import { listed, quote } from '../../records/diagnostic.ts';
import { sameName } from '../../records/names.ts';
import { argument, filledText } from '../../records/validate.ts';
import { baseName } from '../../workspace/paths.ts';
import { FileStore } from '../../workspace/store.ts';
import type { AgentStatusFile, Heartbeat } from '../formats/agent-status.ts';
import type { LocksFile } from '../formats/locks.ts';
import type { MessageFile } from '../formats/message.ts';
import { isService, parentOf, SUPERVISOR } from '../ids.ts';
import { messagesOf } from '../messages.ts';
import { openState } from '../open.ts';
import { asRunPath, FILES } from '../places.ts';
import { isSentBack, REWORK } from '../rework.ts';
import { notExecuting } from '../rules/edit.ts';
import { progressOf } from '../stages.ts';
import type { RunChange } from './change.ts';

/** An id names files, so it holds nothing that a path could take for more. */
const agentId = z
  .string()
  .check(
    z.regex(
      /^(?!.*--)(?=.{1,80}$)[\p{L}\p{N}][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}][\p{L}\p{N}_-]*)*$/u,
      'must be letters, digits and hyphens, with a dot before a child',
    ),
  );
const texts = z.optional(z.array(filledText));

const spawnSchema = z.strictObject({
  /** `<parent>.<name>` for a child. */
  id: agentId,
  task: filledText,
  /** What it may write. All that the plan or its parent allows, unless set. */
  paths: texts,
  reads: texts,
  criteria: texts,
});

const messageSchema = z.strictObject({
  /** An agent, `supervisor`, or `all`. */
  to: agentId,
  subject: filledText,
  text: filledText,
  priority: z.optional(z.enum(['low', 'normal', 'high', 'critical'])),
  category: z.optional(filledText),
  needsResponse: z.optional(z.boolean()),
  /** A frozen artifact. It makes the message an unfreeze request. */
  target: z.optional(filledText),
});

export type NewAgent = z.input<typeof spawnSchema>;
export type NewMessage = z.input<typeof messageSchema>;

function requireAgent(change: RunChange, id: string): void {
  const { state } = change;
  const known = [SUPERVISOR, ...state.agents(), ...(state.locks?.locks.map(({ agent }) => agent) ?? [])];
  if (state.workspace.isPerson(id) || isService(id) || known.some((other) => sameName(other, id))) return;
  const message = `${quote(id)} is no agent of this run. Use one of: ${listed([...new Set(known)])}.`;
  change.refuse(FILES.plan, { code: 'unknown-agent', message });
}

export function acquire(change: RunChange, agent: string, paths: readonly string[]): void {
  change.apply<typeof LocksFile>(FILES.locks, (format, text) => format.acquire(text, agent, paths, change.context));
}

export function release(change: RunChange, agent: string, paths: readonly string[] | null): void {
  requireAgent(change, argument(filledText, agent, 'agent'));
  change.apply<typeof LocksFile>(FILES.locks, (format, text) => format.release(text, agent, paths, change.context));
}

function report(change: RunChange, id: string, beat: Heartbeat): void {
  const path = `status/${id}.md`;
  const format = change.format<typeof AgentStatusFile>(path);
  const fresh = (): string => format.create({ agentId: id, status: 'starting', startedAt: change.now });
  const isNew = !change.state.workspace.exists(change.state.path(path));
  change.apply(path, (_, text) => format.heartbeat(isNew ? fresh() : text, beat, change.context));
}

export function heartbeat(change: RunChange, { agent, ...beat }: Heartbeat & { agent?: string }): void {
  const id = argument(agentId, agent ?? change.context.actor, 'agent');
  if (change.state.stateOf(id) === 'not-started' && !isService(id) && !sameName(id, SUPERVISOR))
    change.refuse(`status/${id}.md`, {
      code: 'unknown-agent',
      message: `${id} has not been spawned. Have the supervisor spawn it first.`,
    });
  report(change, id, beat);
}

export function spawn(change: RunChange, agent: NewAgent): void {
  const { state, context } = change;
  const { id, task, paths = [...state.limitOf(id)], reads = [], criteria = [] } = argument(spawnSchema, agent, 'agent');
  const path = `messages/to-${id}.md`;
  const fault = isService(id) ? null : notExecuting(state);
  if (fault) change.refuse(path, fault);
  if (state.isAtWork(id))
    change.refuse(path, {
      code: 'already-spawned',
      message: `${id} is ${state.stateOf(id)}. Wait for it, or mark it crashed first.`,
    });
  const own = state.stagesOf(id).map(({ number }) => number);
  const stage =
    progressOf(state).findLast((one) => one.state !== 'pending' && own.includes(one.number))?.number ?? own[0];
  // An assignment that lists no paths gives all up to the limit, so one that gives none names them as read-only.
  const readable = paths.length + reads.length === 0 ? state.limitOf(id) : reads;
  const earlier = state.assignmentOf(id);
  // A parent does not write the archive, and its child's last assignment has done its work.
  if (earlier && !sameName(parentOf(id), context.actor)) change.write(archivePath(change, path), earlier.source);
  change.create<typeof MessageFile>(path, {
    title: `Assignment for ${id}`,
    ...({
      type: 'assignment',
      from: context.actor,
      to: id,
      runId: change.runId,
      createdAt: change.now,
      stage,
      text: task,
    } as const),
    scope: [
      ...paths.map((one) => ({ paths: [one], mode: 'write' as const })),
      ...readable.map((one) => ({ paths: [one], mode: 'read' as const })),
    ],
    criteria: criteria.map((text) => ({ text })),
  });
  // A parent cannot write locks, so its child works under the parent's own.
  const isByParent = sameName(parentOf(id), context.actor);
  const locked = paths.filter((one) => asRunPath(one) === null);
  if (!isByParent && locked.length > 0) acquire(change, id, locked);
  report(change, id, { status: 'starting', note: `Spawned by ${context.actor}.`, filesLocked: locked });
  if (isByParent) report(change, context.actor, { note: `Spawned ${id} for ${locked.join(', ') || 'no files'}.` });
  else if (!isService(id) && isSentBack(state)) change.record(REWORK, `Spawned ${id}.`, {});
}

function numbered(stem: string): (count: number) => string {
  return (count) => `${stem}${count === 1 ? '' : `--${count}`}.md`;
}

export function send(change: RunChange, message: NewMessage): void {
  const { to, subject, ...rest } = argument(messageSchema, message, 'message');
  const from = argument(agentId, change.context.actor, 'actor');
  const isBroadcast = to === 'all';
  for (const id of isBroadcast ? [from] : [from, to]) requireAgent(change, id);
  const path = change.freePath(
    numbered(isBroadcast ? 'messages/broadcast-from-supervisor' : `messages/from-${from}-to-${to}`),
  );
  let type: 'broadcast' | 'peer-message' | 'escalation' | 'unfreeze-request' = isBroadcast
    ? 'broadcast'
    : 'peer-message';
  if (sameName(to, SUPERVISOR)) type = rest.target ? 'unfreeze-request' : 'escalation';
  const content = {
    ...rest,
    type,
    from,
    to: isBroadcast ? null : to,
    runId: change.runId,
    createdAt: change.now,
    subject,
  };
  change.create<typeof MessageFile>(path, { title: subject, ...content });
  change.transaction.extra.path = change.state.path(path);
}

/** A message by its path or its file's name. */
function messagePath(change: RunChange, given: string): string {
  const path = `messages/${baseName(argument(filledText, given, 'message'))}`;
  if (change.state.read(path) !== null) return path;
  return change.refuse(path, {
    code: 'unknown-message',
    message: `There is no message ${quote(given)}. Give the name of a file in messages/.`,
  });
}

export function relay(change: RunChange, message: string, note: string | null): void {
  change.apply<typeof MessageFile>(messagePath(change, message), (format, text) =>
    format.relay(text, note, change.context),
  );
}

function archivePath(change: RunChange, path: string): string {
  const stage = change.state.task?.stage ?? change.state.task?.finishedStages?.at(-1);
  return change.freePath(
    numbered(`messages/archive/${stage ? `stage-${stage}` : 'run'}/${baseName(path).replace(/\.md$/i, '')}`),
  );
}

/** Unless told which, the messages between agents that are done. Assignments stay, since they hold the scopes. */
export function archive(change: RunChange, messages: readonly string[] | null): void {
  const { state } = change;
  const isSettled = (id: string | null): boolean =>
    sameName(id, SUPERVISOR) || (id !== null && state.stateOf(id) === 'done');
  const resolved = (): string[] =>
    messagesOf(state, undefined).flatMap(({ path, type, from, to }) =>
      type !== 'assignment' && isSettled(from) && isSettled(to) ? path : [],
    );
  const paths = argument(z.array(z.string()), messages ?? resolved(), 'list of messages').map((given) =>
    messagePath(change, given),
  );
  // No move bears on another, so all are judged on two shared views. A view per write would take quadratic time.
  const { transaction } = change;
  const copied = state.workspace.snapshot();
  for (const path of new Set(paths)) {
    const [copy, text] = [archivePath(change, path), transaction.read(state.path(path)) as string];
    change.write(copy, text);
    copied[state.path(copy)] = text;
    transaction.workspace = state.workspace;
  }
  const { workspace } = openState(new FileStore(copied), state.folder, state.workspace.config);
  for (const path of paths) {
    transaction.workspace = workspace;
    transaction.remove(state.path(path));
  }
}
