// Questions, reviews and the commit.
import * as z from 'zod/mini';
import { excerpt, listed, quote } from '../../records/diagnostic.ts';
import { looseId } from '../../records/names.ts';
import { argument, filledText } from '../../records/validate.ts';
import type { WorkspaceFile } from '../../workspace/layout.ts';
import {
  type Answer,
  type AnswersFile,
  CATEGORIES,
  type QuestionDocument,
  type QuestionFile,
  type QuestionIndexFile,
} from '../formats/questions.ts';
import { type ReviewFile, type ReviewVerdict, SEVERITIES, VERDICTS } from '../formats/review.ts';
import { REVIEW_LIMIT } from '../formats/task.ts';
import { FILES, insideRun } from '../places.ts';
import { indexKey } from '../rules/lints.ts';
import { questionId } from '../state.ts';
import type { RunChange } from './change.ts';
import { countFailure, setReviewAside } from './lifecycle.ts';

const questionSchema = z.strictObject({
  question: filledText,
  category: z._default(z.enum(CATEGORIES), 'other'),
  context: z.optional(filledText),
  /** They get the labels A, B, C and so on. */
  options: z._default(z.array(filledText).check(z.maxLength(26)), []),
  recommendation: z.optional(filledText),
});

const reviewSchema = z.strictObject({
  /** What the checks and findings imply, unless set. */
  verdict: z.optional(z.enum(VERDICTS)),
  summary: z.optional(filledText),
  checks: z._default(
    z.array(
      z.strictObject({
        name: filledText,
        result: z.enum(['pass', 'fail', 'skipped']),
        details: z.optional(filledText),
      }),
    ),
    [],
  ),
  findings: z._default(
    z.array(z.strictObject({ severity: z.enum(SEVERITIES), location: z.optional(filledText), text: filledText })),
    [],
  ),
});

export type NewQuestion = z.input<typeof questionSchema>;
export type NewReview = z.input<typeof reviewSchema>;

/** Brings a question's row in line with its file, or adds the row. */
function indexQuestion(
  change: RunChange,
  id: string,
  { askedAt, from, category, status, answer, chosenOption }: QuestionDocument,
): void {
  const said = answer && (chosenOption ? `${chosenOption}) ` : '') + excerpt(answer, 80);
  // The index takes "none" for no answer at all.
  const shown = said && `"${said}"`;
  change.apply<typeof QuestionIndexFile>(FILES.index, (format, text) =>
    format.update(
      text,
      ({ questions }) => {
        const row = questions.find((one) => indexKey(one.id) === indexKey(id));
        if (row) Object.assign(row, { status, answer: shown });
        else questions.push({ id, asked: askedAt, from, category, status, answer: shown });
      },
      change.context,
    ),
  );
}

export function ask(change: RunChange, given: NewQuestion): void {
  const { options, ...content } = argument(questionSchema, given, 'question');
  const path = change.freePath((count) => `hil/QUESTION-${count}.md`);
  const id = path.replace(/\D/g, '');
  const labelled = options.map((text, index) => ({ label: String.fromCharCode(65 + index), text }));
  change.create<typeof QuestionFile>(path, {
    ...content,
    id,
    askedAt: change.now,
    from: change.context.actor,
    options: labelled,
  });
  indexQuestion(change, id, change.state.read(path) as QuestionDocument);
  if (change.state.status === 'executing') change.setStatus('paused-hil', `Question ${id}.`);
  change.transaction.extra.id = id;
}

function questionFile(change: RunChange, id: string): WorkspaceFile<QuestionDocument> {
  const files = change.state.workspace.files<QuestionDocument>('question');
  const step = files.length === 0 ? 'The run has none' : `Use one of: ${listed(files.map(questionId))}`;
  const found = files.find((file) => looseId(questionId(file)) === indexKey(id));
  return (
    found ??
    change.refuse(FILES.index, { code: 'unknown-question', message: `There is no question ${quote(id)}. ${step}.` })
  );
}

export function answer(change: RunChange, given: string | number, reply: Answer): void {
  const file = questionFile(change, String(given));
  const [id, path] = [questionId(file), insideRun(change.state.folder, file.path) as string];
  change.apply<typeof QuestionFile>(path, (format, text) => format.answer(text, reply, change.context));
  const doc = change.state.read(path) as QuestionDocument;
  indexQuestion(change, id, doc);
  const entry = `Question ${id}: ${excerpt(doc.question ?? '', 200)} Answer: ${doc.answer}`;
  change.apply<typeof AnswersFile>(FILES.answers, (format, text) => format.append(text, entry, change.context));
  const { state } = change;
  if (state.status === 'paused-hil' && state.openQuestions().length === 0)
    change.setStatus('executing', `Question ${id} is answered.`);
}

export function requestReview(change: RunChange): void {
  if (change.state.status === 'executing') setReviewAside(change);
  change.releaseAll(change.state.locks?.locks.map(({ agent }) => agent) ?? []);
  change.setStatus('reviewing', 'Ready for review.');
}

function verdictOf({ checks, findings }: z.output<typeof reviewSchema>): ReviewVerdict {
  const has = (severity: string): boolean => findings.some((finding) => finding.severity === severity);
  if (has('blocking') || checks.some(({ result }) => result === 'fail')) return 'changes-requested';
  return has('comment') ? 'approved-with-comments' : 'approved';
}

export function recordReview(change: RunChange, given: NewReview): void {
  const review = argument(reviewSchema, given, 'review');
  const { verdict = verdictOf(review) } = review;
  const findings = SEVERITIES.flatMap((severity) => review.findings.filter((finding) => finding.severity === severity));
  const content = { ...review, findings, verdict, runId: change.runId, reviewedAt: change.now };
  const message = `The run is ${change.state.status}, so there is nothing to review. Have the supervisor request a review first.`;
  if (change.state.status !== 'reviewing') change.refuse(FILES.review, { code: 'not-reviewing', message });
  change.create<typeof ReviewFile>(FILES.review, content);
  if (verdict === 'changes-requested') countFailure(change);
  const needsPerson = verdict === 'changes-requested' && (change.state.task?.failedReviews ?? 0) >= REVIEW_LIMIT;
  Object.assign(change.transaction.extra, { verdict, needsPerson });
}

export function override(change: RunChange, reason: string): void {
  if (change.state.review === null)
    change.refuse(FILES.review, {
      code: 'review-required',
      message: 'There is no review to override. Have the work reviewed.',
    });
  change.apply<typeof ReviewFile>(FILES.review, (format, text) => format.override(text, reason, change.context));
  change.record('review-overridden', reason, {});
}

const commitsSchema = z.array(
  z.strictObject({ sha: z.string().check(z.regex(/^[\da-f]{7,64}$/)), message: filledText }),
);

export type Commits = z.input<typeof commitsSchema>;

export function commit(change: RunChange, given: Commits): void {
  const commits = argument(commitsSchema, given, 'list of commits').map(
    ({ sha, message }) => `${sha} ${excerpt(message, 72)}`,
  );
  change.setStatus('complete', commits.length === 0 ? 'Nothing to commit.' : `Committed ${commits.join('; ')}`);
}
