// What the log says: who did what to which task, and when each agent was last heard from.
import type { Change } from '../../records/changes.ts';
import { type Clock, instantIn, instantOf } from '../../records/clock.ts';
import { addTo } from '../../records/groups.ts';
import { lazy } from '../../records/lazy.ts';
import {
  bareName,
  foldedWords,
  foldLabel,
  foldName,
  splitNames,
  withoutRemark,
  withoutStamp,
  writerAmong,
} from '../../records/names.ts';
import { listsAgent } from '../agents.ts';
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
/** After the verb in `T1 claimed by Bob`, but not in `Bob started by reading T1`. */
const BY_WHOM =
  /^ by (?![a-z]+ing\b|(?:an?|hand|noon|mistake|accident)\b)([^:;,(\n]{1,80}?)(?= (?:at|on|in|for|with|after|and|[—–−-]) | ?[:;,(\n]|\.?$|\. )/;
const REMOVAL =
  /\b(?:remov|delet|dropp|archiv|prun|merg|renam|replac|split|duplicate)|\(now |删除|刪除|削除|удал|elimin|rimoss/i;

export function verbOf(action: Action): string {
  return VERBS[action][0];
}

/** The header of the column that names the agent, in a log that is a table. */
export function agentColumn(entry: StatusLogEntry | undefined): string | undefined {
  return entry?.fields && Object.keys(entry.fields).find(isAgentLabel);
}

function isAgentLabel(label: string): boolean {
  return AUTHOR_COLUMNS.some((name) => foldLabel(name) === foldLabel(label));
}

/** The entry as a sentence that starts with its agent. */
function sentenceOf(entry: StatusLogEntry): string {
  const agent = entry.fields?.[agentColumn(entry) ?? ''];
  return agent && !entry.text.startsWith(agent) ? `${agent} ${entry.text}` : entry.text;
}

export function readEvent(entry: StatusLogEntry): TaskEvent & { rest: string } {
  const sentence = sentenceOf(entry);
  const [whole = '', subject, onBehalfOf = null, verb = ''] = SENTENCE.exec(sentence) ?? [];
  const [action, rest] = [ACTIONS.get(verb.toLowerCase()), sentence.slice(whole.length)];
  const agent = action && BY_WHOM.exec(rest)?.[1];
  const named = agent ? subject?.replace(/ (?:was|is|has been)$/, '') : subject;
  if (named === undefined || NOT_DONE.test(named))
    return { actor: null, onBehalfOf, action: 'note', entry, rest: entry.text };
  // What a task is blocked by is no agent.
  if (agent) return { actor: action === 'block' ? null : bareName(agent), onBehalfOf, action, entry, rest: named };
  return { actor: bareName(named), onBehalfOf, action: action ?? 'note', entry, rest };
}

/** The start of an entry, where its actor signs. A mark in the reason that follows is only part of what is said. */
function signatureOf(text: string): string | null {
  const [head = '', subject, , verb] = SENTENCE.exec(text) ?? [];
  const said = subject !== undefined && verb === undefined && !head.includes('(') ? text.slice(head.length) : text;
  return /^[^:()"“\n]{1,100}\([^()]*\)/.exec(said)?.[0] ?? null;
}

export function signatureIn(change: Change<Pick<StatusDocument, 'log'>>): string | null {
  const isWritten = change.type === 'add' || (change.type === 'set' && change.field === 'text');
  return isWritten && 'text' in change.after ? signatureOf(change.after.text) : null;
}

const STATUS_VERBS: Partial<Record<Task['status'], RegExp>> = {
  in_progress: /\b(?:start|claim|began|begin|pick|took|taking|working on)/i,
  done: /\b(?:finish|complet|done\b)/i,
  review: /\b(?:submit|for review)/i,
  blocked: /\bblock/i,
  cancelled: /\bcancel/i,
  pending: /\b(?:releas|unblock|reopen)/i,
};

/** Whether a task's latest entry tells of its new status already, as when the log is written before the row. */
export function announces(latest: StatusLogEntry | undefined, { status }: Task): boolean {
  const [what = ''] = latest?.text.replace(/^[^\s:]+: /, '').split(': ') ?? [];
  return STATUS_VERBS[status]?.test(what) === true && !NOT_DONE.test(what);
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

/** Finds the entries that name an id, in time that does not grow with the product of ids and entries. */
export function entriesNaming(entries: readonly StatusLogEntry[]): (id: string) => StatusLogEntry[] {
  const byWord = lazy(() => {
    const index = new Map<string, StatusLogEntry[]>();
    for (const entry of entries) for (const word of new Set(foldedWords(entry.text))) addTo(index, word, entry);
    return index;
  });
  return (id) => {
    // Scripts without spaces run an id into its neighbours, so a few entries are searched whole.
    const lists = entries.length <= FEW_ENTRIES ? [] : foldedWords(id).map((word) => byWord().get(word) ?? []);
    const candidates = lists.reduce<readonly StatusLogEntry[]>((a, b) => (b.length < a.length ? b : a), entries);
    return candidates.filter(({ text }) => mentionOf(text, id) !== -1);
  };
}

/** A test for whether any of these entries names an id. */
export function mentionsIn(entries: readonly StatusLogEntry[]): (id: string) => boolean {
  const naming = entriesNaming(entries);
  return (id) => naming(id).length > 0;
}

/** Entries that hand a task to another agent, who is then the one at work. */
const HANDED_TO = /^[^:]{1,400}?(?: started [^:]{1,100} for|now with) ([^:;()]{1,80}?)(?:\.$|[:;)])/;
const HANDS_OVER = /\b(?:(?:re)?assign(?:ed|ing)|handed|gave|given)\b/i;
/** What stands where a name would, in `Update: Bob is on T1`. */
const LABEL = /^(?:update|status|note|progress|task|wip|claim(?:ed)?|start(?:ed)?|in progress)$/i;

/** Whether an entry that names this task says that the owner took it up, whoever wrote that and in whatever order. */
export function showsAtWork(entry: StatusLogEntry, id: string, owner: string): boolean {
  const sentence = sentenceOf(entry);
  const { actor, action } = readEvent(entry);
  const isUnsigned = actor === null || LABEL.test(actor) || mentionOf(actor, id) !== -1;
  const name = withoutRemark(owner);
  if (!isUnsigned && listsAgent(owner, actor)) return action === 'claim' || action === 'note';
  if (!isUnsigned)
    return (
      listsAgent(owner, HANDED_TO.exec(sentence)?.[1] ?? null) ||
      (HANDS_OVER.test(sentence) && isNamedIn(sentence, name))
    );
  return isNamedIn(sentence, name) || /^\W*(?:started|starting|claimed|claiming|working on)\b/i.test(sentence);
}

function isNamedIn(text: string, name: string): boolean {
  const at = mentionOf(text, name);
  // `Writer 2` is another agent, but `Writer 09:15` is not.
  return at !== -1 && !/^ \d{1,3}(?![\d:-])/.test(text.slice(at + name.length, at + name.length + 6));
}

const HOUR = 3_600_000;
/** Zones and dates with no time can put a true stamp this far ahead. A later one would keep a claim alive for good. */
const MOST_AHEAD = 48 * HOUR;

/** For each task in progress, the hours since it started or its owner was last heard of. Null if neither has a date. */
export function idleHours({ tasks, log }: StatusDocument, { now, timeZone }: Clock): (task: Task) => number | null {
  const isPlausible = (instant: unknown): instant is number =>
    typeof instant === 'number' && instant <= now.getTime() + MOST_AHEAD;
  const instantFor = ({ date, time }: StatusLogEntry): number | null =>
    date === null ? null : instantOf(date, time, timeZone);
  const lastHeard = new Map<string, number | null>();
  for (const { owner } of tasks) for (const name of owner === null ? [] : namesIn(owner)) lastHeard.set(name, null);
  const reports: StatusLogEntry[] = [];
  for (const entry of log) {
    if (entry.date === null) continue;
    const text = sentenceOf(entry);
    const writer = writerAmong(text, lastHeard) ?? writerAmong(agentField(text), lastHeard);
    if (writer === undefined || HANDS_OVER.test(text)) reports.push(entry);
    // Being given a task starts the clock, as claiming it does.
    const given = HANDED_TO.exec(text)?.[1];
    for (const name of [writer, given && foldName(given)]) {
      if (!name || !lastHeard.has(name)) continue;
      const instant = instantFor(entry);
      if (isPlausible(instant)) lastHeard.set(name, Math.max(instant, lastHeard.get(name) ?? -Infinity));
    }
  }
  const reportsOn = entriesNaming(reports);
  return ({ id, owner, startedAt }) => {
    const signs = [
      startedAt && instantIn(startedAt, timeZone),
      ...namesIn(owner ?? '').map((name) => lastHeard.get(name)),
      ...reportsOn(id).flatMap((entry) => (owner !== null && showsAtWork(entry, id, owner) ? instantFor(entry) : [])),
    ];
    const known = signs.filter(isPlausible);
    return known.length === 0 ? null : (now.getTime() - known.reduce((a, b) => Math.max(a, b))) / HOUR;
  };
}

/** The folded names under which the agents of an owner cell may sign. */
function namesIn(owner: string): string[] {
  return splitNames(owner).flatMap((name) =>
    withoutRemark(name) === name ? foldName(name) : [name, withoutStamp(name), withoutRemark(name)].map(foldName),
  );
}

/** The value of a line such as `- **Agent:** Bob` in an entry's body. */
function agentField(text: string): string {
  if (!text.includes('\n')) return '';
  for (const [, label = '', value = ''] of text.matchAll(/^([^:：\n]{1,24})[:：]\** *(.+)/gm)) {
    if (isAgentLabel(label)) return value;
  }
  return '';
}
