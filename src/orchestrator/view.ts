// All that can be asked of a run. The hook loads this without the operations.
import type { EditOptions, TimeOptions } from '../records/context.ts';
import type { Board } from '../workspace/board.ts';
import type { BriefOptions } from '../workspace/brief.ts';
import { inFile, verdictOf, type WorkspaceDiagnostic, type WorkspaceVerdict } from '../workspace/diagnostics.ts';
import { baseName, joinPath, normalizePath } from '../workspace/paths.ts';
import type { Report } from '../workspace/report.ts';
import { FileStore, type Files } from '../workspace/store.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { overviewOf, type RunOverview } from './board.ts';
import type { RunStatus } from './formats/task.ts';
import { type NextStep, nextStep } from './next.ts';
import { findRun, openState } from './open.ts';
import { FILES, insideRun, RUNS_FOLDER } from './places.ts';
import { commitFault } from './rules/gates.ts';
import type { RunState } from './state.ts';

type Actor = Omit<EditOptions, 'archive'>;

export type RunBoard = Board & RunOverview;

export function viewRun(files: Files): RunView {
  const store = new FileStore(files);
  return new RunView(openState(store, findRun(store, {}), {}));
}

export class RunView {
  protected readonly state: RunState;

  constructor(state: RunState) {
    this.state = state;
  }

  /** The engine's view, with every typed file: `run.workspace.files('question')`. */
  get workspace(): Workspace {
    return this.state.workspace;
  }

  /** The run's folder among the files. */
  get folder(): string {
    return this.state.folder;
  }

  get id(): string | null {
    return this.state.task ? baseName(this.folder) || this.state.task.runId : null;
  }

  /** Null if task.md is missing or damaged. */
  get status(): RunStatus | null {
    return this.state.status;
  }

  /** Whether there is a run that is not over. Only such a run has a say in the project's files. */
  get isActive(): boolean {
    return this.state.isActive;
  }

  /** The ids of all agents that are planned, assigned or have reported. */
  get agents(): readonly string[] {
    return this.state.agents();
  }

  /** The paths of the project that an agent may write once it holds their locks. */
  scopeOf(agent: string): readonly string[] {
    return this.state.scopeOf(agent);
  }

  lint(options: TimeOptions = {}): WorkspaceDiagnostic[] {
    return this.workspace.lint(options);
  }

  /** Judges a write to a file of the run or of the project. `after` is null for a deletion. */
  checkEdit(path: string, after: string | null, options: Actor = {}): WorkspaceVerdict {
    // Where the files start further down, a path from the project's root still finds them.
    const above = this.folder === '' ? joinPath(RUNS_FOLDER, this.id ?? '') : RUNS_FOLDER;
    const inner = this.folder.includes('/') ? null : insideRun(above, normalizePath(path) ?? '');
    return this.workspace.checkEdit(inner ?? path, after, options);
  }

  /** Judges a `git commit`. */
  checkCommit(options: Actor = {}): WorkspaceVerdict {
    const fault = commitFault(this.state, this.workspace.situation(options));
    return verdictOf(this.workspace.diagnose(inFile(this.state.path(FILES.review), fault ? [fault] : [])));
  }

  /** An agent's assignment, scope, locks and messages, or what waits for a person. */
  brief(name: string | null, options: BriefOptions = {}): Report {
    return this.workspace.brief(name, options);
  }

  board(options: TimeOptions = {}): RunBoard {
    const context = this.workspace.situation(options);
    return { ...this.workspace.board({ ...options, now: context.now }), ...overviewOf(this.state, context) };
  }

  /** Where the run resumes, and what it waits for. */
  next(options: TimeOptions = {}): NextStep {
    return nextStep(this.state, this.workspace.situation(options));
  }
}
