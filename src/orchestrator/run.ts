import { sameValue } from '../records/changes.ts';
import { stampNow } from '../records/clock.ts';
import type { Context } from '../records/context.ts';
import { FileStore, type Files } from '../workspace/store.ts';
import type { WorkspaceResult } from '../workspace/transaction.ts';
import { type Checkpoint, checkpoints, type PlannedWork } from './checkpoints.ts';
import type { Heartbeat } from './formats/agent-status.ts';
import type { Classification } from './formats/classification.ts';
import type { Answer } from './formats/questions.ts';
import type { ReviewVerdict } from './formats/review.ts';
import type { TaskDocument } from './formats/task.ts';
import { findRun, openState, pointedRun, type RunOptions } from './open.ts';
import * as agents from './operations/agents.ts';
import { RunChange } from './operations/change.ts';
import * as decisions from './operations/decisions.ts';
import * as lifecycle from './operations/lifecycle.ts';
import { FILES } from './places.ts';
import { type RunState, stateOf } from './state.ts';
import { RunView } from './view.ts';

/** The files to write, in `writes` in a safe order. A file that is null is to be deleted. */
export type RunResult<Extra = unknown> = WorkspaceResult<Extra, string | null>;

/**
 * Opens the run that CURRENT_RUN names. The files may start at the project's root, or be the run's folder alone.
 * @throws BlackboardError if the options are not valid. Faults of the files are diagnostics.
 */
export function openRun(files: Files, options: RunOptions = {}): Run {
  const store = new FileStore(files);
  return new Run(openState(store, findRun(store, options), options));
}

/** Starts a run in a project's files, unless one is active there. Its id is made from the present, unless `run` gives one. */
export function createRun(
  files: Files,
  task: string,
  context: Context,
  options: RunOptions = {},
): RunResult<{ id: string }> {
  const store = new FileStore(files);
  const current = openState(store, findRun(store, {}), options);
  return transact(current, context, (change) => {
    if (pointedRun(store) !== null && current.isActive)
      change.refuse(FILES.task, {
        code: 'run-active',
        message: `The run ${change.runId} is not over. Finish it, or ask a person to abort it.`,
      });
    const { date, time } = stampNow(current.workspace.situation(change.context), '00:00:00');
    const run = options.run ?? `run-${date.replaceAll('-', '')}-${time?.replaceAll(':', '')}`;
    const fresh = openState(store, findRun(store, { run }), options);
    change.transaction.workspace = fresh.workspace;
    lifecycle.create(new RunChange(change.transaction, fresh.folder, change.context), task);
  });
}

function transact<Extra>(
  { workspace, folder }: RunState,
  given: Context,
  steps: (change: RunChange) => void,
): RunResult<Extra> {
  const { expect = {}, ...rest } = given ?? {};
  return workspace.change(rest, (transaction) => {
    const change = new RunChange(transaction, folder, { ...rest, now: workspace.situation(rest).now });
    for (const [field, value] of Object.entries(expect)) {
      const actual = change.state.task?.[field as keyof TaskDocument];
      const message = `The run's ${field} is now ${JSON.stringify(actual ?? null)}, not ${JSON.stringify(value)}. Read the run again before you decide.`;
      if (!sameValue(actual, value)) change.refuse(FILES.task, { code: 'stale-view', message });
    }
    steps(change);
  }) as RunResult<Extra>;
}

/** One run. It never changes: an operation returns the files to write, and `after` gives the run with them. */
export class Run extends RunView {
  /** The conditions of a change that need a person, with the plan's paths as its scope. */
  checkpoints(change: PlannedWork): Checkpoint[] {
    return checkpoints({ scope: this.state.plannedPaths(), ...change });
  }

  /** The run with the files of an accepted result. */
  after(result: { files: Readonly<Record<string, string | null>> }): Run {
    return new Run(stateOf(this.workspace.after(result), this.folder));
  }

  classify(values: Partial<Classification>, context: Context): RunResult {
    return this.#change(context, (change) => lifecycle.classify(change, values));
  }

  /** Writes the plan, from its text or its parts. Stages are numbered in order. */
  plan(plan: lifecycle.PlanContent | string, context: Context): RunResult {
    return this.#change(context, (change) => lifecycle.plan(change, plan));
  }

  submitPlan(context: Context): RunResult {
    return this.#change(context, (change) => change.setStatus('awaiting-approval', 'The plan waits for approval.'));
  }

  /** A person's word that lets the work begin. */
  approve(context: Context): RunResult {
    return this.#change(context, lifecycle.approve);
  }

  startStage(stage: string | number, context: Context): RunResult {
    return this.#change(context, (change) => lifecycle.startStage(change, stage));
  }

  /** Once all of its agents are done, releases their locks and freezes the stage's artifacts. */
  finishStage(stage: string | number, context: Context): RunResult<{ frozen: string[] }> {
    return this.#change(context, (change) => lifecycle.finishStage(change, stage));
  }

  /** Runs a finished stage again, which thaws its artifacts. */
  reopenStage(stage: string | number, reason: string, context: Context): RunResult {
    return this.#change(context, (change) => lifecycle.reopenStage(change, stage, reason));
  }

  /** Writes an agent's assignment, locks and first status. It starts no process. */
  spawn(agent: agents.NewAgent, context: Context): RunResult {
    return this.#change(context, (change) => agents.spawn(change, agent));
  }

  /** Locks all of these paths, or none. */
  acquire(agent: string, paths: readonly string[], context: Context): RunResult {
    return this.#change(context, (change) => agents.acquire(change, agent, paths));
  }

  /** Releases all of these locks, or none. Null stands for all of the agent's. */
  release(agent: string, paths: readonly string[] | null, context: Context): RunResult {
    return this.#change(context, (change) => agents.release(change, agent, paths));
  }

  /** Updates the actor's status, or that of `agent` where its parent or the supervisor acts. */
  heartbeat(beat: Heartbeat & { agent?: string }, context: Context): RunResult {
    return this.#change(context, (change) => agents.heartbeat(change, { ...beat }));
  }

  send(message: agents.NewMessage, context: Context): RunResult<{ path: string }> {
    return this.#change(context, (change) => agents.send(change, message));
  }

  /** Passes a message on, so that it shows in its addressee's briefing. */
  relay(message: string, context: Context & { note?: string }): RunResult {
    return this.#change(context, (change) => agents.relay(change, message, context.note ?? null));
  }

  /** Moves messages to messages/archive/. Null stands for those between agents that are done. */
  archive(messages: readonly string[] | null, context: Context): RunResult {
    return this.#change(context, (change) => agents.archive(change, messages));
  }

  /** Puts a question to a person, and pauses the work. */
  ask(question: decisions.NewQuestion, context: Context): RunResult<{ id: string }> {
    return this.#change(context, (change) => decisions.ask(change, question));
  }

  /** Records a person's answer. The last one ends the pause. */
  answer(id: string | number, answer: Answer, context: Context): RunResult {
    return this.#change(context, (change) => decisions.answer(change, id, answer));
  }

  requestReview(context: Context): RunResult {
    return this.#change(context, decisions.requestReview);
  }

  recordReview(
    review: decisions.NewReview,
    context: Context,
  ): RunResult<{ verdict: ReviewVerdict; needsPerson: boolean }> {
    return this.#change(context, (change) => decisions.recordReview(change, review));
  }

  /** Sends the run back to work, after a review, a pause or an error. */
  resume(context: Context): RunResult {
    return transact(this.state, context, lifecycle.resume);
  }

  /** A person accepts the work despite the findings of the third failed review, or a later one. */
  override(reason: string, context: Context): RunResult {
    return this.#change(context, (change) => decisions.override(change, reason));
  }

  /** A person's word that lets the reviewed work be committed. */
  confirm(context: Context): RunResult {
    return this.#change(context, (change) => change.setStatus('committing', 'Commit confirmed.'));
  }

  /** Records the commits that were made, and completes the run. It does not run git. */
  commit(commits: decisions.Commits, context: Context): RunResult {
    return this.#change(context, (change) => decisions.commit(change, commits));
  }

  /** A person ends the run. Its locks and CURRENT_RUN go, and all else stays. */
  abort(reason: string, context: Context): RunResult {
    return transact(this.state, context, (change) => lifecycle.abort(change, reason));
  }

  #change<Extra>(context: Context, steps: (change: RunChange) => void): RunResult<Extra> {
    return transact(this.state, context, (change) => {
      if (!this.isActive)
        change.refuse(FILES.task, {
          code: 'no-run',
          message: `${this.status ? `The run is ${this.status}` : 'There is no run'}. Start one with createRun.`,
        });
      steps(change);
    });
  }
}
