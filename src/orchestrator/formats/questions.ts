// hil/: a file per question, their index, and the log of answers.
import * as z from 'zod/mini';
import { printHeading } from '../../markdown/print.ts';
import { isEmpty, stampCodec, textCodec } from '../../records/codec.ts';
import { behalfMark } from '../../records/context.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { Finding } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import { foldBareLabel, sameName } from '../../records/names.ts';
import { readFrontAndBody, sectionPlace } from '../../records/outline/front-and-body.ts';
import { readItems } from '../../records/outline/items.ts';
import type { RuleInput } from '../../records/rules.ts';
import { argument, filledText } from '../../records/validate.ts';
import { datedEntry, eventLog } from './events.ts';
import { isWritten, oneOf, proseCodec, requires, snakeKeys, stamp, text, wordCodec } from './fields.ts';

export const CATEGORIES = [
  'security',
  'schema',
  'dependency',
  'irreversible',
  'cost',
  'scope-change',
  'other',
] as const;
const STATUSES = ['pending', 'answered'] as const;

export type Category = (typeof CATEGORIES)[number];

const statusCodec = wordCodec('status', STATUSES, { pending: ['open', 'waiting'], answered: ['resolved', 'closed'] });
const categoryCodec = wordCodec('category', CATEGORIES, { 'scope-change': ['scope'] }, 'warning');

const option = z.object({ label: z.string(), text: z.string() });
const schema = z.object({
  id: text,
  askedAt: text,
  from: text,
  category: oneOf(CATEGORIES),
  status: oneOf(STATUSES),
  answeredAt: text,
  answeredBy: text,
  chosenOption: text,
  context: text,
  question: text,
  recommendation: text,
  answer: text,
  interpretation: text,
});

export type QuestionDocument = DocumentOf<'run-question', { options: typeof option }, z.output<typeof schema>>;

const answerSchema = z.strictObject({
  /** The person's own words. */
  text: filledText,
  /** The label of the chosen option. */
  option: z.optional(filledText),
  interpretation: z.optional(filledText),
});

export type Answer = z.input<typeof answerSchema>;

function* answerRules({ changes, before, after, context }: RuleInput<QuestionDocument>): Generator<Finding> {
  if (context.isPerson) return;
  const sets = changes.flatMap((change) => (change.type === 'set' && change.collection === 'file' ? change : []));
  const settled = ['status', 'question', 'answer', 'answeredBy', 'chosenOption'];
  const rewritten = sets.find(({ field, from }) => settled.includes(field) && !isEmpty(from));
  // The answer may be no more than an option's label.
  const hasOtherOptions = changes.some(({ collection }) => collection === 'options');
  if (before.status === 'answered' && (rewritten || hasOtherOptions)) {
    const message = 'This question has been answered, and the edit changes it. Restore it, and ask a new question.';
    yield { code: 'decision-rewritten', message, at: rewritten?.after, field: rewritten?.field };
  } else if (before.status !== 'answered' && after.status === 'answered') {
    const message =
      'Only a person answers a question. Ask one, and record it with "answered_by: <your id> (on behalf of <their name>)".';
    yield { code: 'human-only', message, at: sets[0]?.after, field: 'status' };
  }
}

/** `hil/QUESTION-<n>.md`. The answer is a second `---` block at the end, which overrides the first. */
export const QuestionFile = /* @__PURE__ */ defineFormat({
  kind: 'run-question',
  title: 'Decision Needed',
  records: {
    options: {
      schema: option,
      key: 'label',
      noun: 'option',
      codecs: { label: textCodec, text: textCodec },
      reader: readItems({
        groupOf: (title) => (foldBareLabel(title) === 'options' ? 'options' : null),
        prose: 'lines',
        read(line) {
          const [, label, said] = /^(?:\*\*)?(?:Option )?\(?([A-Z])[).:](?:\*\*)?\s+(.*)$/s.exec(line) ?? [];
          return label === undefined ? null : { label, text: said };
        },
        print: ({ label, text: said }) => `${label}) ${said}`,
        home: () => ({ group: 'options', opening: ['## Options'], marker: '' }),
      }),
    },
  },
  fields: {
    schema,
    frontMatter: 'appended',
    columns: snakeKeys(schema, { id: ['question_id', 'id'], from: ['from_agent', 'from'] }),
    codecs: {
      askedAt: stampCodec,
      answeredAt: stampCodec,
      category: categoryCodec,
      status: statusCodec,
      ...Object.fromEntries(
        ['context', 'question', 'recommendation', 'answer', 'interpretation'].map((name) => [name, proseCodec]),
      ),
    },
    reader: readFrontAndBody({
      appends: 'answeredAt',
      places: (page) => ({
        context: sectionPlace(page, 'Context', /^context$/),
        question: sectionPlace(page, 'The Question', /^(?:the )?question$/),
        recommendation: sectionPlace(page, 'Recommendation', /^recommendation$/),
        answer: sectionPlace(page, 'Answer', /^answer$/),
        interpretation: sectionPlace(page, 'Interpretation', /^interpretation$/),
      }),
    }),
  },
  prepare: (content) => ({ status: 'pending' as const, ...content }),
  frame(title, { context, options = [] }) {
    const blocks = [
      printHeading(1, title),
      context && '## Context',
      '## The Question',
      options.length > 0 && '## Options',
    ];
    return `${blocks.filter(Boolean).join('\n\n')}\n`;
  },
  rules: [answerRules],
  checks: [requires<QuestionDocument>({ status: 'status' })],
  lints: [isWritten],
  signatureIn: (change) => (change.type === 'set' && change.field === 'answeredBy' ? change.to : null),
  operations: {
    /** Appends the answer. The actor is a person, or acts on behalf of one. */
    answer(file, given: Answer) {
      const { text: answer, option: label, interpretation } = argument(answerSchema, given, 'answer');
      if (file.doc.status === 'answered')
        file.refuse({ code: 'decision-rewritten', message: 'This question has been answered. Ask a new one.' });
      const chosen = file.doc.options.find((one) => sameName(one.label, label));
      file.setFields({
        status: 'answered',
        answeredAt: stamp(file.context),
        answeredBy: file.actor + behalfMark(file.context),
        chosenOption: label && (chosen ?? file.find('options', label)).label,
        answer,
        interpretation,
      });
    },
  },
});

/** hil/INDEX.md: a row per question. */
export const QuestionIndexFile = /* @__PURE__ */ defineFormat({
  kind: 'run-question-index',
  title: 'Questions',
  records: {
    questions: {
      schema: z.object({
        id: z.string(),
        asked: text,
        from: text,
        category: oneOf(CATEGORIES),
        status: oneOf(STATUSES),
        answer: text,
      }),
      key: 'id',
      noun: 'question',
      columns: { id: ['ID', '#'] },
      codecs: { asked: stampCodec, category: categoryCodec, status: statusCodec },
    },
  },
});

export type QuestionIndexDocument = ReturnType<typeof QuestionIndexFile.parse>;

/** hil/ANSWERS.md: every answer, in order. `log` holds its `[time] answered — text` lines, and `entries` the dated headings and rows. */
export const AnswersFile = /* @__PURE__ */ defineFormat({
  kind: 'run-answers',
  title: 'Answers',
  records: {
    log: eventLog(() => true),
    entries: {
      shape: ['headings', 'table'],
      schema: datedEntry,
      columns: { date: ['Date', 'Answered', 'When'], text: ['Answer'] },
      appendOnly: true,
    },
  },
  operations: {
    append(file, message: string) {
      const said = argument(filledText, message, 'message') + behalfMark(file.context);
      file.add('log', { at: stamp(file.context), event: 'answered', text: said });
    },
  },
});

export type AnswersDocument = ReturnType<typeof AnswersFile.parse>;
