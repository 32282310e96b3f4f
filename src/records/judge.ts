// The one rule engine. Operations and `checkEdit` both end here.
import { appendOnlyFindings, logOrderFindings } from './append-only.ts';
import { judgeWithBehalf } from './behalf.ts';
import type { AnyChange, Assignment } from './changes.ts';
import { type Comparison, compareFiles } from './compare.ts';
import type { Situation } from './context.ts';
import type { Diagnostic, Finding, Located } from './diagnostic.ts';
import { type BaseDocument, ParsedFile } from './file.ts';
import { conflictSides } from './page.ts';
import { lostRows } from './removal.ts';
import { isRepair, replacedWhileMended } from './repairs.ts';
import type { Rulebook } from './rules.ts';

export type AnyRulebook = Rulebook<BaseDocument>;

export interface Judgement {
  readonly changes: AnyChange[];
  /** The findings as diagnostics in the earlier or the later text. */
  diagnosticsIn(file: ParsedFile): Diagnostic[];
}

/** Warnings in a file as found, which no edit may add. */
const ERRORS_WHEN_ADDED = new Set(['date-format']);

function runChecks(checks: AnyRulebook['checks'] = [], file: ParsedFile, context: Situation): Finding[] {
  if (file.page.exceeded) return [];
  return checks.flatMap((check) => [
    ...check({ doc: file.document(), layout: file, context, settings: file.grammar.settings }),
  ]);
}

function faultsOf(book: AnyRulebook, file: ParsedFile, context: Situation): Finding[] {
  return [...file.page.findings, ...runChecks(book.checks, file, context)];
}

export function lintFile(book: AnyRulebook, file: ParsedFile, context: Situation): Diagnostic[] {
  const logs = [...file.collections.values()].filter(({ model }) => model.spec.appendOnly);
  return file.diagnose([
    ...faultsOf(book, file, context),
    ...runChecks(book.lints, file, context),
    ...logs.flatMap(logOrderFindings),
  ]);
}

export function judgeEdit(book: AnyRulebook, original: ParsedFile, after: ParsedFile, given: Situation): Judgement {
  if (after.page.exceeded) return { changes: [], diagnosticsIn: (file) => file.diagnose(after.page.findings) };
  // Resolving a conflict may take any value from either side.
  const isResolution = original.page.conflicts.length > after.page.conflicts.length;
  const [before = original, theirs] = isResolution
    ? conflictSides(original.page).map((side) => new ParsedFile(original.grammar, side))
    : [];
  const comparison = compareFiles(before, after);
  const changes = theirs
    ? fromNeitherSide(before, comparison.changes, compareFiles(theirs, after).changes)
    : comparison.changes;
  const findings: Finding[] = [];
  if (after.page.source.trim() !== '' || !book.isDeletable?.(before.document())) {
    const { reworded, repadded } = cosmeticChanges(comparison, before, after);
    const [repairs, judged]: [Assignment[], AnyChange[]] = [[], []];
    for (const change of changes) {
      if (isRepair(change, before)) repairs.push(change);
      else judged.push(change);
    }
    const input = {
      changes: judged as never[],
      before: before.document(),
      after: after.document(),
      layouts: { before, after },
      settings: after.grammar.settings,
      reworded: theirs ? [] : reworded,
    };
    const judgeChanges = (context: Situation): Finding[] => {
      const found: Finding[] = [];
      for (const [name, log] of before.collections) {
        const own = judged.filter(({ collection, type }) => collection === name && !(theirs && type === 'add'));
        if (log.model.spec.appendOnly && own.length > 0)
          append(found, appendOnlyFindings(before, log, after.collection(name), own, context));
        append(found, lostRows(log, after.collection(name), own, context));
      }
      append(found, replacedWhileMended(context.overrides ? [] : repairs, before, after));
      for (const rule of book.rules ?? []) append(found, rule({ ...input, context }));
      return found;
    };
    append(findings, judgeWithBehalf(book, [before, after], changes, given, judgeChanges));
    append(findings, newFaults(book, theirs ? [original, before, theirs] : [before], after, comparison, given));
    if (repadded[0] && !theirs) findings.push(nonMinimalEdit(repadded));
  }
  return { changes, diagnosticsIn: (file) => file.diagnose(relocate(findings, file, before, after, comparison)) };
}

function append(findings: Finding[], more: Iterable<Finding>): void {
  for (const finding of more) findings.push(finding);
}

function fromNeitherSide(
  ours: ParsedFile,
  againstOurs: readonly AnyChange[],
  againstTheirs: readonly AnyChange[],
): AnyChange[] {
  const identify = (change: AnyChange): string =>
    [change.type, change.collection, change.record, 'field' in change && change.field].join('\n');
  const [differsFromOurs, differsFromTheirs] = [
    new Set(againstOurs.map(identify)),
    new Set(againstTheirs.map(identify)),
  ];
  // What either side has is lost if the result lacks it. An entry that seems changed is one that another has replaced.
  const isLoss = ({ type, collection }: AnyChange): boolean =>
    type === 'remove' || (type === 'set' && ours.collection(collection).model.spec.appendOnly === true);
  return [
    ...againstOurs.filter(
      (change) => isLoss(change) || (change.type !== 'move' && differsFromTheirs.has(identify(change))),
    ),
    ...againstTheirs.filter((change) => isLoss(change) && !differsFromOurs.has(identify(change))),
  ];
}

/** The faults that the later text has more of. A fault is known by code, record and field, so moving it hides nothing. */
function newFaults(
  book: AnyRulebook,
  earlier: readonly ParsedFile[],
  after: ParsedFile,
  { pairs }: Comparison,
  context: Situation,
): Finding[] {
  const faults = faultsOf(book, after, context);
  if (faults.length === 0) return [];
  const formerNames = new Map<Located, string>();
  for (const pair of pairs) if (pair.isChanged) formerNames.set(pair.after, pair.collection.nameOf(pair.before));
  const identify = (fault: Finding, record: string | undefined): string => `${fault.code}\n${record}\n${fault.field}`;
  const known = new Map<string, number>();
  for (const file of earlier) {
    for (const fault of faultsOf(book, file, context)) {
      const identity = identify(fault, file.recordOf(fault));
      known.set(identity, (known.get(identity) ?? 0) + 1);
    }
  }
  const fresh = faults.filter((fault) => {
    const identity = identify(fault, (fault.at && formerNames.get(fault.at)) ?? after.recordOf(fault));
    const count = known.get(identity) ?? 0;
    known.set(identity, count - 1);
    return count <= 0;
  });
  return fresh.map((fault) => (ERRORS_WHEN_ADDED.has(fault.code) ? { ...fault, severity: 'error' } : fault));
}

function cosmeticChanges(
  { pairs }: Comparison,
  before: ParsedFile,
  after: ParsedFile,
): Record<'reworded' | 'repadded', Comparison['pairs']> {
  const textOf = ({ page }: ParsedFile, { position }: Located, beyond: number): string =>
    page.source.slice(position.start.offset, (position.end.offset ?? 0) + beyond);
  const endsLine = (file: ParsedFile, record: Located): boolean => /[\r\n]/.test(textOf(file, record, 1).slice(-1));
  const wordsOf = (text: string): string => text.replace(/[\s|]+/g, '');
  const [reworded, repadded]: [Comparison['pairs'], Comparison['pairs']] = [[], []];
  for (const pair of pairs) {
    // One character past the end shows a changed line ending.
    if (pair.isChanged || textOf(before, pair.before, 1) === textOf(after, pair.after, 1)) continue;
    if (before.damageOf(pair.before) !== null) continue;
    const [old, now] = [textOf(before, pair.before, 0), textOf(after, pair.after, 0)];
    if (wordsOf(old) !== wordsOf(now)) reworded.push(pair);
    else if (old !== now || (endsLine(before, pair.before) && endsLine(after, pair.after))) {
      if (old !== '') repadded.push(pair);
    }
  }
  return { reworded, repadded };
}

function nonMinimalEdit(repadded: Comparison['pairs']): Finding {
  const count = repadded.length === 1 ? 'This record was' : `${repadded.length} records were`;
  const message = `${count} rewritten with no change of meaning, which makes merges conflict. Keep the spacing and line endings of what you do not change.`;
  return { code: 'non-minimal-edit', severity: 'warning', message, at: repadded[0]?.after };
}

/** Points each finding at its record's other self, where the record belongs to the other version. */
function relocate(
  findings: readonly Finding[],
  target: ParsedFile,
  before: ParsedFile,
  after: ParsedFile,
  { pairs }: Comparison,
): Finding[] {
  if (findings.length === 0) return [];
  const twins = new Map<Located, Located>(
    pairs.map((pair) => (target === after ? [pair.before, pair.after] : [pair.after, pair.before])),
  );
  return findings.map((finding) => ({
    ...finding,
    record: after.recordOf(finding) ?? before.recordOf(finding),
    at: finding.at && (twins.get(finding.at) ?? finding.at),
    related: finding.related?.map(({ message, at }) => ({ message, at: twins.get(at) ?? at })),
  }));
}
