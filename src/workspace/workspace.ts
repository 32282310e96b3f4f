import { type Context, type EditOptions, type Situation, situationOf, type TimeOptions } from '../records/context.ts';
import { BlackboardError, listed, quote, refuse } from '../records/diagnostic.ts';
import { lazy } from '../records/lazy.ts';
import { sameName } from '../records/names.ts';
import { readFault } from './access.ts';
import { type Board, drawBoard } from './board.ts';
import { type BriefOptions, brief, draftParts } from './brief.ts';
import { type Match, matchesOf } from './catalog.ts';
import { judgeEdit, judgeFolderRemoval, outsideWorkspace } from './check.ts';
import { compose } from './compose.ts';
import type { WorkspaceConfig } from './config.ts';
import { isDetected, layoutFault, type Setup } from './detect.ts';
import { diagnose, inFile, verdictOf, type WorkspaceDiagnostic, type WorkspaceVerdict } from './diagnostics.ts';
import { FileIndex } from './file-index.ts';
import type { ShippedDocument } from './formats.ts';
import { CONFIG_PATH } from './governed.ts';
import type { Agent, AnyFormat, Layout, PathFinding, WorkspaceFile } from './layout.ts';
import { lintWorkspace } from './lint.ts';
import { addAgent, assign, type Directive, dutyPaths, endSession, owed, type SessionEnd } from './operations.ts';
import { ownersByGlob } from './owns.ts';
import { foldPath, normalizePath } from './paths.ts';
import { type RepeatedWork, repeatedWork } from './repeated-work.ts';
import type { Report } from './report.ts';
import { Roster } from './roster.ts';
import type { AreaAnswers } from './scaffold/answers.ts';
import { opening } from './scaffold/text.ts';
import { snapshot } from './snapshot.ts';
import { FileStore, type Files } from './store.ts';
import { Transaction, type WorkspaceResult } from './transaction.ts';

type Actor = Omit<EditOptions, 'archive'>;

/** Many files under one layout. It never changes: nothing is read or parsed until it is asked for, and then once. */
export class Workspace {
  /** blackboard.json, with the caller's options over it. */
  readonly config: WorkspaceConfig;
  readonly #store: FileStore;
  readonly #setup: Setup;
  readonly #roster = lazy(() => new Roster(this, this.#store));
  readonly #index: FileIndex;

  constructor(store: FileStore, setup: Setup) {
    this.config = setup.config;
    this.#store = store;
    this.#setup = setup;
    this.#index = new FileIndex(this, store);
  }

  readonly #layout = lazy((): Layout | null => {
    const { candidates, isCertain } = this.#setup;
    const [only = null] = candidates.length === 1 ? candidates : [];
    return only && (isCertain || isDetected(only, this.#store, this.config)) ? only : null;
  });

  /** Where the layout is in doubt, an edit must pass under each that it could be. */
  readonly #judges = lazy((): Workspace[] => {
    if (this.#setup.isCertain) return [this];
    const under = (layout: Layout): Setup => ({ ...this.#setup, candidates: [layout], isCertain: true });
    return this.#setup.candidates.map((layout) => new Workspace(this.#store, under(layout)));
  });

  /** Null if the files match no layout, or several. `diagnostics` then says which. */
  get layout(): Layout | null {
    return this.#layout();
  }

  /** The faults of blackboard.json and of detection. `lint` includes them. */
  get diagnostics(): WorkspaceDiagnostic[] {
    const unsettled = this.layout ? [] : [layoutFault(this.#setup.candidates)];
    return this.diagnose([...this.#setup.findings, ...inFile(CONFIG_PATH, unsettled)]);
  }

  get agents(): readonly Agent[] {
    return this.#roster().all();
  }

  get coordinator(): string | null {
    return this.#roster().coordinator();
  }

  get people(): readonly string[] {
    return this.#roster().people();
  }

  /** The existing files that have a format in this layout. */
  get paths(): readonly string[] {
    return this.#index.paths();
  }

  agent(name: string): Agent | null {
    return this.#roster().named(name);
  }

  isPerson(name: string | null): boolean {
    return this.people.some((person) => sameName(person, name));
  }

  roleOf(name: string): string | null {
    return this.#roster().roleOf(name);
  }

  /** The agent whose folder or `owns` globs hold a path. */
  ownerOf(given: string): string | null {
    const path = normalizePath(given) ?? '';
    return this.kindsOf(path)[0]?.owner ?? ownersByGlob(this.config, path)[0] ?? null;
  }

  /** What to tell an agent at the start of a session, so that it and the hooks know who it is. */
  firstSentence(name: string): string {
    const { card, root } = this.requireLayout().agents ?? {};
    const start = this.pathOf(card ?? root ?? '', name) ?? this.paths[0] ?? 'STATUS.md';
    return opening(this.requireAgent(name).name, start);
  }

  /** Whether a file or folder is there, whatever the case of its name. */
  exists(path: string): boolean {
    return this.#store.locate(normalizePath(path) ?? '..') !== null;
  }

  /** Null if there is no such file, or if it cannot be read. */
  text(path: string): string | null {
    const text = this.#store.read(normalizePath(path) ?? '');
    return typeof text === 'string' ? text : null;
  }

  /** Why a file that exists cannot be read. */
  errorAt(path: string): Error | null {
    const text = this.#store.read(normalizePath(path) ?? '');
    return text instanceof Error ? text : null;
  }

  /** A file that the layout names, with its typed document. With `text`, the file as that text would make it. */
  file<Doc = ShippedDocument>(given: string, text?: string): WorkspaceFile<Doc> | null {
    return this.#index.file(given, text) as WorkspaceFile<Doc> | null;
  }

  /** The existing files with this key in the layout. Of a key with a file per agent, `owner` picks one agent's. */
  files<Doc = ShippedDocument>(key: string, owner?: string | null): WorkspaceFile<Doc>[] {
    return this.#index.files(key, owner) as WorkspaceFile<Doc>[];
  }

  /** Where the file with this key is, or would be created. */
  pathOf(key: string, owner: string | null = null): string | null {
    return this.#index.pathOf(key, owner);
  }

  /** Every kind of the layout that a normalized path is, the deciding one first. */
  kindsOf(path: string): Match[] {
    const agentAt = lazy(() => this.#roster().at(path));
    return this.layout ? [...matchesOf(this.layout, path, agentAt)] : [];
  }

  /** The format of a path, configured with this workspace's people, words and levels. */
  formatOf<Format extends AnyFormat = AnyFormat>(path: string): Format | null {
    const judge = this.#judges().length === 1 ? this.#judges()[0] : undefined;
    const match = judge?.kindsOf(normalizePath(path) ?? '').find(({ kind }) => kind.format !== undefined);
    return ((match && judge?.formatFor(match.key)) ?? null) as Format | null;
  }

  /** The same, by a key of the layout. */
  formatFor(key: string): AnyFormat | null {
    return this.#index.formatFor(key);
  }

  /** Every fault of every file, and those across files, by path. With `paths`, only the faults of those files. */
  lint({ paths, ...time }: TimeOptions & { paths?: readonly string[] } = {}): WorkspaceDiagnostic[] {
    const only = paths && new Set(paths.map((path) => this.#store.spelled(path) ?? path));
    return lintWorkspace(this, this.situation(time), only);
  }

  /** Judges who writes, then the edit's new faults. `after` is null for a deletion, of a folder too. */
  checkEdit(given: string, after: string | null, options: Actor = {}): WorkspaceVerdict {
    return this.#judge(given, options, (judge, path, context) =>
      after === null && this.#store.hasFolder(path)
        ? judgeFolderRemoval(judge, path, context)
        : judgeEdit(judge, path, after, context),
    );
  }

  /** Judges who reads a file or lists a folder. */
  checkRead(given: string, options: Actor = {}): WorkspaceVerdict {
    return this.#judge(given, options, (judge, path, context) => {
      const fault = readFault(judge, path, this.#store.hasFolder(path), context);
      return this.diagnose(inFile(path, fault ? [fault] : []));
    });
  }

  /**
   * What the layout has this agent read at the start of a session, or what waits for this person.
   * Null stands for an agent that has no name yet.
   * @throws BlackboardError for an unknown agent, or without a layout.
   */
  brief(name: string | null, options: BriefOptions = {}): Report {
    return brief(this, name, options);
  }

  /** The whole workspace on one page. The same files and time give the same bytes. */
  board(options: TimeOptions = {}): Board {
    return drawBoard(this, this.situation(options));
  }

  /** The coordinator's weekly list of what has drifted. */
  review(options: TimeOptions = {}): Report {
    const input = { workspace: this, reader: null, context: this.situation(options) };
    return compose('Weekly review', draftParts(this.requireLayout().review ?? [], input));
  }

  /** The actions that recur in the logs and their archives, by agent, the most frequent first. */
  repeatedWork(options: { atLeast?: number } = {}): RepeatedWork[] {
    return repeatedWork(this, options);
  }

  /**
   * An edit across files of your own. It gives all that `steps` wrote, or the first refusal.
   * Call it as `change<string | null>` if the steps may remove a file.
   */
  change<Text extends string | null = string>(
    context: Context,
    steps: (change: Transaction) => void,
  ): WorkspaceResult<unknown, Text> {
    const change = new Transaction(this, context);
    return change.run(() => {
      this.requireLayout();
      if (this.situation(context).actor === null)
        refuse({
          code: 'invalid-argument',
          message: 'This edit needs to know who acts. Pass { actor } as its context.',
        });
      steps(change);
    }) as WorkspaceResult<unknown, Text>;
  }

  /** Writes back all that the actor's session leaves behind. */
  endSession(session: SessionEnd, context: Context): WorkspaceResult {
    return this.change(context, (change) => endSession(change, session, context));
  }

  /** Turns a directive into a request, a to-do or a task for each agent. */
  assign(directive: Directive, context: Context): WorkspaceResult<{ id?: string }> {
    return this.change(context, (change) => assign(change, directive, context));
  }

  /** Adds an agent with its files. The root file changes, so the actor is a person or acts on behalf of one. */
  addAgent(area: string | AreaAnswers, context: Context): WorkspaceResult {
    return this.change(context, (change) => addAgent(change, area, context));
  }

  /** What an agent still owes, given the files from the start of its session. Only `dutyPaths` are read from those. */
  checkEndOfSession(before: Files | Workspace, agent: string, options: TimeOptions = {}): WorkspaceVerdict {
    const earlier = before instanceof Workspace ? before.#store : new FileStore(before);
    return verdictOf(this.diagnose(owed(this, earlier, agent, this.situation(options))));
  }

  /** The files that `checkEndOfSession` compares. */
  dutyPaths(agent: string): string[] {
    return dutyPaths(this, agent);
  }

  /** The workspace with one file written, or removed if `text` is null. Its layout and settings stay. */
  with(path: string, text: string | null): Workspace {
    return this.after({ files: { [path]: text } });
  }

  /** The workspace with the files of an accepted result. */
  after({ files }: { files: Readonly<Record<string, string | null>> }): Workspace {
    const spelled = (given: string): string => this.#store.spelled(given) || refuse(outsideWorkspace(given));
    const writes = new Map(Object.entries(files).map(([given, text]) => [spelled(given), text]));
    return new Workspace(this.#store.with(writes), this.#setup);
  }

  /** All that the layout reads, as a plain map. Files that are only linked to stand as true. */
  snapshot(): Record<string, string | true> {
    return snapshot(this, this.#store);
  }

  /** A context with its defaults filled in, as rules see it. */
  situation(context: Actor): Situation {
    const { coordinator, people } = this;
    const { timeZone = null } = this.config;
    return situationOf(context, { coordinator, people, timeZone, columns: {}, words: {}, levels: {} });
  }

  /** Findings as diagnostics, at their configured levels. */
  diagnose(findings: Iterable<PathFinding>): WorkspaceDiagnostic[] {
    return diagnose(findings, this.config.levels);
  }

  /** @throws BlackboardError if the files match no layout, or several. */
  requireLayout(): Layout {
    return this.layout ?? refuse(layoutFault(this.#setup.candidates));
  }

  /** @throws BlackboardError for an unknown agent, unless the layout lets any name join. */
  requireAgent(name: string): Agent {
    const agent = this.agent(name);
    if (agent) return agent;
    if (this.#roster().mayJoin(name)) return { name, folder: null, role: this.roleOf(name), owns: [] };
    const message = `${quote(name)} is no agent of this workspace. Use one of: ${listed(this.agents.map((one) => one.name))}.`;
    return refuse({ code: 'unknown-agent', message });
  }

  #judge(
    given: string,
    options: Actor,
    decide: (judge: Workspace, path: string, context: Situation) => WorkspaceDiagnostic[],
  ): WorkspaceVerdict {
    const path = this.#store.spelled(given);
    if (path === null) return verdictOf(diagnose([outsideWorkspace(given)]));
    try {
      const verdicts = this.#judges().map((judge) => verdictOf(decide(judge, path, judge.situation(options))));
      const { diagnostics = [] } = verdicts.find(({ ok }) => !ok) ?? verdicts[0] ?? {};
      // An ignored setting may be the very one that would have refused this.
      const doubts = foldPath(path) === CONFIG_PATH ? [] : this.diagnose(this.#setup.findings);
      return verdictOf([...diagnostics, ...doubts.map((doubt) => ({ ...doubt, severity: 'warning' as const }))]);
    } catch (error) {
      if (!(error instanceof BlackboardError)) throw error;
      return verdictOf(diagnose([{ ...error.finding, path }]));
    }
  }
}
