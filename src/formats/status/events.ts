// What the log says: who did what to which task, and when each agent was last heard from.
import type { Change } from '../../records/changes.ts';
import { type Clock, instantIn, instantOf } from '../../records/clock.ts';
import { addTo } from '../../records/groups.ts';
import { foldLabel, foldName, idsAndWords, splitNames } from '../../records/names.ts';
import { AUTHOR_COLUMNS } from '../log-entries.ts';
import type { StatusDocument, StatusLogEntry, Task } from './schema.ts';

/** The verb that each action writes, then others that people use. */
const VERBS = {
  claim: ['started', 'claimed', 'began', 'picked up', 'took'],
  complete: ['finished', 'completed'],
  review: ['submitted'],
  block: ['blocked'],
  cancel: ['cancelled', 'canceled'],
  release: ['released'],
  unblock: ['unblocked'],
  reopen: ['reopened'],
  remove: ['removed', 'deleted', 'archived'],
  update: ['updated', 'renamed', 'reassigned', 'dropped'],
  acknowledge: ['acknowledged', 'acknowledges', 'acked'],
} as const;

export type Action = keyof typeof VERBS;

export interface TaskEvent {
  /** Null if the entry names nobody. */
  actor: string | null;
  onBehalfOf: string | null;
  /** `note` if the entry only speaks of the task. */
  action: Action | 'note';
  entry: StatusLogEntry;
}

const ACTIONS = new Map(
  Object.entries(VERBS).flatMap(([action, verbs]) => verbs.map((verb): [string, Action] => [verb, action as Action])),
);
const SENTENCE = new RegExp(
  `^([^:\\n]{1,84}?)(?: \\(on behalf of ([^()]{1,80})\\))?(?::\\** | (?:has )?(${[...ACTIONS.keys()].join('|')})\\b)`,
  'i',
);
/** With these before the verb, nobody did it. */
const NOT_DONE = /\b(?:not|never|nobody|no one|will|would|should|must|is|was|are|were|be|been)\b|n['’]t\b/i;
const REMOVAL =
  /\b(?:remov|delet|dropp|archiv|prun|merg|renam|replac|split|duplicate)|\(now |删除|刪除|削除|удал|elimin|rimoss/i;

/** A name without the bold, backticks, brackets or `@` around it. */
function bareName(text: string): string {
  return text.replace(/^[*`@]+|[*`,.]+$/g, '').replace(/^\[(.*)\]$/, '$1');
}

export function verbOf(action: Action): string {
  return VERBS[action][0];
}

/** The header of the column that names the agent, in a log that is a table. */
export function agentColumn(entry: StatusLogEntry | undefined): string | undefined {
  return (
    entry?.fields &&
    Object.keys(entry.fields).find((header) => AUTHOR_COLUMNS.some((name) => foldLabel(name) === foldLabel(header)))
  );
}

/** The entry as a sentence that starts with its agent. */
function sentenceOf(entry: StatusLogEntry): string {
  const agent = entry.fields?.[agentColumn(entry) ?? ''];
  return agent && !entry.text.startsWith(agent) ? `${agent} ${entry.text}` : entry.text;
}

export function readEvent(entry: StatusLogEntry): TaskEvent & { rest: string } {
  const sentence = sentenceOf(entry);
  const [whole = '', subject, onBehalfOf = null, verb = ''] = SENTENCE.exec(sentence) ?? [];
  if (subject === undefined || NOT_DONE.test(subject))
    return { actor: null, onBehalfOf, action: 'note', entry, rest: entry.text };
  return {
    actor: bareName(subject),
    onBehalfOf,
    action: ACTIONS.get(verb.toLowerCase()) ?? 'note',
    entry,
    rest: sentence.slice(whole.length),
  };
}

/** The start of a new entry, where its actor signs. A mark further on is only part of what is said. */
export function signatureIn(change: Change<Pick<StatusDocument, 'log'>>): string | null {
  const isWritten = change.type === 'add' || (change.type === 'set' && change.field === 'text');
  return isWritten && 'text' in change.after
    ? (/^[^:()\n]{1,100}\([^()]*\)/.exec(change.after.text)?.[0] ?? null)
    : null;
}

export function speaksOfRemoval({ text }: StatusLogEntry): boolean {
  return REMOVAL.test(text);
}

/** The ids that the log says were removed, as in `Ann removed T4, T5.` */
export function removedIds(log: readonly StatusLogEntry[]): string[] {
  const events = log.filter(speaksOfRemoval).map(readEvent);
  return events.flatMap(({ action, rest }) =>
    action === 'remove'
      ? rest
          .replace(/: .*|\.$/s, '')
          .trim()
          .split(/, | and /)
      : [],
  );
}

const INSIDE_ID = /[\w\u00c0-\u024f]/;

/** The offset at which a text names this id as a whole, or -1: `T1` is not in `T10`, `T1.2` or `T1-a`. */
export function mentionOf(text: string, id: string): number {
  const [lower, wanted] = [text.toLowerCase(), id.toLowerCase()];
  for (let at = wanted === '' ? -1 : lower.indexOf(wanted); at !== -1; at = lower.indexOf(wanted, at + 1)) {
    const joins = (near = '', far = ''): boolean => INSIDE_ID.test(near) || (/[.-]/.test(near) && INSIDE_ID.test(far));
    const end = at + wanted.length;
    if (!joins(lower[at - 1], lower[at - 2]) && !joins(lower[end], lower[end + 1])) return at;
  }
  return -1;
}

const FEW_ENTRIES = 20;

/** A test for whether any of these entries names an id, in time that does not grow with their product. */
export function mentionsIn(entries: readonly StatusLogEntry[]): (id: string) => boolean {
  const wordsOf = (text: string): string[] => idsAndWords(text.toLowerCase().replaceAll('#', ' '));
  const all = entries.map(({ text }) => text);
  // Scripts without spaces run an id into its neighbours, so a few entries are searched whole.
  if (all.length <= FEW_ENTRIES) return (id) => all.some((text) => mentionOf(text, id) !== -1);
  const byWord = new Map<string, string[]>();
  for (const text of all) for (const word of new Set(wordsOf(text))) addTo(byWord, word, text);
  return (id) => {
    const lists = wordsOf(id).map((word) => byWord.get(word) ?? []);
    const candidates = lists.reduce((a, b) => (b.length < a.length ? b : a), all);
    return candidates.some((text) => mentionOf(text, id) !== -1);
  };
}

const HANDED_TO = /^[^:]{1,400}?(?: started [^:]{1,100} for|now with) ([^:;()]{1,80}?)(?:\.$|[:;)])/;
const HOUR = 3_600_000;
/** Zones and dates with no time can put a true stamp this far ahead. A later one would keep a claim alive for good. */
const MOST_AHEAD = 48 * HOUR;

/** For each task in progress, the hours since it started or its owner last wrote. Null if neither has a date. */
export function idleHours({ tasks, log }: StatusDocument, { now, timeZone }: Clock): (task: Task) => number | null {
  const isPlausible = (instant: unknown): instant is number =>
    typeof instant === 'number' && instant <= now.getTime() + MOST_AHEAD;
  const lastHeard = new Map<string, number | null>();
  for (const { owner } of tasks)
    for (const name of owner === null ? [] : splitNames(owner)) lastHeard.set(foldName(name), null);
  for (const entry of log) {
    const [{ date, time }, text] = [entry, sentenceOf(entry)];
    if (date === null) continue;
    // Being given a task starts the clock, as claiming it does.
    const given = HANDED_TO.exec(text)?.[1];
    for (const name of [authorAmong(text, lastHeard), given && foldName(given)]) {
      if (!name || !lastHeard.has(name)) continue;
      const instant = instantOf(date, time, timeZone);
      if (isPlausible(instant)) lastHeard.set(name, Math.max(instant, lastHeard.get(name) ?? -Infinity));
    }
  }
  return ({ owner, startedAt }) => {
    const signs = [
      startedAt && instantIn(startedAt, timeZone),
      ...splitNames(owner ?? '').map((name) => lastHeard.get(foldName(name))),
    ];
    const known = signs.filter(isPlausible);
    return known.length === 0 ? null : (now.getTime() - Math.max(...known)) / HOUR;
  };
}

/** The longest known name that starts the text, so that `Writer 2` is not taken for `Writer`. */
function authorAmong(text: string, names: ReadonlyMap<string, unknown>): string | undefined {
  const words = (text.slice(0, 100).split(':', 1)[0] ?? '').split(' ', 8);
  for (let count = words.length; count > 0; count--) {
    const name = bareName(words.slice(0, count).join(' ')).toLowerCase();
    if (names.has(name)) return /^\d/.test(words[count] ?? '') ? undefined : name;
  }
  return undefined;
}
