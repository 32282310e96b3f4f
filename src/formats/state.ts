import * as z from 'zod/mini';
import { instantOf } from '../records/clock.ts';
import { type Codec, leadingNameCodec, optionalTextCodec } from '../records/codec.ts';
import type { Context } from '../records/context.ts';
import { defineFormat } from '../records/define-format.ts';
import type { Located } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import { foldName, isBlank, sameName } from '../records/names.ts';
import type { Check, Rule } from '../records/rules.ts';
import { agentName, argument, filledText } from '../records/validate.ts';
import { list } from '../records/vocabulary.ts';
import { isSignedBy, mayActFor, namesAgent, signed } from './agents.ts';
import { LABELS } from './labels.ts';
import { crossedEdits } from './merging.ts';
import { copiesIn, keptRecords, withoutRepairs } from './record-rules.ts';

const stateSchema = z.object({
  agent: z.string(),
  now: z.nullable(z.string()),
  blockedBy: z.nullable(z.string()),
  updated: z.nullable(z.iso.date()),
  /** The time of day beside `updated`, as written. */
  time: z.nullable(z.string()),
  /** The rest of what stands under an agent's heading. */
  details: z.nullable(z.string()),
  fields: z.optional(z.record(z.string(), z.string())),
});

const optionsSchema = z.object({
  /** The agents that must each have a line. */
  agents: z._default(z.array(agentName), []),
  /** How long a line may go without an update. */
  staleAfterDays: z._default(z.number().check(z.positive()), 7),
});

type Options = z.output<typeof optionsSchema>;
export interface AgentState extends z.output<typeof stateSchema>, Located {}
export type StateDocument = DocumentOf<'state', { agents: typeof stateSchema }, unknown>;

export interface NewState {
  now: string;
  /** Left out, it says that nothing blocks the agent any more. */
  blockedBy?: string | null;
}

export interface StateContext extends Context {
  /** Whose line is written, where the coordinator or a person acts. The actor's own unless set. */
  for?: string;
}

const newStateSchema = z.object({ now: filledText, blockedBy: z.nullish(z.string()) });
const DAY = 24 * 60 * 60 * 1000;

const COLUMNS = {
  agent: list(
    'Agent, Agent name, Agent ID, Agent / area, Session, Worker, Member, Who, Role, Lane, 代号, 智能体, 角色, エージェント, 에이전트, Агент, Сессия, Роль, Agente',
  ),
  now: [
    ...list(
      'Now, Working on, Current task, Current work, Current focus, Current unit, Currently, Currently/Next, Current, Doing, Focus, Fokus, Task, Activity',
    ),
    ...list('当前任务, 現在のタスク, 현재 작업, Текущая задача, Сейчас, Tarea actual, Tarefa atual, Aktuelle Aufgabe'),
    ...LABELS.status,
  ],
  blockedBy: list(
    'Blocked by, Blocked on, Blockers, Blocker, Blocked, Waiting on, Waiting for, 阻塞, ブロッカー, Блокеры, Bloqueado por',
  ),
  updated: list(
    'Updated, Last updated, Last update, Updated at, Last active, Last activity, Last seen, Last run, Heartbeat, Last heartbeat, As of, Date, 更新时间, 更新日, 最終更新, Обновлено, Actualizado, Atualizado, Aktualisiert',
  ),
};

function blocksNothing(text: string): boolean {
  return isBlank(text) || /^[*_(]*(?:no(?:ne|thing|body| one| blockers?)?|not blocked)[.*_)]*$/i.test(text);
}

const blockerCodec: Codec<string> = { ...optionalTextCodec, read: (text) => (blocksNothing(text) ? null : text) };

const ownLine: Rule<StateDocument, Options> = function* ({ changes: all, before, after, context, settings }) {
  const isNoOlder = (kept: AgentState, { updated }: AgentState): boolean => (kept.updated ?? '') >= (updated ?? '');
  const changes = withoutRepairs(
    all,
    before,
    copiesIn(after.agents, ({ agent }) => foldName(agent), isNoOlder),
  );
  const lineOf = (change: (typeof changes)[number]): AgentState =>
    change.type === 'add' ? change.after : change.before;
  const isOwn = (change: (typeof changes)[number]): boolean => mayActFor(lineOf(change).agent, context);
  yield* keptRecords(changes.filter(isOwn), context, 'say in your line that you have stopped');
  const reported = new Set<AgentState>();
  for (const change of changes) {
    const line = lineOf(change);
    const renames = change.type === 'set' && !mayActFor(change.after.agent, context);
    if (change.type === 'move' || (isOwn(change) && !renames) || reported.has(line)) continue;
    // An empty line for an agent that lacks one says nothing in its name.
    if (change.type === 'add' && line.now === null && line.blockedBy === null) continue;
    if (change.type !== 'remove' && isSignedBy(change.after.now, context, settings)) continue;
    reported.add(line);
    const owner = isOwn(change) && change.type === 'set' ? change.after.agent : line.agent;
    const message = `Only ${owner} writes the line of ${owner}. Restore it, and change only the line of ${context.actor}.`;
    yield { code: 'not-owner', message, at: line };
  }
};

const everyAgent: Check<StateDocument, Options> = function* ({ doc, settings }) {
  for (const agent of settings.agents) {
    if (doc.agents.some((line) => namesAgent(line.agent, agent))) continue;
    yield { code: 'missing-agent', message: `${agent} has no line. Add one with its name.`, record: agent };
  }
};

const fresh: Check<StateDocument, Options> = function* ({ doc, context, settings }) {
  for (const at of doc.agents) {
    const age = at.updated === null ? 0 : context.now.getTime() - instantOf(at.updated, at.time, context.timeZone);
    if (age <= settings.staleAfterDays * DAY) continue;
    const message = `This line was last updated on ${at.updated}. Have ${at.agent} write what it does now.`;
    yield { code: 'stale-state', severity: 'warning', message, at, field: 'updated' };
  }
};

/** What each agent is doing, with one line per agent, such as STATE.md. */
export const StateFile = /* @__PURE__ */ defineFormat({
  kind: 'state',
  title: 'State',
  records: {
    agents: {
      shape: ['table', 'headings', 'bullets'],
      schema: stateSchema,
      key: 'agent',
      noun: 'agent',
      judgesRemovals: true,
      duplicate: { code: 'duplicate-agent', repair: 'Keep the newer line and remove the other' },
      columns: COLUMNS,
      optionalColumns: ['time', 'details'],
      holds: (has) => has('agent') && has('now'),
      codecs: { agent: leadingNameCodec, blockedBy: blockerCodec },
      roles: { name: 'agent', date: 'updated', title: 'now', text: 'details' },
    },
  },
  options: optionsSchema,
  nothingFound: {
    code: 'no-agents',
    message:
      'No line per agent was found. Add a table with the columns Agent, Now, Blocked by and Updated, or a heading per agent with a Now field.',
  },
  rules: [ownLine],
  conflicts: (merge) => crossedEdits(merge.ours.agents, merge, ['now'], ['blockedBy']),
  checks: [everyAgent],
  lints: [fresh],
  operations: {
    /** Writes the actor's line and its date, and adds the line if there is none. */
    setState(file, state: NewState, context: StateContext) {
      const { now, blockedBy } = argument(newStateSchema, state, 'state');
      const agent = argument(z.optional(agentName), context?.for, 'agent') ?? file.actor;
      const { agents } = file.doc;
      const near = agents.filter((line) => namesAgent(line.agent, agent));
      const known = near.find((line) => sameName(line.agent, agent)) ?? (near.length === 1 ? near[0] : undefined);
      const line = known && file.find('agents', known.agent);
      const { date, time } = file.stamp('agents');
      const isDated = line ? file.layout.has(line, 'updated') : file.takes('agents', 'updated');
      const stamp = isDated ? { updated: date, time: agents.some((other) => other.time !== null) ? time : null } : {};
      const values = {
        now: signed(now, file.context),
        blockedBy: blocksNothing(blockedBy?.trim() ?? '') ? null : blockedBy,
        ...stamp,
      };
      if (line) file.set(line, values);
      else file.add('agents', { agent, ...values }, agents.at(-1));
    },
  },
});
