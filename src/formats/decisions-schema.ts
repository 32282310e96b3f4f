// A file may hold questions with answers, or decisions alone. Both read as the same records.
import * as z from 'zod/mini';
import { type Codec, textCodec } from '../records/codec.ts';
import type { Located } from '../records/diagnostic.ts';
import { labelOf } from '../records/field-lines.ts';
import type { DocumentOf } from '../records/format.ts';
import { foldLabel, isBlank, looseId } from '../records/names.ts';
import type { Dialect, Respelling } from '../records/spec.ts';
import { LABELS, list } from './labels.ts';

export const decisionSchema = z.object({
  id: z.nullable(z.string()),
  date: z.nullable(z.iso.date()),
  from: z.nullable(z.string()),
  /** The question, or a decision's title. Null where the decision is one statement. */
  question: z.nullable(z.string()),
  answer: z.nullable(z.string()),
  /** The day on which a person answered. */
  answered: z.nullable(z.iso.date()),
  /** As the file states it. Otherwise it follows from the answer, and from what later decisions supersede. */
  status: z.enum(['open', 'settled', 'rejected', 'superseded', 'unknown']),
  /** What else stands under a heading, such as the reasons. */
  details: z.nullable(z.string()),
  fields: z.optional(z.record(z.string(), z.string())),
});

export interface Decision extends z.output<typeof decisionSchema>, Located {}
export type DecisionStatus = Decision['status'];
export type DecisionsDocument = DocumentOf<'decisions', { decisions: typeof decisionSchema }, unknown>;

export const DECISION_COLUMNS = {
  id: [...LABELS.id, ...list('ADR, Decision ID, Q#')],
  date: [...LABELS.date, 'Asked'],
  from: [
    ...list('From, Asked by, Decided by, Decider, Deciders, Made by, Entscheider, 决策者, 決定者'),
    ...LABELS.from,
  ],
  question: [...list('Question, 问题, 問題, 質問, 질문, Вопрос, Pregunta, Pergunta, Domanda, Frage'), ...LABELS.title],
  answer: list(
    'Answer, Decision, Decision outcome, Resolution, Outcome, Choice, Chosen, Ruling, 回答, 决定, 决策, 決定, 결정, Ответ, Решение, Respuesta, Decisión, Resposta, Decisão, Decisione, Antwort, Entscheidung, Décision',
  ),
  answered: list('Answered, Answered on, Date answered, Decided on, Resolved on'),
  status: LABELS.status,
  details: LABELS.details,
};

export const DECISION_WORDS = [
  {
    open: list(
      'proposed, pending, draft, asked, waiting, awaiting, undecided, unanswered, under discussion, in review, needs decision, deferred, ❓, [ ]',
    ),
    settled: list(
      'accepted, decided, answered, approved, adopted, agreed, active, final, locked, confirmed, resolved, implemented, done, closed, ✅, [x]',
    ),
    rejected: list('declined, denied, withdrawn'),
    superseded: list('replaced, deprecated, obsolete, reversed, reverted, revoked, retired'),
  },
  {
    open: list('待定, 提议'),
    settled: list('已采纳, 已接受, 已决定, 已确认'),
    rejected: ['已拒绝'],
    superseded: list('已取代, 已废弃'),
  },
  { open: list('提案, 検討中'), settled: list('採用, 承認, 承認済み'), rejected: ['却下'], superseded: ['廃止'] },
  {
    open: ['предложено'],
    settled: list('принято, утверждено'),
    rejected: ['отклонено'],
    superseded: list('заменено, устарело'),
  },
  {
    open: list('propuesta, pendiente'),
    settled: list('aceptada, aceptado, aprobada'),
    rejected: ['rechazada'],
    superseded: ['reemplazada'],
  },
  {
    open: list('proposta, pendente'),
    settled: list('aceita, aceito, aprovada'),
    rejected: ['rejeitada'],
    superseded: ['substituída'],
  },
  {
    open: list('offen, vorgeschlagen'),
    settled: list('akzeptiert, angenommen, beschlossen'),
    rejected: ['abgelehnt'],
    superseded: ['ersetzt'],
  },
];

const NOT_YET = /^(?:open$|(?:pending|unanswered|todo|tbd|waiting|awaiting|not yet|no answer)\b|待定|未定)/;

/** `_(waiting for Operator)_`, `⏳` or a comment. With a day of answering, the same words are an answer. */
function isPlaceholder({ answer, answered }: Decision): boolean {
  if (answer === null || answered !== null || answer.length > 60) return false;
  return /^(?:[⏳❓⌛]|<!--.*-->$)/su.test(answer) || (/\p{L}/u.test(answer) && NOT_YET.test(foldLabel(answer)));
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

const SUPERSEDES = /(?<!never |not )\bsupersedes\W{1,6}?(?:“([^”\n]{1,300})”|([\p{L}#-]{0,20}\d+))/giu;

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

function statesQuestion(details: string | null): boolean {
  return labelOf(details?.slice(0, 80) ?? '')?.toLowerCase() === 'question';
}

function impliedStatus({ question }: Decision, isAsked: boolean): DecisionStatus {
  if (isAsked) return 'open';
  return /^~~[^~]+~~$/.test(question ?? '') ? 'superseded' : 'settled';
}

/** Settles what the file leaves unsaid. Returns whether it states the status. */
function complete(decision: Decision): boolean {
  if (isPlaceholder(decision)) decision.answer = '';
  const { id, question, answer, details, status } = decision;
  const isAsked =
    answer === '' ||
    (answer === null &&
      (statesQuestion(details) || /[?？]\W{0,3}$/.test(question?.slice(-4) ?? '') || /^O?Q-?\d/.test(id ?? '')));
  decision.answer = answer || null;
  if (status === null) decision.status = impliedStatus(decision, isAsked);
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
  chooseTables: (tables) =>
    tables.filter(({ columns, labels }) => {
      const [decision, choice] = [
        labels.indexOf('decision'),
        labels.findIndex((label) => /^(?:choice|chosen|answer)$/.test(label)),
      ];
      // Beside a Choice column, Decision names what was to be decided.
      if (columns.question === undefined && decision !== -1 && choice !== -1)
        Object.assign(columns, { question: decision, answer: choice });
      return decision !== -1 || holdsDecisions((field) => columns[field] !== undefined);
    }),
  link({ records }) {
    const decisions = records as unknown as readonly Decision[];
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
    };
  },
};
