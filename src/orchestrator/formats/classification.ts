import * as z from 'zod/mini';
import { printHeading } from '../../markdown/print.ts';
import { textCodec } from '../../records/codec.ts';
import { defineFormat } from '../../records/define-format.ts';
import type { DocumentOf } from '../../records/format.ts';
import { readAnyLabelled } from '../../records/outline/labelled-anywhere.ts';
import { readNumbered } from '../../records/outline/numbered.ts';
import { count, estimateCodec, isWritten, list, oneOf, pathsCodec, requires, text, wordCodec } from './fields.ts';

export const RISKS = ['low', 'medium', 'high'] as const;
const SCOPES = ['trivial', 'small', 'medium', 'large', 'epic'] as const;
const TYPES = ['feature', 'bugfix', 'refactor', 'migration', 'research', 'docs', 'infra', 'spike'] as const;
const PARALLELISMS = ['independent-fronts', 'shared-core', 'strictly-sequential'] as const;
const NOVELTIES = ['familiar-pattern', 'partially-novel', 'greenfield'] as const;

const schema = z.object({
  scope: oneOf(SCOPES),
  type: oneOf(TYPES),
  risk: oneOf(RISKS),
  parallelism: oneOf(PARALLELISMS),
  novelty: oneOf(NOVELTIES),
});

export type Classification = z.output<typeof schema>;
export type ClassificationDocument = DocumentOf<'run-classification', Record<never, never>, Classification>;

/** plan/CLASSIFICATION.md. No gate depends on it, so its faults are warnings. */
export const ClassificationFile = /* @__PURE__ */ defineFormat({
  kind: 'run-classification',
  title: 'Classification',
  records: {},
  fields: {
    schema,
    reader: readAnyLabelled,
    codecs: {
      scope: wordCodec('scope', SCOPES, {}, 'warning'),
      type: wordCodec('type', TYPES, { bugfix: ['bug fix', 'bug'], docs: ['documentation'] }, 'warning'),
      risk: wordCodec('risk', RISKS, {}, 'warning'),
      parallelism: wordCodec('parallelism', PARALLELISMS, { 'strictly-sequential': ['sequential'] }, 'warning'),
      novelty: wordCodec('novelty', NOVELTIES, { 'familiar-pattern': ['familiar'] }, 'warning'),
    },
  },
  checks: [
    requires<ClassificationDocument>(
      { scope: 'Scope', type: 'Type', risk: 'Risk', parallelism: 'Parallelism', novelty: 'Novelty' },
      'warning',
    ),
  ],
  lints: [isWritten],
});

const PARALLEL_TAG = /\[parallel\b([^\]]{0,200})\]/i;

/** `plan/<stage>-steps.md`: a planner's steps for one stage. */
export const StepsFile = /* @__PURE__ */ defineFormat({
  kind: 'run-steps',
  title: 'Step Breakdown',
  records: {
    steps: {
      schema: z.object({
        number: z.string(),
        name: z.string(),
        files: list,
        action: text,
        exit: text,
        toolCalls: count,
      }),
      key: 'number',
      noun: 'step',
      reader: readNumbered(['Step'], 2),
      columns: { files: ['Files', 'File'], exit: ['Exit', 'Exit criteria'], toolCalls: ['Estimated tool calls'] },
      codecs: { name: textCodec, files: pathsCodec, toolCalls: estimateCodec },
    },
  },
  frame: (title) => `${printHeading(1, title)}\n`,
  lints: [
    ({ doc }) => {
      const message = 'No steps were found. Give each a heading such as "## Step 1 — Add the types".';
      return doc.steps.length === 0 ? [{ code: 'no-steps', severity: 'warning', message }] : [];
    },
  ],
  queries: {
    /** The steps that are tagged `[parallel]`, each with the numbers that its tag names. */
    parallel: ({ doc }) =>
      doc.steps.flatMap(({ number, name }) => {
        const tag = PARALLEL_TAG.exec(name)?.[1];
        return tag === undefined ? [] : { number, with: [...(tag.match(/\d+/g) ?? [])] };
      }),
  },
});

export type StepsDocument = ReturnType<typeof StepsFile.parse>;
