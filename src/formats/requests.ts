import * as z from 'zod/mini';
import { nameCodec } from '../records/codec.ts';
import { behalfMark, type Context } from '../records/context.ts';
import { defineFormat } from '../records/define-format.ts';
import { listed } from '../records/diagnostic.ts';
import { foldName } from '../records/names.ts';
import type { Editor } from '../records/operation.ts';
import { agentName, argument, filledText } from '../records/validate.ts';
import { isEveryone, namesAgent, signed } from './agents.ts';
import { crossedEdits } from './merging.ts';
import { opening } from './new-record.ts';
import { oneAgentPerRow, onTime, requestRules, sharedRow } from './requests-rules.ts';
import {
  type AgentRequest,
  addresseesOf,
  isFinished,
  isShared,
  partFor,
  REQUEST_COLUMNS,
  REQUEST_WORDS,
  type RequestStatus,
  type RequestsDocument,
  requestSchema,
  speaksOfAgents,
} from './requests-schema.ts';

export interface NewRequest {
  /** Each agent gets a row of its own. */
  to: string | readonly string[];
  text: string;
  /** YYYY-MM-DD. */
  due?: string | null;
}

export interface RequestContext extends Context {
  /** Whose row changes, where the coordinator or a person acts. The actor's own unless set. */
  for?: string;
  /** Written after the status, such as why the request is blocked. The old note stays unless one is given; `''` clears it. */
  note?: string;
}

export interface SplitContext extends Context {
  /** The agents that a row for `all` stands for. */
  to?: readonly string[];
}

const agents = z.array(agentName).check(z.minLength(1));
const newRequestSchema = z.object({ to: agents, text: filledText, due: z.nullish(z.iso.date()) });
const settableStatus = z.enum(['open', 'in_progress', 'done', 'blocked', 'declined']);
const statusContextSchema = z.object({ for: z.optional(agentName), note: z.optional(z.string().check(z.trim())) });

/** Work that agents are asked to do, with one row per agent per request, such as REQUESTS.md. */
export const RequestsFile = /* @__PURE__ */ defineFormat({
  kind: 'requests',
  title: 'Requests',
  records: {
    requests: {
      shape: ['table', 'headings', 'bullets'],
      schema: requestSchema,
      key: ['id', 'to'],
      noun: 'request',
      judgesRemovals: true,
      columns: REQUEST_COLUMNS,
      optionalColumns: ['details'],
      holds: (has) => has('to') && has('text') && (has('status') || has('from') || has('id')),
      words: { status: REQUEST_WORDS },
      codecs: { from: nameCodec, to: nameCodec },
      roles: { author: 'from', title: 'text', text: 'details' },
      note: { field: 'note', on: 'status' },
      defaults: { status: 'open' },
    },
  },
  nothingFound: {
    code: 'no-requests',
    message:
      'No requests were found. Add a table with the columns ID, Date, From, To, Request, Due and Status, or a heading per request with To and Status fields.',
  },
  rules: [requestRules],
  conflicts: (merge) => crossedEdits(merge.ours.requests, merge, ['to', 'text'], ['status']),
  checks: [oneAgentPerRow],
  lints: [onTime],
  operations: {
    /** Adds one open row for each agent, all with the same id. */
    add(file, request: NewRequest) {
      const { to, text, due } = argument(newRequestSchema, { ...request, to: [request?.to].flat() }, 'request');
      const row = { ...opening(file, 'requests', file.doc.requests, 'R1'), text: text + behalfMark(file.context), due };
      for (const agent of distinct(to)) file.add('requests', { ...row, to: agent, status: 'open' });
      return { id: row.id ?? row.text };
    },
    /** Changes the status of the actor's own row. */
    setStatus(file, id: string, status: Exclude<RequestStatus, 'unknown'>, context: RequestContext) {
      const options = argument(statusContextSchema, context, 'context');
      const row = rowFor(file, id, options.for);
      file.set(row, { status: argument(settableStatus, status, 'status'), note: signed(options.note, file.context) });
    },
    /** Turns a row that names several agents into one row for each. Anyone may. */
    split(file, id: string, context: SplitContext) {
      const row = file.findAll('requests', id).find(isShared);
      if (row === undefined) {
        return file.refuse({
          code: 'invalid-argument',
          message: `No row of ${id} names several agents. Leave it as it is.`,
        });
      }
      file.target(row);
      const named = addresseesOf(row);
      const to = named.some(isEveryone) ? argument(agents, context.to, 'list of agents in { to }') : named;
      const cell = file.layout.textOf(row, 'status');
      for (const [index, agent] of distinct(to).entries()) {
        const part = { to: agent, ...partFor(row, cell, agent, file.settings.words) };
        if (index === 0) file.set(row, part);
        else file.add('requests', { ...row, ...part }, row);
      }
    },
  },
  queries: {
    /** The requests that this agent has neither done nor declined, shared rows included. */
    openFor({ doc }, agent: string): AgentRequest[] {
      const isFor = (name: string): boolean => isEveryone(name) || namesAgent(name, agent);
      // In `done (seo), open (blog)` the leading word speaks for one agent only.
      const isSettled = (request: AgentRequest): boolean =>
        isFinished(request) && !(isShared(request) && speaksOfAgents(request, request.note ?? ''));
      return doc.requests.filter((request) => !isSettled(request) && addresseesOf(request).some(isFor));
    },
  },
});

function distinct(names: readonly string[]): string[] {
  const seen = new Set<string>();
  return names.filter((name) => !seen.has(foldName(name)) && seen.add(foldName(name)));
}

/** The agent's row. Failing that the request's only row, if it is nobody's or the actor may act for others. */
function rowFor(file: Editor<RequestsDocument>, id: string, agent: string | undefined): AgentRequest {
  const rows = file.findAll('requests', id);
  const wanted = agent ?? file.actor;
  const own = rows.find(({ to }) => namesAgent(to, wanted));
  if (own) return file.find('requests', id, own.to ?? '');
  const shared = rows.find(isShared);
  if (shared) file.refuse(sharedRow(shared));
  const isOpenToActor = rows[0]?.to === null || file.context.overrides;
  if (rows.length === 1 && agent === undefined && isOpenToActor) return file.find('requests', id);
  const found = `${id} has no row for ${wanted}, only for ${listed(rows.map(({ to }) => to ?? 'nobody'))}.`;
  return file.context.overrides
    ? file.refuse({ code: 'invalid-argument', message: `${found} Name one of them with { for }.`, at: rows[0] })
    : file.refuse({ code: 'not-owner', message: `${found} Leave it to them or the coordinator.`, at: rows[0] });
}
