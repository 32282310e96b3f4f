import * as z from 'zod/mini';
import { stampCodec } from '../../records/codec.ts';
import { behalfMark, type Context } from '../../records/context.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { Finding } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import type { Editor } from '../../records/operation.ts';
import { bodyPlace, partsTitled, readFrontAndBody } from '../../records/outline/front-and-body.ts';
import { topPart } from '../../records/outline/parts.ts';
import type { RuleInput } from '../../records/rules.ts';
import { argument, filledText } from '../../records/validate.ts';
import { eventLog } from './events.ts';
import { count, isWritten, list, oneOf, proseCodec, requires, snakeKeys, stamp, text, wordCodec } from './fields.ts';

const STATUSES = [
  ...['planning', 'awaiting-approval', 'executing', 'paused-hil', 'reviewing'],
  ...['changes-requested', 'committing', 'complete', 'aborted', 'error'],
] as const satisfies string[];

export type RunStatus = (typeof STATUSES)[number];

/** Besides these, every unfinished run may be aborted or end in an error. */
const MOVES: Record<RunStatus, readonly RunStatus[]> = {
  planning: ['awaiting-approval', 'executing'],
  // A run waits here for its plan's approval, and again for the word to commit.
  'awaiting-approval': ['planning', 'executing', 'committing', 'complete'],
  executing: ['paused-hil', 'reviewing', 'awaiting-approval'],
  'paused-hil': ['executing', 'awaiting-approval'],
  reviewing: ['changes-requested', 'executing', 'awaiting-approval', 'committing', 'complete'],
  'changes-requested': ['executing', 'awaiting-approval', 'committing', 'complete'],
  committing: ['complete', 'executing'],
  complete: [],
  aborted: [],
  error: ['planning', 'awaiting-approval', 'executing', 'reviewing', 'aborted'],
};

/** After so many failed reviews, a person decides. */
export const REVIEW_LIMIT = 3;

export function isOver(status: RunStatus | null): boolean {
  return status === 'complete' || status === 'aborted' || status === 'error';
}

const log = eventLog(() => false);
const schema = z.object({
  runId: text,
  startedAt: text,
  status: oneOf(STATUSES),
  /** The number of the stage that runs. */
  stage: text,
  finishedStages: list,
  failedReviews: count,
  text,
});

export type TaskDocument = DocumentOf<'run-task', { log: typeof log.schema }, z.output<typeof schema>>;
export type TaskProgress = Partial<Pick<TaskDocument, 'stage' | 'finishedStages' | 'failedReviews'>>;

/** What a person has to have decided for this move, or null. */
function decisionFor(from: RunStatus | null, to: RunStatus, failedReviews: number): string | null {
  // Either lifts every rule of the run.
  if (to === 'aborted' || to === 'error') return 'end a run early';
  if (from === 'error') return 'resume a run that ended in an error';
  if (to === 'committing' || (to === 'complete' && from !== 'committing')) return 'confirm the commit';
  if (from === null) return to === 'planning' || to === 'awaiting-approval' ? null : 'approve the plan';
  if (to !== 'executing') return null;
  if (from === 'planning' || from === 'awaiting-approval') return 'approve the plan';
  const isAtLimit = from === 'changes-requested' && failedReviews >= REVIEW_LIMIT;
  return isAtLimit ? `send the work back after ${failedReviews} failed reviews` : null;
}

function* statusRules({ changes, before, after, context }: RuleInput<TaskDocument>): Generator<Finding> {
  const [from, to] = [before.status, after.status];
  const at = changes.find((change) => change.collection === 'file')?.after;
  const [failed, counted] = [before.failedReviews ?? 0, after.failedReviews ?? 0];
  const least = failed + Number(from === 'reviewing' && to === 'changes-requested');
  if (counted !== least && from !== null && to !== null && !context.isPerson) {
    const message = `The run has had ${least} failed ${least === 1 ? 'review' : 'reviews'}. Write "failed_reviews: ${least}" in the front matter in the same edit.`;
    yield { code: 'uncounted-review', message, at, field: 'failedReviews' };
  }
  // A status that could not be read may be corrected to any other.
  if (to === null || from === to || (from === null && before.source.trim() !== '')) return;
  if (from !== null && !MOVES[from].includes(to) && (isOver(from) || (to !== 'aborted' && to !== 'error'))) {
    const step = MOVES[from].length === 0 ? 'Start a new run' : `Set it to one of: ${MOVES[from].join(', ')}`;
    yield {
      code: 'invalid-transition',
      message: `A run cannot go from ${from} to ${to}. ${step}.`,
      at,
      field: 'status',
    };
    return;
  }
  const decision = context.isPerson ? null : decisionFor(from, to, failed);
  if (decision === null) return;
  const message = `Only a person may ${decision}. Ask one, and record the answer in a log line that ends with "(on behalf of <their name>)".`;
  yield { code: 'human-only', message, at, field: 'status' };
}

function addEvent(file: Editor<TaskDocument>, event: string, note: string): void {
  const said = `${file.actor}: ${argument(filledText, note, 'note')}${behalfMark(file.context)}`;
  file.add('log', { at: stamp(file.context), event, text: said });
}

/** task.md: what the person asked for, and where the run stands. */
export const TaskFile = /* @__PURE__ */ defineFormat({
  kind: 'run-task',
  title: 'Task',
  records: { log },
  fields: {
    schema,
    frontMatter: true,
    columns: snakeKeys(schema),
    codecs: {
      startedAt: stampCodec,
      status: wordCodec('status', STATUSES, { complete: ['completed', 'done'], aborted: ['cancelled'] }),
      text: proseCodec,
    },
    reader: readFrontAndBody({
      places(page) {
        const top = topPart(page);
        return { text: bodyPlace(page, top.body ? top : (partsTitled(page, /^(?:task|description)$/)[0] ?? top)) };
      },
    }),
  },
  rules: [statusRules],
  checks: [requires<TaskDocument>({ status: 'status' })],
  lints: [isWritten],
  // The person's own task text is no signature.
  signatureIn: (change) => (change.type === 'add' ? change.after.text : null),
  operations: {
    /** Moves the run to another status, and logs why. The context may bring the progress that goes with it. */
    setStatus(file, status: RunStatus, note: string, progress: Context & TaskProgress) {
      const wanted = argument(z.enum(STATUSES), status, 'status');
      if (wanted === file.doc.status)
        file.refuse({
          code: 'invalid-transition',
          message: `The run is ${wanted} already. Read task.md again before you decide.`,
        });
      const { stage, finishedStages, failedReviews } = progress;
      file.setFields({ status: wanted, stage, finishedStages, failedReviews });
      addEvent(file, wanted, note);
    },
    /** Logs an event, with the progress that it brings. */
    record(file, event: string, note: string, { stage, finishedStages, failedReviews }: Context & TaskProgress) {
      file.setFields({ stage, finishedStages, failedReviews });
      addEvent(file, argument(z.string().check(z.regex(/^[a-z][\w-]{0,30}$/i)), event, 'event'), note);
    },
  },
});
