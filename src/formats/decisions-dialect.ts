// What a file of decisions leaves unsaid: which are open, where an answer stands, and what supersedes what.

import { type Codec, textCodec } from '../records/codec.ts';
import { labelOf } from '../records/field-lines.ts';
import { foldLabel, isBlank, looseId } from '../records/names.ts';
import type { AnyRecord } from '../records/shape.ts';
import type { Dialect, Respelling } from '../records/spec.ts';
import type { Decision, DecisionStatus } from './decisions-schema.ts';

const NOT_YET =
  /^(?:open$|(?:pending|unanswered|undecided|to be decided|todo|tbd|waiting|awaiting|not yet|no answer)\b|待定|未定)/;

/** `pending`, an aside such as `_(fill in)_`, `⏳` or a comment. With a day of answering, the same words are an answer. */
function isPlaceholder({ answer, answered }: Decision): boolean {
  if (answer === null || answered !== null || answer.length > 60) return false;
  return (
    /^(?:[⏳❓⌛]|<!--.*-->$|[*_]*(?:\([^()]*\)|\[(?!redacted )[^[\]]*\]|<[^<>:]*>)[*_]*$)/su.test(answer) ||
    (/\p{L}/u.test(answer) && NOT_YET.test(foldLabel(answer)))
  );
}

/** A place for an answer that holds none reads as '', which tells a question from a decision with no such place. */
export const answerCodec: Codec<string> = {
  read(text) {
    // `None` and `N/A` are answers.
    const isMark = isBlank(text) && !/^\W*(?!tbd)\p{L}/iu.test(text);
    return isMark ? '' : text;
  },
  write: textCodec.write,
};

const SENTENCE_AFTER_STATUS = /^[^.\n]{1,60}\.\** (\S+ \S+ .+)/s;

const SUPERSEDES =
  /(?<!never |not |partly |partially |in part )\bsupersedes\W{1,6}?(?:“([^”\n]{1,300})”|([\p{L}#-]{0,20}\d+))/giu;

/** A line of its own in which a decision names its successor. */
export const SUPERSEDED_BY = /^[^\w\n]{0,12}_?(?:note:\W{1,4})?(?:superseded|replaced) by\b.*$/gim;

function maySupersede({ answer, details }: Decision): boolean {
  return /supersedes/i.test(answer ?? '') || /supersedes/i.test(details ?? '');
}

function handleOf({ id, question, answer }: Decision): string {
  return id ?? question ?? answer ?? '';
}

/** How a later decision refers to this one: by its id, or by the start of its title. */
function referenceTo(decision: Decision): string {
  return (
    decision.id ??
    handleOf(decision)
      .slice(0, 80)
      .replace(/[\s”]+/g, ' ')
      .trim()
  );
}

export function supersedesMark(decision: Decision): string {
  return ` (supersedes ${decision.id ?? `“${referenceTo(decision)}”`})`;
}

function asks({ id, question, details }: Pick<Decision, 'id' | 'question' | 'details'>): boolean {
  const isLabelled = labelOf(details?.slice(0, 80) ?? '')?.toLowerCase() === 'question';
  return isLabelled || /[?？]\W{0,3}$/.test(question?.slice(-4) ?? '') || /^O?Q-?\d/.test(id ?? '');
}

function impliedStatus({ question }: Decision, isAsked: boolean): DecisionStatus {
  if (isAsked) return 'open';
  return /^~~[^~]+~~$/.test(question ?? '') ? 'superseded' : 'settled';
}

function namesSuccessor({ details, fields }: Decision): boolean {
  const column = Object.entries(fields ?? {}).find(([header]) => /^(?:superseded|replaced) by$/i.test(header));
  return column ? !isBlank(column[1]) : (details?.match(SUPERSEDED_BY)?.some((line) => /\d|“/.test(line)) ?? false);
}

/** Settles what the file leaves unsaid. Returns whether it states the status. */
function complete(decision: Decision): boolean {
  if (isPlaceholder(decision)) decision.answer = '';
  const { question, answer, details, status } = decision;
  const isAsked = answer === '' || (answer === null && asks(decision));
  decision.answer = answer || null;
  if (status === null) decision.status = impliedStatus(decision, isAsked);
  if (decision.status === 'settled' && namesSuccessor(decision)) decision.status = 'superseded';
  if (answer === null && decision.status !== 'open') {
    if (details === null || /^decision:/i.test(question ?? ''))
      Object.assign(decision, { question: null, answer: question });
    else Object.assign(decision, { details: null, answer: details });
  }
  return status !== null;
}

/** The slot that holds a record's answer, which may be its body or its title. */
function answerSlot({ before, slots, values }: Respelling): string {
  if (before === null)
    return values.get('question') || (slots.has('answer') && !slots.isTitled) ? 'answer' : 'question';
  if (before.answer === null || slots.get('answer') !== '') return 'answer';
  return before.question === null ? 'question' : 'details';
}

export function holdsDecisions(has: (field: 'id' | 'date' | 'question' | 'answer') => boolean): boolean {
  return (has('question') && has('answer')) || ((has('question') || has('answer')) && (has('id') || has('date')));
}

export const decisionDialect: Dialect = {
  mayHold: (columns) => columns.answer !== undefined || holdsDecisions((field) => columns[field] !== undefined),
  chooseTables: (tables, model, page) =>
    tables.filter((table) => {
      const { columns, labels, group } = table;
      const [decision, choice] = [
        labels.indexOf('decision'),
        labels.findIndex((label) => /^(?:choice|chosen|answer)$/.test(label)),
      ];
      // Beside a Choice column, Decision names what was to be decided.
      if (columns.question === undefined && decision !== -1 && choice !== -1)
        Object.assign(columns, { question: decision, answer: choice });
      // Rows are answered and superseded where they stand, so a heading says only what no row could.
      const filed = group && model.fields[group.field]?.codec.read(group.text, { page, faults: [] });
      if (filed === 'settled' || (filed === 'open' && columns.question !== undefined && columns.answer !== undefined))
        table.group = undefined;
      return decision !== -1 || holdsDecisions((field) => columns[field] !== undefined);
    }),
  link(collection) {
    const decisions = collection.records as unknown as readonly Decision[];
    for (const [index, decision] of decisions.entries()) {
      const record = collection.records[index] as AnyRecord;
      const holder = collection.holderOf(record);
      if (decision.status !== null && decision.answer === null && holder?.isTitled) {
        // In `Status: Accepted. Use Postgres for all of it.`, the line holds the decision.
        const said = SENTENCE_AFTER_STATUS.exec(holder.textOf(record, 'status'))?.[1];
        if (said !== undefined) decision.details = `${said}\n${decision.details ?? ''}`.trim();
      }
      // A question is answered where it stands, even under `Open questions`.
      const isAnswered = decision.status === 'open' && decision.answer && asks(decision);
      if (isAnswered && holder?.textOf(record, 'status') === '') record.status = null;
    }
    const stated = new Set<unknown>(decisions.filter(complete));
    const references = decisions.filter(maySupersede).flatMap((by) =>
      [...`${by.answer}\n${by.details}`.matchAll(SUPERSEDES)].map(([, title, id]) => ({
        by,
        key: looseId(title ?? id ?? ''),
      })),
    );
    const replacements = new Map(references.filter(({ by }) => by.status !== 'open').map(({ by, key }) => [key, by]));
    for (const decision of replacements.size > 0 ? decisions : []) {
      const by = replacements.get(looseId(referenceTo(decision)));
      if (by && by !== decision && decision.status === 'settled') decision.status = 'superseded';
    }
    return (respelling) => {
      const { values, before, slots } = respelling;
      const home = answerSlot(respelling);
      for (const [slot, value] of values) {
        if (slot === 'status') {
          // An entry gets a status where the file states them, or where nothing else would show it to be a question.
          const isNeeded = before ? stated.has(before) : stated.size > 0 || value === 'open';
          if (slots.has(slot) && (isNeeded || !slots.isTitled)) slots.spell(slot, value);
        } else if (slot === 'answer') slots.spell(home, value);
        else if (slot !== home) slots.spell(slot, value);
      }
      const after = { ...before, ...Object.fromEntries(values) } as unknown as Decision;
      // A title that would imply the wrong status needs the right one beside it.
      const isMisleading = before
        ? after.status === 'open' && !stated.has(before) && !asks(after)
        : home === 'question' && asks({ ...after, question: after.answer });
      if (slots.isTitled && isMisleading) slots.spell('status', after.status);
    };
  },
};
