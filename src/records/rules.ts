import type { Change } from './changes.ts';
import type { Situation } from './context.ts';
import type { Finding, Located } from './diagnostic.ts';
import type { Layout } from './file.ts';
import type { Settings } from './settings.ts';

/** What a check sees: one version of a file. */
export interface CheckInput<Doc, Options = unknown> {
  readonly doc: Doc;
  readonly layout: Layout;
  readonly context: Situation;
  readonly settings: Settings & Options;
}

/** Judges a document. `lint` reports all that it finds, and an edit is blamed only for what is new. */
export type Check<Doc, Options = unknown> = (input: CheckInput<Doc, Options>) => Iterable<Finding>;

/** What a rule sees: one edit. */
export interface RuleInput<Doc, Options = unknown> {
  readonly changes: readonly Change<Doc>[];
  readonly before: Doc;
  readonly after: Doc;
  readonly layouts: { readonly before: Layout; readonly after: Layout };
  /** Records whose words changed while their values did not, as when a note in a status cell is edited. */
  readonly reworded: readonly { before: Located; after: Located }[];
  readonly context: Situation;
  readonly settings: Settings & Options;
}

/** Judges an edit, whether an operation or a hand made it. */
export type Rule<Doc, Options = unknown> = (input: RuleInput<Doc, Options>) => Iterable<Finding>;

/** The rules of a format. */
export interface Rulebook<Doc, Options = unknown> {
  rules?: readonly Rule<Doc, Options>[];
  checks?: readonly Check<Doc, Options>[];
  /** Checks that only `lint` runs: those that follow from time passing, or that a rule covers for edits. */
  lints?: readonly Check<Doc, Options>[];
  /** The only part of a change in which `(on behalf of …)` counts. Without it, the mark counts in any new value. */
  signatureIn?(change: Change<Doc>): string | null;
  /** Whether the whole file may be deleted. */
  isDeletable?(doc: Doc): boolean;
}
