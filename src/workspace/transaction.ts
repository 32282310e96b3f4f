// Edits across files. Each write is judged by `checkEdit` on the files as the earlier writes left them.
import type { Context } from '../records/context.ts';
import { BlackboardError, type Diagnostic, type Finding, hasError, refuse } from '../records/diagnostic.ts';
import { diagnose, inFile, unreadable, type WorkspaceDiagnostic } from './diagnostics.ts';
import type { AnyFormat } from './layout.ts';
import type { Workspace } from './workspace.ts';

export interface FileWrite<Text = string | null> {
  path: string;
  /** Null for a new file. */
  before: string | null;
  /** Null for a file that is removed. */
  after: Text;
}

/** `Text` includes null for an edit that may remove files. */
export type WorkspaceResult<Extra = unknown, Text = string> =
  | ({
      ok: true;
      /** The new text of each changed file, or null for one that is removed. */
      files: Record<string, Text>;
      /** The same files, in an order in which a crash between two writes loses nothing. */
      writes: FileWrite<Text>[];
      /** Warnings only. */
      diagnostics: WorkspaceDiagnostic[];
    } & Extra)
  | { ok: false; diagnostics: WorkspaceDiagnostic[] };

type Outcome = { ok: true; text: string } | { ok: false; diagnostics: Diagnostic[] };

class Refusal extends Error {
  readonly diagnostics: WorkspaceDiagnostic[];

  constructor(diagnostics: WorkspaceDiagnostic[]) {
    super(diagnostics[0]?.message);
    this.diagnostics = diagnostics;
  }
}

export class Transaction {
  /** The workspace with all writes so far. */
  workspace: Workspace;
  /** Further properties of the result, such as the id of a new record. */
  readonly extra: Record<string, unknown> = {};
  readonly #context: Context;
  readonly #writes = new Map<string, FileWrite>();
  readonly #warnings: WorkspaceDiagnostic[] = [];

  constructor(workspace: Workspace, context: Context) {
    this.workspace = workspace;
    this.#context = context;
  }

  /** Runs `steps`, and gives all that they wrote or the first refusal. */
  run(steps: () => void): WorkspaceResult<unknown, string | null> {
    try {
      steps();
    } catch (error) {
      if (error instanceof Refusal) return { ok: false, diagnostics: error.diagnostics };
      if (!(error instanceof BlackboardError)) throw error;
      return { ok: false, diagnostics: diagnose([{ path: '.', ...error.finding }]) };
    }
    const writes = [...this.#writes.values()];
    const files = Object.fromEntries(writes.map(({ path, after }) => [path, after]));
    return { ...this.extra, ok: true, files, writes, diagnostics: this.#warnings };
  }

  remove(path: string): void {
    this.write(path, null);
  }

  write(path: string, after: string | null): void {
    const before = this.read(path);
    if (after === before) return;
    const { diagnostics } = this.workspace.checkEdit(path, after, this.#context);
    if (hasError(diagnostics)) throw new Refusal(diagnostics.filter(({ severity }) => severity === 'error'));
    for (const warning of diagnostics)
      if (warning.path === path || this.#writes.size === 0) this.#warnings.push(warning);
    this.#writes.set(path, { path, before, ...this.#writes.get(path), after });
    this.workspace = this.workspace.with(path, after);
  }

  /** The path of a file by its key, which is the actor's own unless another owner is given. */
  pathOf(key: string, owner: string = this.#context.actor): string {
    const message = `This workspace has no ${key} file for ${owner}. Give that agent a folder in blackboard.json.`;
    return this.workspace.pathOf(key, owner) ?? refuse({ code: 'missing-file', message });
  }

  /** Runs an operation on a file's text, without writing its result. A missing file starts as its format creates it. */
  attempt<Format extends AnyFormat, Result extends Outcome>(
    path: string,
    operation: (format: Format, text: string) => Result,
  ): Result & { ok: true } {
    const message = `${path} has no format in this layout. Give it one under "files" in blackboard.json.`;
    const format = this.workspace.formatOf(path) ?? this.refuse(path, { code: 'missing-file', message });
    const result: Outcome = operation(format as Format, this.read(path) ?? format.create());
    if (!result.ok) throw new Refusal(inFile(path, result.diagnostics));
    return result as Result & { ok: true };
  }

  /** Runs an operation of a file's format, and writes its result. */
  apply<Format extends AnyFormat, Result extends Outcome>(
    path: string,
    operation: (format: Format, text: string) => Result,
  ): Result & { ok: true } {
    const result = this.attempt(path, operation);
    this.write(path, (result as Outcome & { ok: true }).text);
    return result;
  }

  refuse(path: string, finding: Finding): never {
    throw new Refusal(diagnose([{ ...finding, path }]));
  }

  /** Null if there is no such file. One that cannot be read is a refusal. */
  read(path: string): string | null {
    const error = this.workspace.errorAt(path);
    return error ? this.refuse(path, unreadable(path, error)) : this.workspace.text(path);
  }
}
