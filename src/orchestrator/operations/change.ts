// What the operations of a run are written with. Every write passes `checkEdit`, so they hold no gates of their own.
import type { Context } from '../../records/context.ts';
import { BlackboardError, type Finding } from '../../records/diagnostic.ts';
import type { Refused } from '../../records/format.ts';
import type { AnyFormat } from '../../workspace/layout.ts';
import { baseName } from '../../workspace/paths.ts';
import type { Transaction } from '../../workspace/transaction.ts';
import { stamp } from '../formats/fields.ts';
import type { LocksFile } from '../formats/locks.ts';
import type { RunStatus, TaskFile, TaskProgress } from '../formats/task.ts';
import { FILES } from '../places.ts';
import { type RunState, stateOf } from '../state.ts';

export class RunChange {
  /** The caller's context at one fixed instant. `expect` has been held against task.md. */
  readonly context: Context & { now: Date };
  readonly transaction: Transaction;
  readonly now: string;
  readonly #folder: string;
  readonly #given = new Set<string>();

  constructor(transaction: Transaction, folder: string, context: Context & { now: Date }) {
    this.transaction = transaction;
    this.context = context;
    this.now = stamp(context);
    this.#folder = folder;
  }

  /** The run with all writes so far. */
  get state(): RunState {
    return stateOf(this.transaction.workspace, this.#folder);
  }

  get runId(): string | null {
    return this.state.task?.runId ?? (baseName(this.#folder) || null);
  }

  write(inner: string, text: string): void {
    this.transaction.write(this.state.path(inner), text);
  }

  /** Writes a new file of the path's format. */
  create<Format extends AnyFormat>(inner: string, content: Parameters<Format['create']>[0]): void {
    try {
      this.write(inner, this.format(inner).create(content));
    } catch (error) {
      if (!(error instanceof BlackboardError)) throw error;
      this.refuse(inner, error.finding);
    }
  }

  /** The format of a path, as this run configures it. */
  format<Format extends AnyFormat>(inner: string): Format {
    return this.state.workspace.formatOf(this.state.path(inner)) as Format;
  }

  apply<Format extends AnyFormat>(
    inner: string,
    operation: (format: Format, text: string) => { ok: true; text: string } | Refused,
  ): void {
    this.transaction.apply(this.state.path(inner), operation);
  }

  /** The first of these names, counted from 1, that no file has. */
  freePath(nameOf: (count: number) => string): string {
    let count = 1;
    while (this.#given.has(nameOf(count)) || this.state.workspace.exists(this.state.path(nameOf(count)))) count++;
    this.#given.add(nameOf(count));
    return nameOf(count);
  }

  setStatus(status: RunStatus, note: string, progress: TaskProgress = {}): void {
    this.apply<typeof TaskFile>(FILES.task, (format, text) =>
      format.setStatus(text, status, note, { ...this.context, ...progress }),
    );
  }

  record(event: string, note: string, progress: TaskProgress): void {
    this.apply<typeof TaskFile>(FILES.task, (format, text) =>
      format.record(text, event, note, { ...this.context, ...progress }),
    );
  }

  /** Releases all locks of these agents and their children. */
  releaseAll(agents: readonly string[]): void {
    for (const agent of this.state.workspace.exists(this.state.path(FILES.locks)) ? new Set(agents) : [])
      this.apply<typeof LocksFile>(FILES.locks, (format, text) => format.release(text, agent, null, this.context));
  }

  refuse(inner: string, finding: Finding): never {
    return this.transaction.refuse(this.state.path(inner), finding);
  }
}
