import * as z from 'zod/mini';
import { nameCodec } from '../records/codec.ts';
import { behalfMark, type Context } from '../records/context.ts';
import { defineFormat } from '../records/define-format.ts';
import type { Located } from '../records/diagnostic.ts';
import type { DocumentOf } from '../records/format.ts';
import { underHeading } from '../records/headings.ts';
import { foldLabel } from '../records/names.ts';
import type { Rule } from '../records/rules.ts';
import { argument, filledText } from '../records/validate.ts';
import { isSignedBy, signed } from './agents.ts';
import { FINDING_COLUMNS, FINDING_WORDS, SEVERITY_WORDS } from './findings-words.ts';
import { opening, redaction } from './new-record.ts';
import {
  coordinatorsStep,
  copiesIn,
  isExtended,
  keptRecords,
  ownName,
  redactedIn,
  withoutRepairs,
} from './record-rules.ts';

const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
const STATUSES = ['open', 'triaged', 'in_progress', 'resolved', 'dismissed'] as const;

const findingSchema = z.object({
  id: z.nullable(z.string()),
  date: z.nullable(z.iso.date()),
  from: z.nullable(z.string()),
  component: z.nullable(z.string()),
  severity: z.nullable(z.enum([...SEVERITIES, 'unknown'])),
  text: z.string(),
  status: z.nullable(z.enum([...STATUSES, 'unknown'])),
  /** What follows the status in its cell. */
  note: z.nullable(z.string()),
  /** The body under a heading, or a Details column. */
  details: z.nullable(z.string()),
  fields: z.optional(z.record(z.string(), z.string())),
});

export interface ValidationFinding extends z.output<typeof findingSchema>, Located {}
export type FindingsDocument = DocumentOf<'findings', { findings: typeof findingSchema }, unknown>;
export type FindingSeverity = (typeof SEVERITIES)[number];
export type FindingStatus = (typeof STATUSES)[number];

const rating = { component: z.optional(filledText), severity: z.optional(z.enum(SEVERITIES)) };
const newFindingSchema = z.object({ ...rating, text: filledText, details: z.optional(filledText) });
/** An empty note clears the old one. */
const noteSchema = z.object({ note: z.optional(z.string().check(z.trim())) });
const triageSchema = z.object({ ...rating, ...noteSchema.shape, status: z.optional(z.enum(STATUSES)) });

export type NewFinding = z.input<typeof newFindingSchema>;
export type Triage = z.input<typeof triageSchema>;

export interface ResolveContext extends Context {
  /** Written after the status, such as the commit with the fix. */
  note?: string;
}

const findingRules: Rule<FindingsDocument> = function* ({ changes: all, before, after, context, settings }) {
  const changes = withoutRepairs(
    all,
    before,
    copiesIn(after.findings, ({ id, text }) => `${id} ${text}`),
  );
  const redacted = redactedIn(changes, context);
  yield* keptRecords(changes, context, 'to close a finding, set it to resolved or dismissed');
  for (const change of changes) {
    if (change.type === 'add' && change.after.from !== null) yield* ownName(change.after, context);
    if (change.type !== 'set' || redacted.has(change.before)) continue;
    const { field, after: at } = change;
    const isTriage = field === 'severity' || field === 'component' || (field === 'status' && change.to === 'dismissed');
    if (isTriage && !isSignedBy(at.note, context, settings))
      yield* coordinatorsStep('triages findings', at, context, settings);
    if (field === 'text' && at.text === `~~${change.from}~~`) continue;
    const isFixed = field === 'text' || (['id', 'date', 'from'].includes(field) && change.from !== null);
    if (!isFixed && (field !== 'details' || isExtended(change))) continue;
    const message = `The ${field} of a finding is fixed once written. Restore it, and put the correction after the status or in a new finding.`;
    yield { code: 'finding-rewritten', message, at, field };
  }
};

/** A validator's log, by component, such as VALIDATION.md. */
export const FindingsFile = /* @__PURE__ */ defineFormat({
  kind: 'findings',
  title: 'Validation',
  records: {
    findings: {
      shape: ['table', 'headings', 'bullets'],
      schema: findingSchema,
      key: 'id',
      noun: 'finding',
      judgesRemovals: true,
      columns: FINDING_COLUMNS,
      optionalColumns: ['from', 'details'],
      holds: (has) => has('text') && (has('severity') || (has('status') && (has('id') || has('component')))),
      words: { status: FINDING_WORDS, severity: SEVERITY_WORDS },
      codecs: { from: nameCodec },
      roles: { author: 'from', title: 'text', text: 'details' },
      note: { field: 'note', on: 'status' },
    },
  },
  nothingFound: {
    code: 'no-findings',
    message:
      'No findings were found. Add a table with the columns ID, Date, Component, Severity, Finding and Status, or a heading per finding with Severity and Status fields.',
  },
  rules: [findingRules],
  operations: {
    /** Adds an open finding. */
    report(file, finding: NewFinding) {
      const given = argument(newFindingSchema, finding, 'finding');
      const { findings } = file.doc;
      const added = {
        ...opening(file, 'findings', findings, 'F1'),
        ...given,
        text: given.text + behalfMark(file.context),
      };
      // Most validators do not sign their findings, so a heading or list item gains no field for it.
      const [other] = findings;
      const isSigned = other === undefined || other.fields !== undefined || findings.some(({ from }) => from !== null);
      file.add('findings', {
        ...added,
        from: isSigned ? added.from : null,
        status: file.takes('findings', 'status') ? 'open' : null,
      });
      return { id: added.id ?? added.text };
    },
    /** Rates a finding or moves its status. An open one becomes `triaged` unless a status is given. */
    triage(file, id: string, triage: Triage) {
      const { status, note, ...rated } = argument(triageSchema, triage, 'triage');
      const finding = file.find('findings', id);
      const next = status ?? (finding.status === 'open' ? 'triaged' : undefined);
      file.set(finding, { ...rated, status: next, note: signed(note, file.context) });
    },
    resolve(file, id: string, context: ResolveContext) {
      const { note } = argument(noteSchema, context, 'context');
      const finding = file.find('findings', id);
      if (finding.status === 'resolved') {
        const message = `${id} is resolved already. To reopen it, triage it with the status open.`;
        file.refuse({ code: 'invalid-transition', message, at: finding, field: 'status' });
      }
      file.set(finding, { status: 'resolved', note: signed(note, file.context) });
    },
    /** Replaces a finding's text with a mark, and drops its details. Only a person may. */
    redact(file, id: string) {
      file.set(file.find('findings', id), { text: redaction(file), details: null });
    },
  },
  queries: {
    /** The findings of one component, whatever their status: those that name it, or stand under its heading. Case and markup are ignored. */
    forComponent({ doc }, component: string): ValidationFinding[] {
      const isWanted = (name: string): boolean => foldLabel(name) === foldLabel(component);
      const unassigned = doc.findings.filter(({ component: own }) => own === null);
      const filed = new Set(unassigned.length > 0 ? underHeading(doc.source, unassigned, isWanted) : []);
      const names = (own: string | null): boolean =>
        own !== null && (isWanted(own) || own.split(/[,;、，]| [+&] /).some(isWanted));
      return doc.findings.filter((finding) => filed.has(finding) || names(finding.component));
    },
  },
});
