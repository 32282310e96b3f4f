// What the page and the server say to each other. Both run `perform`: the page to preview, the server to write.
import { type DecisionsFile, formatDiff, StatusFile } from 'blackboard-md';
import type { Workspace, WorkspaceResult } from 'blackboard-md/workspace';
import * as z from 'zod/mini';

/** The server sends texts, not a view of them, and the page opens them with the library. */
export interface Snapshot {
  name: string;
  /** The person in whose name the page acts. */
  actor: string;
  files: ReturnType<Workspace['snapshot']>;
  /** Why each of these files was not sent. */
  withheld: Record<string, string>;
}

const { status, owner } = StatusFile.schemas.tasks.shape;

export const actionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('move'),
    path: z.string(),
    id: z.string(),
    move: z.enum(['claim', 'complete', 'review', 'block', 'unblock', 'release', 'cancel', 'reopen']),
    reason: z.string(),
    /** What the person saw. If an agent has changed it since, the move is refused. */
    expect: z.object({ status, owner }),
  }),
  z.object({ type: z.literal('answer'), path: z.string(), id: z.string(), answer: z.string() }),
]);

export type Action = z.output<typeof actionSchema>;
export type MoveAction = Extract<Action, { type: 'move' }>;

/** What an action does to the files, or why it is refused. */
export interface Outcome {
  ok: boolean;
  diff: string;
  /** The reasons for a refusal, or the warnings. */
  notes: { code: string; message: string }[];
}

/** Runs an action under the rules of the file and of the workspace. Nothing is written. */
export function perform(workspace: Workspace, action: Action, actor: string): WorkspaceResult {
  return workspace.change({ actor }, (change) => {
    if (action.type === 'answer') {
      change.apply(action.path, (file: typeof DecisionsFile, text) =>
        file.answer(text, action.id, action.answer, { actor }),
      );
      return;
    }
    const { path, id, move, reason, expect } = action;
    const context = { actor, expect, reason: reason.trim() || undefined };
    change.apply(path, (file: typeof StatusFile, text) =>
      move === 'review' ? file.move(text, id, 'review', context) : file[move](text, id, context),
    );
  });
}

export function outcomeOf(result: WorkspaceResult): Outcome {
  const notes = result.diagnostics.map(({ code, message }) => ({ code, message }));
  if (!result.ok) return { ok: false, diff: '', notes };
  const diffs = result.writes.map(({ path, before, after }) => formatDiff(before ?? '', after, { path, context: 0 }));
  return { ok: true, diff: diffs.join(''), notes };
}

export function refusal(code: string, message: string): Outcome {
  return { ok: false, diff: '', notes: [{ code, message }] };
}
