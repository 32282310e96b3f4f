import type { Assignment } from '../records/changes.ts';
import { stampNow } from '../records/clock.ts';
import { type Finding, quote } from '../records/diagnostic.ts';
import { addTo } from '../records/groups.ts';
import type { Check, Rule, RuleInput } from '../records/rules.ts';
import { OTHERS } from '../records/shape.ts';
import { isEveryone, isSignedBy, mayActFor, namesAgent } from './agents.ts';
import { coordinatorsStep, copiesIn, isExtended, keptRecords, ownName, withoutRepairs } from './record-rules.ts';
import {
  type AgentRequest,
  addresseesOf,
  isFinished,
  isShared,
  partFor,
  type RequestsDocument,
} from './requests-schema.ts';

export function sharedRow(at: AgentRequest): Finding {
  const message = `${quote(at.to ?? '')} is several agents, who would share one status cell. Split the request into one row per agent, with the same id.`;
  return { code: 'multiple-agents', message, at, field: 'to' };
}

export const oneAgentPerRow: Check<RequestsDocument> = function* ({ doc }) {
  for (const at of doc.requests) {
    if (isShared(at)) yield sharedRow(at);
    if (at.to !== null) continue;
    yield {
      code: 'missing-addressee',
      message: 'This request is for nobody. Name one agent under To.',
      at,
      field: 'to',
    };
  }
};

export const onTime: Check<RequestsDocument> = function* ({ doc, context }) {
  const today = stampNow(context, null).date;
  for (const at of doc.requests) {
    if (at.due === null || at.due >= today || isFinished(at)) continue;
    const message = `This request was due on ${at.due}. Finish or decline it, or ask the coordinator for a new date.`;
    yield { code: 'overdue', severity: 'warning', message, at, field: 'due' };
  }
};

const RESPONSE_COLUMN =
  /^fields\..*\b(?:response|reply|answer|result|outcome|resolution|notes?|comments?|completed|done|pr|commit)\b/i;

/** A column for the addressee's answer, or more text under the request. */
function isResponse(change: Pick<Assignment, 'field' | 'from' | 'to'>): boolean {
  return change.field === 'details' ? isExtended(change) : RESPONSE_COLUMN.test(change.field);
}

export const requestRules: Rule<RequestsDocument> = function* (input) {
  const { context, settings, layouts } = input;
  const split = splitRows(input);
  const hasCopy = copiesIn(input.after.requests, ({ id, text }) => `${id} ${text}`);
  const changes = withoutRepairs(input.changes, input.before, hasCopy).filter(
    (change) => !split.has(change.type === 'add' ? change.after : change.before),
  );
  yield* keptRecords(changes, context, 'to drop a request of yours, set it to declined');
  for (const change of changes) {
    if (change.type === 'add') {
      const { after } = change;
      if (layouts.after.has(after, 'from')) yield* ownName(after, context);
      yield* coordinatorsStep('adds the requests', after, context, settings);
      if (after.status === 'open' || after.status === 'unknown' || mayActFor(after.to, context)) continue;
      const message = `Only ${after.to} sets the status of this row. Add it as open.`;
      yield { code: 'not-owner', message, at: after, field: 'status' };
    }
    if (change.type !== 'set') continue;
    const { before, after, field } = change;
    const isStatusCell = field === 'status' || field === 'note';
    if (isStatusCell && isShared(before) && isShared(after)) yield sharedRow(after);
    else if ((field === 'to' && before.to === null) || (isResponse(change) && mayActFor(before.to, context))) continue;
    else if (
      !mayActFor(isStatusCell ? before.to : null, context) &&
      !(isStatusCell && isSignedBy(after.note, context, settings))
    ) {
      const message = isStatusCell
        ? `This is the row of ${before.to ?? 'nobody'}, and an agent changes only its own status cell. Restore it, and leave the change to that agent or the coordinator.`
        : `An agent changes only its own status cell, not the ${field.replace(`${OTHERS}.`, '')} of a request. Restore it, and put a remark in brackets after your status.`;
      yield { code: 'not-owner', message, at: after, field };
    }
  }
};

/** The shared rows that this edit splits faithfully, and the rows that they become. Anyone may make that repair. */
function splitRows({ changes, layouts, context, settings }: RuleInput<RequestsDocument>): Set<AgentRequest> {
  const requestOf = ({ id, date, from, text, due }: AgentRequest): string =>
    JSON.stringify([id, date, from, text, due]);
  const parts = new Map<string, AgentRequest[]>();
  const shared: AgentRequest[] = [];
  for (const change of changes) {
    const isReaddressed = change.type === 'set' && change.field === 'to';
    if ((change.type === 'remove' || isReaddressed) && isShared(change.before)) shared.push(change.before);
    if (change.type !== 'add' && !isReaddressed) continue;
    addTo(parts, requestOf(change.after), change.after);
  }
  const split = new Set<AgentRequest>();
  for (const row of shared) {
    const rows = parts.get(requestOf(row)) ?? [];
    const cell = layouts.before.textOf(row, 'status');
    const keepsStatus = ({ to, status }: AgentRequest): boolean =>
      status === 'open' || mayActFor(to, context) || status === partFor(row, cell, to ?? '', settings.words).status;
    const hasRow = (name: string): boolean => rows.some(({ to }) => isEveryone(name) || namesAgent(to, name));
    if (addresseesOf(row).every(hasRow) && rows.every(keepsStatus)) for (const part of [row, ...rows]) split.add(part);
  }
  return split;
}
