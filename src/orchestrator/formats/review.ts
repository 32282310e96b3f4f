import * as z from 'zod/mini';
import { encodeLine } from '../../markdown/escape.ts';
import { printHeading } from '../../markdown/print.ts';
import { stampCodec, textCodec } from '../../records/codec.ts';
import { behalfMark } from '../../records/context.ts';
import { defineFormat } from '../../records/define-format.ts';
import { type Finding, listed } from '../../records/diagnostic.ts';
import type { DocumentOf } from '../../records/format.ts';
import { foldBareLabel, foldLabel } from '../../records/names.ts';
import { bodyPlace, partsTitled, readFrontAndBody, sectionPlace } from '../../records/outline/front-and-body.ts';
import { readItems } from '../../records/outline/items.ts';
import type { Place } from '../../records/outline/places.ts';
import type { Page } from '../../records/page.ts';
import type { RuleInput } from '../../records/rules.ts';
import { argument, filledText } from '../../records/validate.ts';
import { checkList } from './checks.ts';
import { isWritten, oneOf, proseCodec, snakeKeys, text, wordCodec } from './fields.ts';

export const VERDICTS = ['approved', 'approved-with-comments', 'changes-requested'] as const;
export const SEVERITIES = ['blocking', 'comment', 'note'] as const;
const HEADINGS: Record<string, string> = {
  blocking: '### 🔴 Blocking',
  comment: '### 🟡 Comments',
  note: '### 🟢 Notes',
};

export type ReviewVerdict = (typeof VERDICTS)[number];

const CHECKS_TITLE =
  /^(?:\d+ )?(?:(?:automated|static|ci) (?:checks?|tests?)\b|(?:checks?|tests?)(?: results?| run)?$)/;
const isChecksTitle = (title: string): boolean => CHECKS_TITLE.test(foldBareLabel(title));

function checksGroup(title: string, within: string | null): string {
  if (isChecksTitle(title)) return 'checks';
  return /^(?:findings|(?:non )?blocking|comments|notes|verdict|summary)\b/.test(foldBareLabel(title))
    ? 'other'
    : (within ?? 'other');
}

const checks = checkList({ groupOf: checksGroup, groupAfter: checksGroup }, 'Automated Checks', false);
const finding = z.object({ severity: z.enum(SEVERITIES), location: text, text: z.string() });
const schema = z.object({
  runId: text,
  reviewedAt: text,
  verdict: oneOf(VERDICTS),
  overriddenBy: text,
  overrideReason: text,
  /** What the `## Verdict:` heading says. */
  headline: oneOf(VERDICTS),
  summary: text,
});

export type ReviewDocument = DocumentOf<
  'run-review',
  { checks: typeof checks.schema; findings: typeof finding },
  z.output<typeof schema>
>;

const NOTHING =
  /^(?:none|nothing|n a|(?:there (?:are|were|is) )?no (?:\w+ ){0,2}(?:issues?|findings?|blockers?|comments?|notes?|problems?))(?: (?:were|was|are|found|identified|noted|remaining|remains?|left|blocking|to|report|at|in|from|this|cycle|round|review|time|\d+))*$/;
const LABEL = /^(?:(?:non )?blocking|blockers?|must fix|) ?(?:comments?|suggestions?|notes?|findings?|issues?)?$/;

/** Whether an item's first sentence only says that there is nothing, or it has been struck out. */
function saysNothing(item: string): boolean {
  const [first = ''] = item
    .slice(0, 200)
    .replace(/^[\s(*_]+/, '')
    .split(/[.;(—–]| - /, 1);
  return item.startsWith('~~') || NOTHING.test(foldLabel(first)) || !/[^\s\p{P}]/u.test(item);
}

function severityOf(title: string, within: string | null): string | null {
  const label = foldBareLabel(title);
  // Under a severity, a subheading that is more than a label is one finding.
  if (SEVERITIES.some((severity) => severity === within) && !LABEL.test(label)) return within;
  const isSettled =
    /\b(?:resolved|fixed|addressed|previous|prior)\b/i.test(title) && !/\b(?:not|still|open|un\w+ed)\b/i.test(title);
  if (isSettled && /\b(?:findings?|issues?|blockers?|blocking|comments)\b/i.test(title)) return 'settled';
  if (within === 'settled') return within;
  if (/🟡|non.?blocking|^\W*(?:comments?|suggestions?)\b/i.test(title)) return 'comment';
  if (/🔴|\bblock(?:ing|ers?)\b|\bmust.fix/i.test(title)) return 'blocking';
  if (/^checklist\b/.test(label)) return 'checklist';
  return /🟢|^\W*notes?\b/i.test(title) ? 'note' : within;
}

const findings = readItems({
  groupOf: (title, within) => (/^\W*code review\b/i.test(title) ? null : severityOf(title, within)) ?? 'unsorted',
  groupAfter: (line, within) => severityOf(line, LABEL.test(foldBareLabel(line)) ? null : within) ?? within,
  prose: 'paragraphs',
  read(item, group, kind) {
    // In the checklist, a cross blocks. A line that shows the other marks too is their legend.
    const isCrossed = group === 'checklist' && item.includes('❌') && !item.includes('✅');
    const severity =
      isCrossed || (group !== 'settled' && kind === 'item' && item.startsWith('🔴')) ? 'blocking' : group;
    if (!SEVERITIES.some((known) => known === severity) || saysNothing(item)) return null;
    const [head = '', location] = /^\*\*`?([^*`\n]{1,300})`?\*\*(?:\s[—–-]|:)\s/.exec(item) ?? [];
    return { severity, location, text: item.slice(head.length) };
  },
  print: ({ location, text: said = '' }) => (location ? `**${location}** — ${said}` : said),
  home: ({ severity = 'comment' }) => ({
    group: severity,
    opening: [HEADINGS[severity] ?? ''],
    marker: severity === 'note' ? '- ' : '1. ',
  }),
});

function verdictPlaces(page: Page): Record<'headline' | 'summary', Place> {
  const [part] = partsTitled(page, /^verdict\b/);
  if (!part?.heading)
    return { headline: { text: undefined, rewrite: () => [] }, summary: sectionPlace(page, 'Summary', /^summary$/) };
  const span = { start: part.heading.textStart, end: part.heading.textEnd };
  const stated = /verdict\W{0,2}[:—–-] *(.+)/i.exec(part.title)?.[1];
  return {
    headline: { text: stated, span, rewrite: (verdict) => [{ ...span, text: encodeLine(`Verdict: ${verdict}`) }] },
    summary: bodyPlace(page, part),
  };
}

function objections(doc: ReviewDocument): Record<'failed' | 'blocking', string[]> {
  return {
    failed: doc.checks.flatMap(({ name, result }) => (result === 'fail' ? (name ?? 'a check') : [])),
    blocking: doc.findings.flatMap((one) => (one.severity === 'blocking' ? (one.location ?? one.text) : [])),
  };
}

/** Why this review does not let the work through, or null. An override lifts findings, but never a failed check. */
export function objectionOf(doc: ReviewDocument): string | null {
  const { failed, blocking } = objections(doc);
  const damage = doc.diagnostics.find(({ severity }) => severity === 'error');
  const verdicts = [doc.verdict, doc.headline].filter((verdict) => verdict !== null);
  if (failed.length > 0) return `these checks failed: ${listed(failed)}`;
  const unknown = doc.checks.find(({ result }) => result === null);
  if (unknown) return `the check on line ${unknown.position.start.line} has no result`;
  if (damage) return `line ${damage.position.start.line} of it cannot be read`;
  if (verdicts.length === 0) return 'it states no verdict';
  if (doc.overriddenBy !== null) return null;
  if (blocking.length > 0) return `it has blocking findings: ${listed(blocking, 3)}`;
  return verdicts.includes('changes-requested') ? 'its verdict is changes-requested' : null;
}

function* checkVerdict({ doc }: { doc: ReviewDocument }): Generator<Finding> {
  const verdict = doc.verdict ?? doc.headline;
  const isUnread = doc.source.trim() === '' || doc.diagnostics.some(({ severity }) => severity === 'error');
  if (verdict === null && !isUnread)
    yield {
      code: 'missing-field',
      field: 'verdict',
      message: `The review states no verdict. Add "verdict:" with one of ${VERDICTS.join(', ')}.`,
    };
  if (doc.headline !== null && verdict !== doc.headline) {
    const message = `The front matter says ${verdict}, and the heading says ${doc.headline}. Make them agree.`;
    yield { code: 'verdict-mismatch', message, field: 'headline' };
  }
  const approves = verdict !== null && verdict !== 'changes-requested';
  for (const at of approves || doc.overriddenBy !== null ? doc.checks.filter(({ result }) => result === 'fail') : []) {
    const message = `The check ${at.name ?? 'here'} failed, which nobody can approve or override. Leave the verdict at changes-requested until it passes.`;
    yield { code: 'failed-check', message, at, record: at.name ?? '' };
  }
  for (const at of doc.checks.filter(({ result }) => result === null)) {
    const message = `The check ${at.name ?? 'here'} has no result. Start it with PASS, FAIL or N/A.`;
    yield { code: 'unknown-result', severity: approves ? 'error' : 'warning', message, at };
  }
  if (approves && doc.checks.length === 0) {
    const message =
      'The review approves, but lists no automated checks. List each under "## Automated Checks", as N/A if need be.';
    yield { code: 'no-results', severity: 'warning', message };
  }
  for (const at of approves ? doc.findings.filter(({ severity }) => severity === 'blocking') : []) {
    yield {
      code: 'blocking-finding',
      message: `The verdict is ${verdict}, but this finding blocks. Set it to changes-requested.`,
      at,
    };
  }
}

function* overrideRules({ before, after, context }: RuleInput<ReviewDocument>): Generator<Finding> {
  if (after.overriddenBy === null || after.overriddenBy === before.overriddenBy) return;
  const message =
    'Only a person may override a review. Ask one, and write "overridden_by: <your id> (on behalf of <their name>)".';
  if (!context.isPerson) yield { code: 'human-only', message, field: 'overriddenBy' };
  if (after.overrideReason === null)
    yield { code: 'missing-reason', message: 'The override gives no reason. Add it as "override_reason".' };
}

const verdictCodec = wordCodec('verdict', VERDICTS, {
  'changes-requested': ['request changes', 'rejected'],
  approved: ['approve'],
});

/** reviews/REVIEW.md. */
export const ReviewFile = /* @__PURE__ */ defineFormat({
  kind: 'run-review',
  title: 'Code Review',
  records: {
    checks,
    findings: {
      schema: finding,
      reader: findings,
      codecs: { severity: textCodec, location: proseCodec, text: textCodec },
    },
  },
  fields: {
    schema,
    frontMatter: true,
    columns: snakeKeys(schema, { reviewedAt: ['reviewer_run_at', 'reviewed_at'] }),
    codecs: {
      reviewedAt: stampCodec,
      verdict: verdictCodec,
      headline: verdictCodec,
      summary: proseCodec,
      overrideReason: proseCodec,
    },
    reader: readFrontAndBody({ places: verdictPlaces }),
  },
  prepare: (content) => ({ ...content, headline: content.verdict }),
  frame(title, { findings: given = [] }) {
    const used = SEVERITIES.filter((severity) => given.some((one) => one.severity === severity));
    const blocks = [
      printHeading(1, title),
      '## Verdict',
      '## Automated Checks',
      '## Findings',
      ...used.map((one) => HEADINGS[one]),
    ];
    return `${blocks.join('\n\n')}\n`;
  },
  rules: [overrideRules],
  checks: [checkVerdict],
  lints: [isWritten],
  isDeletable: () => true,
  signatureIn: (change) => (change.type === 'set' && change.field === 'overriddenBy' ? change.to : null),
  operations: {
    /** Records that a person accepts the work despite its findings. The verdict and the findings stay. */
    override(file, reason: string) {
      if (objectionOf(file.doc) === null)
        file.refuse({
          code: 'invalid-transition',
          message: 'This review lets the work through already. Confirm the commit.',
        });
      file.setFields({
        overriddenBy: file.actor + behalfMark(file.context),
        overrideReason: argument(filledText, reason, 'reason'),
      });
    },
  },
  queries: {
    /** Whether the work may be committed as far as this review goes. */
    approves: ({ doc }): boolean => objectionOf(doc) === null,
  },
});
