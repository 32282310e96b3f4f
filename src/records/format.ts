// The public types of a format.
import type * as z from 'zod/mini';
import type { Edit } from '../markdown/edits.ts';
import type { Change, CollectionName, FileFields, RecordIn } from './changes.ts';
import type { Context, EditOptions, TimeOptions } from './context.ts';
import type { Diagnostic, Finding, Located } from './diagnostic.ts';
import type { BaseDocument } from './file.ts';
import type { MergeResult } from './merge/conflict.ts';
import type { MergeCheck } from './merge/meaning.ts';
import type { MergeOptions } from './merge/merge.ts';
import type { Editor } from './operation.ts';
import type { Rulebook } from './rules.ts';
import type { Settings } from './settings.ts';
import type { FieldsSpec, ObjectSchema, Order, RecordsSpec } from './spec.ts';

export type Schemas = Record<string, ObjectSchema>;

type Flat<Type> = { [Key in keyof Type]: Type[Key] } & {};

/** The typed tree of a file: plain JSON data. */
export type DocumentOf<Kind extends string, Records extends Schemas, Fields> = Flat<
  BaseDocument<Kind> & { [Name in keyof Records]: Flat<z.output<Records[Name]> & Located>[] } & Fields
>;

/** A document to edit. A record with no position is a new one. */
export type Draft<Doc> = {
  [Key in keyof Doc]: Key extends CollectionName<Doc>
    ? (Omit<RecordIn<Doc, Key>, 'position'> & Partial<Located>)[]
    : Doc[Key];
};

/** The text, or a parsed document. An edited document stands for the text that it serializes to, but operations refuse one. */
export type Input<Doc> = string | Doc | Draft<Doc>;

/** Positions in its diagnostics refer to the new text. */
export interface Accepted<Doc> {
  ok: true;
  text: string;
  /** `applyEdits(input, edits) === text`. */
  edits: Edit[];
  changes: Change<Doc>[];
  /** Warnings only. */
  diagnostics: Diagnostic[];
}

/** Positions in its diagnostics refer to the input. */
export interface Refused {
  ok: false;
  diagnostics: Diagnostic[];
}

export type Result<Doc, Extra = unknown> = (Accepted<Doc> & Extra) | Refused;

/** Positions in its diagnostics refer to the later text. */
export interface Verdict<Doc> {
  ok: boolean;
  diagnostics: Diagnostic[];
  changes: Change<Doc>[];
}

export type Content<Doc> = { title?: string } & {
  [Name in CollectionName<Doc>]?: readonly Partial<RecordIn<Doc, Name>>[];
} & Partial<FileFields<Doc>>;

export type Configuration<Doc, Options> = Partial<Settings & Options> &
  Pick<Rulebook<Doc, Options>, 'rules' | 'checks'>;

/** What a query sees. */
export interface View<Doc, Options = unknown> {
  readonly doc: Doc;
  readonly settings: Settings & Options;
  /** Which end of a log is the new one. */
  orderOf(collection: string): Order;
}

export type Operations<Doc, Options> = Record<string, (file: Editor<Doc, Options>, ...args: never[]) => unknown>;
export type Queries<Doc, Options> = Record<string, (view: View<Doc, Options>, ...args: never[]) => unknown>;

export interface FormatSpec<Kind extends string, Records extends Schemas, Fields, Options, Ops, Asks>
  extends Rulebook<NoInfer<DocumentOf<Kind, Records, Fields>>, NoInfer<Options>> {
  kind: Kind;
  /** The title of a new file, unless `create` is given one. */
  title?: string;
  /** The collections, by their key in the document. An earlier one has first pick of the file's tables. */
  records: { [Name in keyof Records]: RecordsSpec<Records[Name]> };
  /** `Key: value` lines at the top of the file. They stand directly on the document. */
  fields?: FieldsSpec & { schema: z.core.$ZodType<Fields> };
  /** More settings for `configure`, each with a default. */
  options?: ObjectSchema & z.core.$ZodType<Options>;
  /** Completes what `create` was given. */
  prepare?(
    content: Content<NoInfer<DocumentOf<Kind, Records, Fields>>>,
  ): Content<NoInfer<DocumentOf<Kind, Records, Fields>>>;
  /** The text that `create` fills, in place of a title with each collection's heading and table. */
  frame?(title: string, content: Content<NoInfer<DocumentOf<Kind, Records, Fields>>>): string;
  /** The warning for a file with no place for the first collection. Operations refuse with it. */
  nothingFound?: Pick<Finding, 'code' | 'message'>;
  /** Finds the edits of two branches that conflict even though their fields would merge. */
  conflicts?: MergeCheck<NoInfer<DocumentOf<Kind, Records, Fields>>, NoInfer<Options>>;
  /** Each takes the editor, then the caller's arguments. What it returns is added to the result. */
  operations?: Ops & Operations<NoInfer<DocumentOf<Kind, Records, Fields>>, NoInfer<Options>>;
  queries?: Asks & Queries<NoInfer<DocumentOf<Kind, Records, Fields>>, NoInfer<Options>>;
}

/** An operation that wants more in its context declares it as its last parameter. */
type WithContext<Args extends unknown[]> = 'actor' extends keyof (Args extends [...unknown[], infer Last]
  ? Last
  : unknown)
  ? Args
  : [...Args, context: Context];

type OperationMethods<Doc, Ops> = {
  [Name in keyof Ops]: Ops[Name] extends (file: never, ...args: infer Args) => infer Extra
    ? (input: Input<Doc>, ...args: WithContext<Args>) => Result<Doc, Extra extends object ? Extra : unknown>
    : never;
};

type QueryMethods<Doc, Asks> = {
  [Name in keyof Asks]: Asks[Name] extends (view: never, ...args: infer Args) => infer Answer
    ? (input: string | Doc, ...args: Args) => Answer
    : never;
};

/** What every format can do. */
export interface BaseFormat<Doc, Options = unknown> {
  readonly kind: Doc extends BaseDocument<infer Kind> ? Kind : string;
  readonly settings: Settings & Options;
  /** The zod schema of a whole document. */
  readonly schema: z.ZodMiniType<Doc>;
  /** Reads any text. Faults are in the document's `diagnostics`. */
  parse(input: Input<Doc>): Doc;
  /**
   * The source with the document's changes as minimal edits. No rule is applied.
   * @throws BlackboardError if a change cannot be written so that it reads back.
   */
  serialize(input: Input<Doc>): string;
  /** Edits a copy of the document, under the rules. */
  update(input: Input<Doc>, change: (draft: Draft<Doc>) => void, context?: Partial<Context> & EditOptions): Result<Doc>;
  /** @throws BlackboardError if the content would not make a valid file. */
  create(content?: Content<Doc>): string;
  lint(input: Input<Doc>, options?: TimeOptions): Diagnostic[];
  /** Judges an edit by its new faults alone. Null stands for a file that does not exist. */
  checkEdit(before: Input<Doc> | null, after: Input<Doc> | null, options?: EditOptions): Verdict<Doc>;
  /** Combines two edits of `base`, record by record. Null stands for a file that both sides created. */
  merge(base: Input<Doc> | null, ours: Input<Doc>, theirs: Input<Doc>, options?: MergeOptions): MergeResult;
  /** `before` with only those changes of `after` that the file itself shows to be this agent's. */
  changesBy(agent: string, before: Input<Doc> | null, after: Input<Doc>): string;
  /** The same format with other people, columns, words, levels or further rules. */
  configure(configuration: Configuration<Doc, Options>): this;
}

export type Format<Doc, Records = Schemas, Options = unknown, Ops = unknown, Asks = unknown> = BaseFormat<
  Doc,
  Options
> & {
  /** The zod schema of each collection's records. */
  readonly schemas: Records;
} & OperationMethods<Doc, Ops> &
  QueryMethods<Doc, Asks>;
