// Conflicts that no single record shows: those a format declares, broken rules, and records that do not read back.

import { type Situation, situationOf } from '../context.ts';
import type { Diagnostic, Finding } from '../diagnostic.ts';
import type { BaseDocument, ParsedFile } from '../file.ts';
import { addTo } from '../groups.ts';
import { type AnyRulebook, judgeEdit, lintFile } from '../judge.ts';
import { lazy } from '../lazy.ts';
import { sameRecord } from '../match.ts';
import { idsAndWords } from '../names.ts';
import type { Settings } from '../settings.ts';
import { type Clash, sameNewId } from './conflict.ts';
import { type Lineage, type Lineages, nameOf } from './lineage.ts';
import { mapThree, SIDES, type Three } from './versions.ts';

/** What a format's `conflicts` sees: the three versions of a file that is being merged. */
export interface MergeInput<Doc, Options = unknown> extends Readonly<Three<Doc>> {
  readonly settings: Settings & Options;
  /** A record of any version as each version has it. */
  versionsOf<Item extends object>(record: Item): Three<Item | undefined>;
}

/** Finds edits that must not merge even though their fields would. Each finding is `at` a record of any version. */
export type MergeCheck<Doc, Options = unknown> = (input: MergeInput<Doc, Options>) => Iterable<Finding>;

export interface MergeBook extends AnyRulebook {
  conflicts?: MergeCheck<BaseDocument>;
}

/** A clash, and the records that get its markers. */
export interface Objection {
  readonly clash: Clash;
  readonly about: readonly Lineage[];
}

export function* declaredClashes(book: MergeBook, files: Three<ParsedFile>, lineages: Lineages): Generator<Objection> {
  const findings = book.conflicts?.({
    ...mapThree(files, (file) => file.document()),
    settings: files.ours.grammar.settings,
    versionsOf: (record) => lineages.get(record) as never,
  });
  for (const { code, message, at, field } of findings ?? []) {
    const lineage = at && lineages.get(at);
    const clash = { code, message, ...(lineage && { record: nameOf(lineage) }), ...(field && { field }) };
    yield { clash, about: lineage ? [lineage] : [] };
  }
}

/** Where the id is only part of the key, two records can take one new id and still have keys of their own. */
export function* sharedNewIds(files: Three<ParsedFile>, lineages: Lineages): Generator<Objection> {
  for (const [name, { model, records }] of files.base.collections) {
    const id = model.fields[model.roles.id ?? -1];
    if (id === undefined || model.key.length < 2 || !model.key.includes(id)) continue;
    const known = new Set(records.map((record) => record[id.name]));
    const takers = new Map<unknown, Lineage[]>();
    for (const record of SIDES.flatMap((side) => files[side].collection(name).records)) {
      const [value, lineage] = [record[id.name], lineages.get(record) as Lineage];
      if (!known.has(value)) addTo(takers, value, lineage);
    }
    for (const [value, about] of takers) {
      const isShared = SIDES.every((side) => about.some((lineage) => lineage[side] === undefined));
      if (isShared) yield { clash: sameNewId(String(value)), about };
    }
  }
}

/** Interleaving two logs is the merge's own doing. That no entry is lost is proved by reading the result back. */
const LOG_RULES = new Set(['log-rewritten', 'log-misplaced']);

type Errors = Map<string, Diagnostic>;

/** Returns a search for the errors that a merged file has, and that neither side has alone. */
export function ruleCheck(book: AnyRulebook, files: Three<ParsedFile>): (merged: ParsedFile) => Errors {
  // Who made each edit was judged when it was made.
  const context: Situation = { ...situationOf({}, files.base.grammar.settings), isPerson: true, overrides: true };
  const errorsIn = (after: ParsedFile, before = files.base): [string, Diagnostic][] =>
    [...judgeEdit(book, before, after, context).diagnosticsIn(after), ...lintFile(book, after, context)]
      .filter(({ severity, code }) => severity === 'error' && !LOG_RULES.has(code))
      .map((error) => [[error.code, error.record, error.field].join('\n'), error]);
  const known = lazy(() => new Map(SIDES.flatMap((side) => errorsIn(files[side]))));
  return (merged) => {
    // Some rules refuse two things in one edit. Those are no fault if either side could have followed the other.
    const inTurn = lazy(
      () => new Set(SIDES.flatMap((side) => errorsIn(merged, files[side])).map(([, { code }]) => code)),
    );
    return new Map(errorsIn(merged).filter(([identity, { code }]) => !known().has(identity) && inTurn().has(code)));
  };
}

/** Marks the records that each error is at or names, where the two sides differ in them. */
export function brokenRules(errors: readonly Diagnostic[], lineages: Lineages): Objection[] {
  const differing = new Map<string, Lineage[]>();
  for (const lineage of errors.length === 0 ? [] : new Set(lineages.values())) {
    const { collections, ours, theirs } = lineage;
    if (ours === theirs || (ours && theirs && sameRecord(collections.ours.model, ours, theirs))) continue;
    for (const name of new Set([ours, theirs].flatMap((record) => (record ? collections.ours.nameOf(record) : [])))) {
      addTo(differing, name, lineage);
    }
  }
  return errors.map(({ code, message, record, field }) => {
    const names = new Set([record ?? '', ...idsAndWords(message)]);
    const clash = { code, message: `The two sides break a rule together. ${message}` };
    return {
      clash: { ...clash, ...(record && { record }), ...(field && { field }) },
      about: [...names].flatMap((name) => differing.get(name) ?? []),
    };
  });
}
