// What the files of a run say together. Each file is read when first needed, so that judging one write reads few.
import { addTo } from '../records/groups.ts';
import { lazy } from '../records/lazy.ts';
import { foldName } from '../records/names.ts';
import type { WorkspaceFile } from '../workspace/layout.ts';
import { baseName, joinPath } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { AgentState, AgentStatusDocument } from './formats/agent-status.ts';
import type { LocksDocument } from './formats/locks.ts';
import type { MessageDocument } from './formats/message.ts';
import { castOf, grantsOf, type PlanDocument, type Stage } from './formats/plan.ts';
import type { QuestionDocument } from './formats/questions.ts';
import type { ReviewDocument } from './formats/review.ts';
import { isOver, type RunStatus, type TaskDocument } from './formats/task.ts';
import { closesRun, parentOf, rootOf, SUPERVISOR } from './ids.ts';
import { FILES } from './places.ts';

export interface OpenQuestion {
  id: string;
  path: string;
  from: string | null;
  category: QuestionDocument['category'];
  question: string | null;
}

const known = new WeakMap<Workspace, RunState>();

export function stateOf(workspace: Workspace, folder: string): RunState {
  const state = known.get(workspace) ?? new RunState(workspace, folder);
  known.set(workspace, state);
  return state;
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.md$/i, '');
}

/** A plain hil/QUESTION.md is written over for each question, and is open only while the run is paused. */
export function isNumbered(path: string): boolean {
  return stemOf(path).toUpperCase() !== 'QUESTION';
}

export function questionId({ path, doc }: WorkspaceFile<QuestionDocument>): string {
  return /-(\w+)$/.exec(stemOf(path))?.[1] ?? doc.id ?? stemOf(path);
}

export function writePaths({ scope }: MessageDocument): string[] {
  return scope.flatMap(({ paths, mode }) => (mode === 'write' ? paths : []));
}

/** What is kept under an id, or else under the longest name that it extends, as `tester-A` does `tester`. */
function byName<Value>(values: ReadonlyMap<string, Value>, id: string): Value | undefined {
  const words = foldName(id).split('-');
  for (let length = words.length; length > 0; length--) {
    const found = values.get(words.slice(0, length).join('-'));
    if (found !== undefined) return found;
  }
  return undefined;
}

export class RunState {
  readonly workspace: Workspace;
  readonly folder: string;
  readonly #pathsByText = new Map<string, Map<string, string[]>>();

  constructor(workspace: Workspace, folder: string) {
    this.workspace = workspace;
    this.folder = folder;
  }

  readonly cast: () => ReadonlyMap<Stage, string[]> = lazy(() => (this.plan ? castOf(this.plan) : new Map()));

  readonly #grants = lazy(() => {
    const paths = new Map<string, string[]>();
    for (const { agent, path } of this.plan ? grantsOf(this.plan) : []) addTo(paths, foldName(agent), path);
    return paths;
  });

  readonly #stages = lazy(() => {
    const stages = new Map<string, Stage[]>();
    for (const [stage, agents] of this.cast()) for (const agent of agents) addTo(stages, foldName(agent), stage);
    return stages;
  });

  /** The ids that the plan or an assignment names. */
  readonly #named = lazy(() => {
    const planned = [...this.cast().values(), (this.plan ? grantsOf(this.plan) : []).map(({ agent }) => agent)].flat();
    const assigned = this.workspace.files('assignment').map(({ path }) => stemOf(path).slice('to-'.length));
    return new Map([...assigned, ...planned].map((id) => [foldName(id), id]));
  });

  /** Each agent's status files. `researcher-jwt.md` is the researcher's, unless an agent has that very id. */
  readonly #statuses = lazy(() => {
    const files = new Map<string, WorkspaceFile<AgentStatusDocument>[]>();
    for (const file of this.workspace.files<AgentStatusDocument>('status'))
      addTo(files, foldName(this.ownerOf(file.path)), file);
    return files;
  });

  /** Every agent that is planned, assigned or has reported, in that order. */
  readonly agents: () => readonly string[] = lazy(() => {
    const reported = [...this.#statuses().values()].flat().map(({ path }) => this.ownerOf(path));
    const all = [...[...this.cast().values()].flat(), ...this.#named().values(), ...reported];
    const first = new Map<string, string>();
    for (const id of all) if (!first.has(foldName(id))) first.set(foldName(id), id);
    first.delete(SUPERVISOR);
    return [...first.values()];
  });

  readonly openQuestions: () => OpenQuestion[] = lazy(() =>
    this.workspace
      .files<QuestionDocument>('question')
      .filter(({ path, doc }) => doc.status !== 'answered' && (isNumbered(path) || this.status === 'paused-hil'))
      .map((file) => {
        const { from, category, question } = file.doc;
        return { id: questionId(file), path: file.path, from, category, question };
      })
      .sort((a, b) => a.id.length - b.id.length),
  );

  get task(): TaskDocument | null {
    return this.read(FILES.task);
  }

  get plan(): PlanDocument | null {
    return this.read(FILES.plan);
  }

  get review(): ReviewDocument | null {
    return this.read(FILES.review);
  }

  get locks(): LocksDocument | null {
    return this.read(FILES.locks);
  }

  /** Null if task.md is missing or damaged. */
  get status(): RunStatus | null {
    const isTorn = this.task?.diagnostics.some(({ record }) => record === '---');
    return isTorn ? null : (this.task?.status ?? null);
  }

  /** A run whose task.md cannot be read is not known to be over. */
  get isActive(): boolean {
    return this.workspace.exists(this.path(FILES.task)) && !isOver(this.status);
  }

  /** Whether the work waits for its plan's approval. A run with a review waits for the word to commit instead. */
  get awaitsPlan(): boolean {
    return this.status === 'planning' || (this.status === 'awaiting-approval' && !this.#hasBegun());
  }

  path(inner: string): string {
    return joinPath(this.folder, inner);
  }

  read<Doc>(inner: string): Doc | null {
    return this.workspace.file<Doc>(this.path(inner))?.doc ?? null;
  }

  /** The paths of the files of one kind that hold this very text. */
  copiesOf(key: string, text: string): readonly string[] {
    const paths = this.#pathsByText.get(key) ?? new Map<string, string[]>();
    if (paths.size === 0) for (const file of this.workspace.files(key)) addTo(paths, file.text, file.path);
    this.#pathsByText.set(key, paths);
    return paths.get(text) ?? [];
  }

  /** The agent whose status file this is. */
  ownerOf(path: string): string {
    const stem = stemOf(path);
    return (parentOf(stem) === null ? byName(this.#named(), stem) : undefined) ?? stem;
  }

  statusFileOf(id: string): WorkspaceFile<AgentStatusDocument> | null {
    const files = this.#statuses().get(foldName(id)) ?? [];
    return files.find(({ doc }) => doc.status !== 'done') ?? files[0] ?? null;
  }

  assignmentOf(id: string): MessageDocument | null {
    return this.read(`messages/to-${id}.md`);
  }

  /** An agent that has an assignment and has not reported yet is starting. */
  stateOf(id: string): AgentState | 'unknown' | 'not-started' {
    const file = this.statusFileOf(id);
    if (file) return file.doc.status ?? 'unknown';
    if (this.workspace.exists(this.path(`status/${id}.md`))) return 'unknown';
    return this.workspace.exists(this.path(`messages/to-${id}.md`)) ? 'starting' : 'not-started';
  }

  isAtWork(id: string): boolean {
    return !['done', 'crashed', 'not-started'].includes(this.stateOf(id));
  }

  /** The agents that do the work itself and have not ended. */
  workers(): string[] {
    return this.agents().filter(
      (id) => !closesRun(id) && (this.stagesOf(id).length > 0 || this.scopeOf(id).length > 0) && this.isAtWork(id),
    );
  }

  stagesOf(id: string): readonly Stage[] {
    return this.#stages().get(foldName(id)) ?? byName(this.#stages(), rootOf(id)) ?? [];
  }

  /** The most that an agent may be given: its rows of the plan, or for a child its parent's scope. */
  limitOf(id: string): readonly string[] {
    const parent = parentOf(id);
    if (parent !== null) return this.#grants().get(foldName(id)) ?? this.scopeOf(parent);
    return (this.#stages().has(foldName(id)) ? this.#grants().get(foldName(id)) : byName(this.#grants(), id)) ?? [];
  }

  /** What an agent may write: the paths of its assignment, or where that lists none, all up to its limit. */
  scopeOf(id: string): readonly string[] {
    const assignment = this.assignmentOf(id);
    return assignment?.scope.length ? writePaths(assignment) : this.limitOf(id);
  }

  plannedPaths(): string[] {
    return [...this.#grants().values()].flat();
  }

  #hasBegun(): boolean {
    return this.review !== null || (this.task?.log.some(({ event }) => event === 'executing') ?? false);
  }
}
