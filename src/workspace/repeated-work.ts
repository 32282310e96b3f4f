// For an optimizer: what each agent does again and again, and so might deserve a skill or a script.
import type { Position } from 'unist';
import * as z from 'zod/mini';
import type { LogDocument } from '../formats/log.ts';
import { readEvent } from '../formats/status/events.ts';
import type { StatusDocument } from '../formats/status/schema.ts';
import { foldName } from '../records/names.ts';
import { argument } from '../records/validate.ts';
import type { WorkspaceFile } from './layout.ts';
import type { Workspace } from './workspace.ts';

export interface RepeatedWork {
  /** Null for entries that name nobody. */
  agent: string | null;
  /** The first line of the first such entry. */
  action: string;
  count: number;
  locations: { path: string; date: string | null; position: Position }[];
}

type Entry = Pick<LogDocument['entries'][number], 'date' | 'time' | 'text' | 'position'> & { author: string | null };

const optionsSchema = z.object({ atLeast: z._default(z.int().check(z.minimum(2)), 3) });

const MONTHS = 'january february march april may june july august september october november december';
const DAYS = 'monday tuesday wednesday thursday friday saturday sunday';
const IGNORED = new Set(`a an the of for to in on at and again sleep slept ${MONTHS} ${DAYS}`.split(' '));

/** An action without what differs from one time to the next: numbers, dates, quotations, paths and small words. */
function signature(action: string): string {
  const words = action
    .slice(0, 300)
    .toLowerCase()
    .replace(/"[^"]*"|“[^”]*”|`[^`]*`|\]\([^)]*\)/g, ' ')
    .split(/\s+/)
    .filter((word) => !/\/|\w\.\w/.test(word))
    .flatMap((word) => word.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
  const kept = words.filter((word) => !IGNORED.has(word) && !/^[a-z]{0,3}\d/.test(word));
  return kept.map((word) => word.replace(/\d+|(?<=...)s$/g, '')).join(' ');
}

function entriesOf({ doc }: WorkspaceFile): Entry[] {
  if (doc.kind === 'log') return (doc as LogDocument).entries;
  // Claims and completions recur by design. Only notes tell of the work itself.
  return (doc as StatusDocument).log.flatMap((entry) => {
    const { action, actor, rest } = readEvent(entry);
    return action === 'note' ? { ...entry, author: actor, text: rest.trim() } : [];
  });
}

export function repeatedWork(workspace: Workspace, options: { atLeast?: number }): RepeatedWork[] {
  const { atLeast } = argument(optionsSchema, options, 'options');
  const groups = new Map<string, RepeatedWork>();
  const firstSeenIn = new Map<string, string>();
  for (const path of workspace.paths) {
    const kind = workspace.formatOf(path)?.kind;
    const file = kind === 'log' || kind === 'status' ? workspace.file(path) : null;
    for (const { author, date, time, text, position } of file ? entriesOf(file) : []) {
      const agent = file?.owner ?? author;
      // A rotation that stopped between its two writes leaves an entry in both files.
      const identity = [agent, date, time, text].join('\n');
      if ((firstSeenIn.get(identity) ?? path) !== path) continue;
      firstSeenIn.set(identity, path);
      const [action = ''] = text.split('\n', 1);
      const words = signature(action);
      if (words === '') continue;
      const key = `${foldName(agent ?? '')}\n${words}`;
      const group = groups.get(key) ?? { agent, action, count: 0, locations: [] };
      group.count = group.locations.push({ path, date, position });
      groups.set(key, group);
    }
  }
  return [...groups.values()].filter(({ count }) => count >= atLeast).sort((a, b) => b.count - a.count);
}
