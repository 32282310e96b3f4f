// What a run has put on record stays: no edit loses it, or makes it milder.
import type { Finding } from '../../records/diagnostic.ts';
import type { AutomatedCheck, TestResultsDocument } from '../formats/checks.ts';
import { type ClassificationDocument, RISKS } from '../formats/classification.ts';
import type { PlanDocument } from '../formats/plan.ts';
import type { ReviewDocument } from '../formats/review.ts';
import { roleOf } from '../ids.ts';
import type { RunEdit } from './edit.ts';

/** The keys of the kinds that hold copies of messages and of reviews. */
type Copies = 'archived' | 'pastReview';
type Target = Omit<RunEdit<unknown>, 'before' | 'after'>;

/** Why a file may not go, or null once another file holds its text. */
export function lostFault({ state, path, context }: Target, copies: Copies): Finding | null {
  const text = state.workspace.text(path) ?? '';
  if (context.isPerson || text.trim() === '' || state.copiesOf(copies, text).some((copy) => copy !== path)) return null;
  return copies === 'archived'
    ? { code: 'message-lost', message: 'This edit loses a message. Copy it to messages/archive/ first.' }
    : { code: 'review-lost', message: 'This edit loses a review. Copy it to a new reviews/REVIEW-<n>.md first.' };
}

/** A copy is all that is left of what was moved, so it may only grow. */
export function copyFault(edit: Target, copies: Copies, after: string | null): Finding | null {
  return after?.startsWith(edit.state.workspace.text(edit.path) ?? '') ? null : lostFault(edit, copies);
}

/** A rule that lets an edit lower none of a file's weights, which are named as the message shows them. */
function noMilder<Doc>(
  weigh: (doc: Doc) => Record<string, number>,
  code: string,
  advice: string,
): (edit: RunEdit<Doc>) => Finding | null {
  return ({ before, after, context }) => {
    if (before === null || context.isPerson) return null;
    const left = after === null ? {} : weigh(after);
    const [lowered] = Object.entries(weigh(before)).find(([name, weight]) => (left[name] ?? 0) < weight) ?? [];
    return lowered === undefined ? null : { code, message: `This edit takes back ${lowered}. ${advice}` };
  };
}

function failures(checks: readonly AutomatedCheck[]): Record<string, number> {
  return { 'a failed check': checks.filter(({ result }) => result === 'fail').length };
}

function riskOf({ risk }: Pick<ClassificationDocument, 'risk'>): Record<string, number> {
  return { 'the risk that a person approved': risk === null ? 0 : RISKS.indexOf(risk) };
}

export const milderReview = noMilder<ReviewDocument>(
  ({ verdict, headline, checks, findings }) => ({
    ...failures(checks),
    'a blocking finding': findings.filter(({ severity }) => severity === 'blocking').length,
    'the request for changes': Number([verdict, headline].includes('changes-requested')),
  }),
  'made-milder',
  'Leave the verdict at changes-requested, and have the supervisor start another round of review.',
);

export const milderPlan = noMilder<PlanDocument>(
  (plan) => ({
    ...riskOf(plan),
    'a stage of the approved plan': plan.stages.filter(({ agents }) => agents.length > 0).length,
    'a checkpoint of the approved plan': plan.checkpoints.length,
    'a success criterion of the approved plan': plan.criteria.length,
  }),
  'human-only',
  'Ask a person first.',
);

const milderRisk = noMilder<ClassificationDocument>(riskOf, 'human-only', 'Ask a person first.');

export function classificationFault(edit: RunEdit<ClassificationDocument>): Finding | null {
  return edit.state.awaitsPlan || !edit.state.isActive ? null : milderRisk(edit);
}

const milderResults = noMilder<TestResultsDocument>(
  ({ checks }) => failures(checks),
  'made-milder',
  'Have the tester run the tests again and record what it finds.',
);

/** In a run with no tester, whoever runs the tests records them. */
export function resultsFault(edit: RunEdit<TestResultsDocument>): Finding | null {
  const { state, context } = edit;
  const isTester = (id: string): boolean => roleOf(id) === 'tester';
  const mayRecord = context.actor === null || isTester(context.actor) || !state.agents().some(isTester);
  return mayRecord || !state.isActive ? null : milderResults(edit);
}
