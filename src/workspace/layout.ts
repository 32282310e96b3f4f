// A layout is data: which path has which format, who may write it, and what each agent reads.
import type { Context, Situation } from '../records/context.ts';
import type { Finding } from '../records/diagnostic.ts';
import type { BaseDocument } from '../records/file.ts';
import type { BaseFormat } from '../records/format.ts';
import type { WorkspaceConfig } from './config.ts';
import type { FormatName } from './formats.ts';
import type { PartSource } from './report.ts';
import type { Answers, Area } from './scaffold/answers.ts';
import type { Transaction } from './transaction.ts';
import type { Workspace } from './workspace.ts';

// biome-ignore lint/suspicious/noExplicitAny: a layout holds formats of every document type side by side.
export type AnyFormat = BaseFormat<any>;

type Options = Readonly<Record<string, unknown>>;

export interface Agent {
  readonly name: string;
  /** Null in a layout that gives agents no folders. */
  readonly folder: string | null;
  /** `coordinator`, one of the layout's roles, or null. */
  readonly role: string | null;
  /** Globs of further paths that only this agent writes. */
  readonly owns: readonly string[];
}

/** `everyone`, `owner` (the agent that the path belongs to), `coordinator`, `workers` (all but it), or a role. */
export type Who = 'everyone' | 'owner' | 'coordinator' | 'workers' | (string & {});

/** One kind of path. For each property, the first kind that matches a path and sets it decides. */
export interface FileKind {
  /** Globs. `{folder}/` at the start is an agent's folder, and `{agent}` is an agent's name. A new file gets the first. */
  readonly path: string | readonly string[];
  readonly format?: FormatName | AnyFormat;
  /** More settings for the format's `configure`. */
  readonly options?: Options | ((workspace: Workspace) => Options);
  /** Whether the format applies only to a text in which it finds its records. */
  readonly onlyIfRecognized?: boolean;
  /** Whether `lint` reports `missing-file` without it. */
  readonly required?: boolean;
  /** Who may write, besides people. An empty list keeps the path for people. */
  readonly write?: readonly Who[];
  /** Who may create the file, where that differs from `write`. */
  readonly create?: readonly Who[];
  /** Who may read, besides people. */
  readonly read?: readonly Who[];
  /** The last sentence of a refusal. `{owner}`, and a file's key in braces, are filled in. */
  readonly advice?: string;
  /** The key of the file that this log's old entries move to. */
  readonly archive?: string;
  readonly checks?: readonly FileCheck[];
  /** Whose changes are whose, where the layout knows more than the format's `changesBy`. */
  readonly changesBy?: Attribution;
}

/** `before` with only this agent's changes, or null to leave that to the format. A new file's `before` is empty. */
export type Attribution = (
  agent: string,
  edit: { readonly path: string; readonly before: string; readonly after: string },
  workspace: Workspace,
) => string | null;

/** One version of a file that the layout names. */
export interface WorkspaceFile<Doc = BaseDocument> {
  readonly path: string;
  /** Its key in the layout's `files`. */
  readonly key: string;
  readonly owner: string | null;
  readonly text: string;
  /** Parsed when first read. Only a file with a format has one. */
  readonly doc: Doc;
}

export interface PathFinding extends Finding {
  path: string;
}

/** Judges one file against the rest. `lint` reports all that it finds, and an edit is blamed only for what is new. */
export type FileCheck<Doc = never> = (file: WorkspaceFile<Doc>, workspace: Workspace) => Iterable<Finding>;

/** Judges the whole workspace, in `lint` only. */
export type WorkspaceLint = (workspace: Workspace, context: Situation) => Iterable<PathFinding>;

export interface ProposedEdit {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
  readonly context: Situation;
}

/** Judges an edit of any path. The workspace is as it was before. */
export type EditRule = (edit: ProposedEdit, workspace: Workspace) => Iterable<Finding>;

/** Where the agents come from, unless blackboard.json lists them. */
export interface AgentSources {
  /** The key of the file that names the agents, the coordinator and the people. */
  readonly root?: string;
  /** The key of each agent's card, whose path starts with `{folder}/`. */
  readonly card?: string;
  /** Globs of the folders that may be an agent's. */
  readonly folders?: readonly string[];
  /** Whether a folder with a card that names nobody still belongs to an agent of its own name. */
  readonly isAgent?: (folder: string, workspace: Workspace) => boolean;
  /** Further names, as found in the files. */
  readonly names?: (workspace: Workspace) => Iterable<string>;
  /** The agents of a workspace that names none. */
  readonly defaults?: readonly string[];
  /** The roles. An agent named `builder` or `builder-2` has the role `builder`. */
  readonly roles?: readonly string[];
  readonly defaultRole?: string;
  /** An agent with one of these names is the coordinator, where none is named. */
  readonly coordinators?: readonly string[];
  /** Whether any name may join, so that none is unknown. */
  readonly isOpen?: boolean;
}

/** Something that an agent must have written by the end of its session. */
export interface Duty {
  /** The key of the file. */
  readonly file: string;
  /** The roles that have this duty. All do unless set. */
  readonly roles?: readonly string[];
  /** What is still owed. `before` is null if the file is new. */
  check(input: DutyInput): Iterable<Finding>;
}

export interface DutyInput {
  readonly before: WorkspaceFile<never> | null;
  readonly after: WorkspaceFile<never>;
  readonly agent: Agent;
  readonly context: Situation;
}

/** One part of an edit across files. */
export type Step<Input> = (change: Transaction, input: Input, context: Context) => void;

export interface Assignment {
  readonly to: readonly string[];
  readonly text: string;
  readonly due?: string | undefined;
}

export interface Layout {
  readonly name: string;
  /** The kinds of path by key, the more specific first. */
  readonly files: Readonly<Record<string, FileKind>>;
  /** Groups of keys. The layout is there if all files of a group exist, and the first holds what its format expects. */
  readonly detect?: readonly (readonly string[])[];
  /** Whether it gives way to any other layout that is detected. */
  readonly isFallback?: boolean;
  /** Whether the agents share one working tree, in which each commits only its own changes and none rewrites history. */
  readonly guardsGit?: boolean;
  /** What to do instead of writing a path that another agent `owns`. */
  readonly ownedAdvice?: string;
  /** The settings of blackboard.json that apply. All do unless set. */
  readonly settings?: readonly (keyof WorkspaceConfig)[];
  readonly agents?: AgentSources;
  readonly rules?: readonly EditRule[];
  readonly lints?: readonly WorkspaceLint[];
  /** An agent's briefing, most needed first. A key stands for that file's whole text. */
  readonly briefing?: readonly (string | PartSource)[];
  readonly personBriefing?: readonly (string | PartSource)[];
  /** The parts of the board, which is written to the file with the key `board`. */
  readonly board?: readonly PartSource[];
  readonly review?: readonly PartSource[];
  /** What `endSession` takes, by name, in the order in which it is safe to write. */
  readonly session?: Readonly<Record<string, Step<never>>>;
  readonly duties?: readonly Duty[];
  readonly assign?: Step<Assignment>;
  readonly addAgent?: Step<Area>;
  readonly scaffold?: (answers: Answers) => Record<string, string>;
}
