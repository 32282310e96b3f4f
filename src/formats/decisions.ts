import * as z from 'zod/mini';
import { nameCodec } from '../records/codec.ts';
import { behalfMark, isPerson } from '../records/context.ts';
import { defineFormat } from '../records/define-format.ts';
import { type Finding, listed, quote } from '../records/diagnostic.ts';
import type { MergeInput } from '../records/merge/meaning.ts';
import type { Editor } from '../records/operation.ts';
import type { Rule } from '../records/rules.ts';
import type { Settings } from '../records/settings.ts';
import { argument, filledText } from '../records/validate.ts';
import { mayActFor } from './agents.ts';
import { answerCodec, decisionDialect, holdsDecisions, SUPERSEDED_BY, supersedesMark } from './decisions-dialect.ts';
import {
  DECISION_COLUMNS,
  DECISION_WORDS,
  type Decision,
  type DecisionsDocument,
  decisionSchema,
} from './decisions-schema.ts';
import { crossedEdits } from './merging.ts';
import { opening, redaction } from './new-record.ts';
import { copiesIn, keptRecords, ownName, redactedIn, withoutRepairs } from './record-rules.ts';

export interface NewDecision {
  /** What it settles, or a title. */
  question?: string;
  answer: string;
}

const newDecisionSchema = z.object({ question: z.optional(filledText), answer: filledText });

const REFUSAL = /^(?:no(?! \w)|(?:reject|declin|den[iy])\w*|not approved)\b/i;

function isOpen({ status }: Decision): boolean {
  return status === 'open';
}

function humanOnly(step: string, at: Decision, { people }: Settings): Finding {
  const message = `Only a person (${listed(people)}) ${step}. Leave it as an open question, or if that person told you, end the answer with "(on behalf of ${people[0] ?? 'their name'})".`;
  return { code: 'human-only', message, at };
}

function rewritten(found: string, at: Decision, field?: string): Finding {
  const message = `${found}, but what is settled stays settled. Restore it, and add a new decision that supersedes it.`;
  return { code: 'decision-rewritten', message, at, field };
}

/** The new status is judged, and the note that brings it about rewrites nothing. */
function onlyNamesSuccessor(before: Decision, after: Decision, field: string): boolean {
  const wordsOf = ({ question, answer, details }: Decision): string =>
    [question, answer, details].join('\n').replace(SUPERSEDED_BY, '').replace(/\s+/g, '');
  if (field.startsWith('fields.')) return /(?:superseded|replaced) by$/i.test(field);
  return ['question', 'answer', 'details'].includes(field) && wordsOf(before) === wordsOf(after);
}

const decisionRules: Rule<DecisionsDocument> = function* ({
  changes: all,
  before: doc,
  after: result,
  context,
  settings,
}) {
  const keepsAnswer = (kept: Decision, { answer }: Decision): boolean => answer === null || answer === kept.answer;
  const changes = withoutRepairs(
    all,
    doc,
    copiesIn(result.decisions, ({ id, question }) => `${id} ${question}`, keepsAnswer),
  );
  const redacted = redactedIn(changes, context);
  const mayAnswer = context.isPerson || context.actor === null;
  const mayDecide = mayAnswer || context.overrides;
  const addsDecision = changes.some((change) => change.type === 'add' && !isOpen(change.after));
  const judged = new Set<Decision>();
  const withdrawn = changes.filter(
    (change) =>
      change.type === 'remove' &&
      isOpen(change.before) &&
      !(context.actor !== null && mayActFor(change.before.from, context)),
  );
  yield* keptRecords(withdrawn, context, 'a question is withdrawn by the agent that asked it');
  for (const change of changes) {
    if (change.type === 'add') {
      if (!isOpen(change.after) && !mayDecide)
        yield humanOnly('or the coordinator records a decision', change.after, settings);
      else if (
        !isOpen(change.after) &&
        !mayAnswer &&
        (change.after.answered !== null || isPerson(change.after.from, settings))
      )
        yield humanOnly('answers', change.after, settings);
      else if (change.after.from !== null) yield* ownName(change.after, context);
    } else if (change.type === 'remove' && !isOpen(change.before)) {
      yield rewritten(`This edit removes ${quote(change.record)}`, change.before);
    }
    if (change.type !== 'set' || redacted.has(change.before) || judged.has(change.before)) continue;
    const { before, after, field } = change;
    const finding = isOpen(before) ? judgeQuestion(before, after) : judgeSettled(before, after, field);
    if (finding === null) continue;
    judged.add(before);
    yield finding;
  }

  function judgeQuestion(before: Decision, after: Decision): Finding | null {
    const answers = !isOpen(after) || after.answer !== before.answer || after.answered !== before.answered;
    if (answers) return mayAnswer ? null : humanOnly('answers', after, settings);
    if (mayActFor(before.from, context) && mayActFor(after.from, context)) return null;
    const message = `This is the question of ${before.from ?? 'someone else'}. Restore it, and ask your own.`;
    return { code: 'not-owner', message, at: after };
  }

  function judgeSettled(before: Decision, after: Decision, field: string): Finding | null {
    // An answer and its date are often typed in two edits.
    if (field === 'answered' && before.answered === null)
      return mayAnswer ? null : humanOnly('answers', after, settings);
    if (after.status === 'superseded' && onlyNamesSuccessor(before, after, field)) return null;
    const isSuperseded = field === 'status' && after.status === 'superseded';
    const isClarified = field === 'status' && before.status === 'unknown';
    if (!isSuperseded && !isClarified) return rewritten(`The ${field} of a settled decision was changed`, after, field);
    const isPersons = before.answered !== null || isPerson(before.from, settings);
    if (!(isPersons ? mayAnswer : mayDecide)) return humanOnly('overturns this decision', after, settings);
    const hasSuccessor = addsDecision || isClarified || context.overrides;
    return hasSuccessor ? null : rewritten('Nothing replaces this decision', after, field);
  }
};

/** Each side's successor would be in force. */
function* twiceSuperseded({ ours, theirs, versionsOf }: MergeInput<DecisionsDocument>): Generator<Finding> {
  const addsOwn = ({ decisions }: DecisionsDocument): boolean =>
    decisions.map(versionsOf).some((versions) => !versions.base && !(versions.ours && versions.theirs));
  if (!addsOwn(ours) || !addsOwn(theirs)) return;
  for (const at of ours.decisions) {
    const { base, theirs: other } = versionsOf(at);
    if (base?.status !== 'settled' || at.status !== 'superseded' || other?.status !== 'superseded') continue;
    yield {
      code: 'both-changed',
      message: 'Both sides superseded this decision. Keep one successor in force.',
      at,
      field: 'status',
    };
  }
}

function addDecision(file: Editor<DecisionsDocument>, question: string | undefined, answer: string): { id: string } {
  const start = opening(file, 'decisions', file.doc.decisions, 'D1');
  const said = answer + behalfMark(file.context);
  const isAnswered =
    file.context.isPerson && file.doc.decisions.every((other) => other.answered !== null || isOpen(other));
  const answered = isAnswered && file.takes('decisions', 'answered') ? file.stamp('decisions').date : null;
  file.add('decisions', { ...start, question, answer: said, answered, status: 'settled' });
  return { id: start.id ?? question ?? said };
}

/** Questions for a person, and what is settled, such as DECISIONS.md. */
export const DecisionsFile = /* @__PURE__ */ defineFormat({
  kind: 'decisions',
  title: 'Decisions',
  records: {
    decisions: {
      shape: ['table', 'headings', 'bullets'],
      schema: decisionSchema,
      key: 'id',
      noun: 'decision',
      judgesRemovals: true,
      columns: DECISION_COLUMNS,
      optionalColumns: ['status', 'details'],
      holds: holdsDecisions,
      words: { status: DECISION_WORDS },
      codecs: { from: nameCodec, answer: answerCodec },
      roles: { author: 'from', title: 'question', text: 'details' },
      derived: ['status'],
      dialect: decisionDialect,
    },
  },
  nothingFound: {
    code: 'no-decisions',
    message:
      'No decisions were found. Add a table with the columns ID, Date, From, Question, Answer and Answered, or give each decision a heading or list item with an id or a date.',
  },
  rules: [decisionRules],
  conflicts: (merge) => [
    ...crossedEdits(merge.ours.decisions, merge, ['question'], ['answer']),
    ...twiceSuperseded(merge),
  ],
  operations: {
    /** Adds an open question from the actor. */
    ask(file, question: string) {
      const asked = argument(filledText, question, 'question') + behalfMark(file.context);
      const start = opening(file, 'decisions', file.doc.decisions, 'D1');
      file.add('decisions', { ...start, question: asked, status: 'open' });
      return { id: start.id ?? asked };
    },
    /** Settles an open question. Only a person may, or an agent on a person's behalf. */
    answer(file, id: string, answer: string) {
      const decision = file.find('decisions', id);
      if (!isOpen(decision)) file.refuse(rewritten(`${quote(id)} has its answer`, decision, 'answer'));
      const said = argument(filledText, answer, 'answer') + behalfMark(file.context);
      // What a proposal would decide stays, and the answer is the verdict on it.
      const proposal = decision.answer;
      file.set(decision, {
        answer: proposal === null ? said : [proposal, said].join(proposal.includes('\n') ? '\n\n' : ' — '),
        answered: file.layout.has(decision, 'answered') ? file.stamp('decisions').date : undefined,
        status: proposal !== null && REFUSAL.test(said) ? 'rejected' : 'settled',
      });
    },
    /** Adds a decision that is settled already. A person or the coordinator may. */
    record(file, decision: NewDecision) {
      const { question, answer } = argument(newDecisionSchema, decision, 'decision');
      return addDecision(file, question, answer);
    },
    /** Adds a decision that replaces a settled one, whose words stay as they are. */
    supersede(file, id: string, decision: NewDecision) {
      const { question, answer } = argument(newDecisionSchema, decision, 'decision');
      const old = file.find('decisions', id);
      if (old.status !== 'settled') {
        const step = isOpen(old) ? 'Answer it instead' : 'Supersede the decision in force, or record a new one';
        file.refuse({ code: 'invalid-transition', message: `${quote(id)} is ${old.status}. ${step}.`, at: old });
      }
      file.set(old, { status: 'superseded' });
      // With no ids the question is the key, so the successor cannot repeat it.
      const inherited = old.id === null ? undefined : (old.question ?? undefined);
      return addDecision(file, question ?? inherited, answer + supersedesMark(old));
    },
    /** Replaces a decision's answer, or an open question, with a mark. Only a person may. */
    redact(file, id: string) {
      const decision = file.find('decisions', id);
      const field = isOpen(decision) && decision.answer === null ? 'question' : 'answer';
      // What it supersedes must not come back into force.
      const link = / \(supersedes [^()]*\)(?: \(on behalf of [^()]*\))?$/.exec(decision[field] ?? '')?.[0] ?? '';
      file.set(decision, { [field]: redaction(file) + link, details: null });
    },
  },
  queries: {
    /** The questions that wait for a person. */
    open: ({ doc }): Decision[] => doc.decisions.filter(isOpen),
    /** The decisions in force: answered, and neither rejected nor superseded. */
    settled: ({ doc }): Decision[] => doc.decisions.filter(({ status }) => status === 'settled'),
  },
});
