// A file may hold questions with answers, or decisions alone. Both read as the same records.

import * as z from 'zod/mini';
import type { Located } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import { list } from '../records/vocabulary.ts';
import { LABELS } from './labels.ts';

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
      'proposed, pending, draft, asked, waiting, awaiting, undecided, unanswered, unresolved, outstanding, to decide, to be decided, under discussion, in review, needs decision, deferred, ❓, [ ]',
    ),
    settled: list(
      'accepted, decided, answered, approved, adopted, agreed, active, final, locked, confirmed, resolved, implemented, done, closed, ✅, [x]',
    ),
    rejected: list('declined, denied, withdrawn, discarded, not adopted, not chosen, considered and rejected'),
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
