// Messages with their sender and addressee, from the front matter or else from the file's name.
import { instantIn } from '../records/clock.ts';
import { foldName } from '../records/names.ts';
import type { WorkspaceFile } from '../workspace/layout.ts';
import type { MessageDocument } from './formats/message.ts';
import { SUPERVISOR } from './ids.ts';
import { type RunState, stemOf } from './state.ts';

export interface MessageSummary {
  path: string;
  type: MessageDocument['type'];
  from: string | null;
  /** `all` for a broadcast. */
  to: string | null;
  subject: string;
  priority: MessageDocument['priority'];
  createdAt: string | null;
  isRelayed: boolean;
}

type Parties = Pick<MessageSummary, 'type' | 'from' | 'to'>;

/** An id may hold `-to-` itself, so the name is split where a known sender ends. */
function partiesByName(path: string, isKnown: (id: string) => boolean): Parties {
  const name = stemOf(path).replace(/--\d+$/, '');
  if (/^broadcast/i.test(name)) return { type: 'broadcast', from: SUPERVISOR, to: 'all' };
  if (/^to-/i.test(name)) return { type: 'assignment', from: SUPERVISOR, to: name.slice('to-'.length) };
  const splits = [...(/^from-/i.test(name) ? name.matchAll(/-to-/gi) : [])].map(({ index }) => ({
    from: name.slice('from-'.length, index),
    to: name.slice(index + '-to-'.length),
  }));
  const split = splits.length === 1 ? splits[0] : splits.findLast(({ from }) => isKnown(from));
  if (split === undefined) return { type: null, from: null, to: null };
  return { type: /^supervisor(?:$|-)/i.test(split.to) ? 'escalation' : 'peer-message', ...split };
}

export function summarize(
  { path, doc }: WorkspaceFile<MessageDocument>,
  isKnown: (id: string) => boolean,
): MessageSummary {
  const named = partiesByName(path, isKnown);
  return {
    path,
    type: doc.type ?? named.type,
    from: doc.from ?? named.from,
    to: doc.to ?? named.to,
    subject: doc.subject ?? doc.title ?? doc.text?.split('\n', 1)[0] ?? '',
    priority: doc.priority,
    createdAt: doc.createdAt,
    isRelayed: doc.relayedAt !== null,
  };
}

/** All that are not archived, the newest first. */
export function messagesOf(state: RunState, timeZone: string | undefined): MessageSummary[] {
  const ids = new Set([...state.agents(), SUPERVISOR].map(foldName));
  return ['assignment', 'message']
    .flatMap((key) => state.workspace.files<MessageDocument>(key))
    .map((file) => summarize(file, (id) => ids.has(foldName(id))))
    .map((message) => ({ message, at: instantIn(message.createdAt ?? '', timeZone) ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .map(({ message }) => message);
}
