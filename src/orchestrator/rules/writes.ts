// Writes to the project's own files, and to artifacts.
import type { Situation } from '../../records/context.ts';
import { type Finding, listed } from '../../records/diagnostic.ts';
import { damageIn, type Lock } from '../formats/locks.ts';
import { descendsFrom, parentOf } from '../ids.ts';
import { FILES } from '../places.ts';
import { liesWithin, overlap } from '../scopes/overlap.ts';
import { covers } from '../scopes/pattern.ts';
import { artifactsByStage } from '../stages.ts';
import type { RunState } from '../state.ts';
import { notExecuting } from './edit.ts';

/** Why it is unknown what is locked, or null. A locks.json that has not been written yet locks nothing. */
export function locksFault(state: RunState): Finding | null {
  const path = state.path(FILES.locks);
  const damage = state.locks && damageIn(state.locks);
  if (!damage && !state.workspace.errorAt(path)) return null;
  const where = damage ? `${path}:${damage.position.start.line}` : path;
  return {
    code: 'damaged-locks',
    message: `${where} is damaged, so it is unknown what is locked. Have the supervisor repair it.`,
  };
}

function scopeFault(
  state: RunState,
  path: string,
  actor: string | null,
  reaches: (glob: string) => boolean,
): Finding | null {
  if (actor === null) {
    const message = `The plan lets no agent write ${path}. Have the supervisor add it to the file plan, with a person's consent.`;
    return state.plannedPaths().some(reaches) ? null : { code: 'outside-scope', message };
  }
  const isDeclared = [`messages/to-${actor}.md`, `status/${actor}.md`].some((own) =>
    state.workspace.exists(state.path(own)),
  );
  if (!isDeclared && parentOf(actor) !== null)
    return {
      code: 'unknown-agent',
      message: `${actor} has no assignment and no status file. Have its parent spawn it first.`,
    };
  // An assignment that reaches beyond the plan or the parent gives no more than those do.
  for (let id: string | null = actor; id !== null; id = parentOf(id)) {
    const scope = [state.scopeOf(id), state.limitOf(id)].find((paths) => !paths.some(reaches));
    if (scope === undefined) continue;
    const own = scope.length === 0 ? 'it may write no file of the project' : `it may write ${listed(scope)}`;
    return {
      code: 'outside-scope',
      message: `${path} is outside the scope of ${id}: ${own}. Ask the supervisor in a message.`,
    };
  }
  return null;
}

function lockFault(locks: readonly Lock[], path: string, actor: string | null): Finding | null {
  const other = locks.find(({ agent }) => actor !== null && !descendsFrom(actor, agent));
  if (other)
    return {
      code: 'lock-conflict',
      message: `${path} is locked by ${other.agent}. Ask the supervisor for the lock in a message.`,
    };
  const message = `${actor === null ? 'Nobody holds a' : `${actor} holds no`} lock on ${path}. Ask the supervisor for it in a message.`;
  return locks.length === 0 ? { code: 'missing-lock', message } : null;
}

/** A write needs a run that executes, the scope and the lock. */
export function projectWriteFault(
  state: RunState,
  path: string,
  isDeletion: boolean,
  { actor }: Situation,
): Finding | null {
  const reaches = (glob: string): boolean => covers(glob, path) || (isDeletion && liesWithin(`${path}/`, [glob]));
  const held = (): Lock[] => state.locks?.locks.filter((lock) => lock.mode !== 'read' && reaches(lock.path)) ?? [];
  return (
    notExecuting(state) ??
    scopeFault(state, path, actor, reaches) ??
    locksFault(state) ??
    lockFault(held(), path, actor)
  );
}

/** A folder that a later stage shares, as two stages with a tester do, stays open except for the earlier one's outputs. */
export function frozenFault(state: RunState, inner: string, isDeletion: boolean): Finding | null {
  const stages = artifactsByStage(state);
  const keeperOf = (reaches: (glob: string) => boolean): (typeof stages)[number] | undefined => {
    const own = stages.filter(({ paths }) => paths.some(reaches));
    const open = own.filter(({ isFrozen }) => !isFrozen);
    const isOutputOf = ({ outputs }: { outputs: string[] }): boolean => outputs.some(reaches);
    return own.find((stage) => stage.isFrozen && (open.length === 0 || (isOutputOf(stage) && !open.some(isOutputOf))));
  };
  // Deleting a folder deletes whatever each stage has in it.
  const below = (glob: string): string[] =>
    [(isDeletion && !/\.\w+$/.test(inner) && overlap(glob, `${inner}/`)?.path) || []].flat();
  const paths = [inner, ...stages.flatMap((stage) => (stage.isFrozen ? stage.paths.flatMap(below) : []))];
  const frozen = paths.map((path) => keeperOf((glob) => covers(glob, path))).find(Boolean);
  if (frozen === undefined) return null;
  const message = `${inner} was frozen when stage ${frozen.number} finished. Send the supervisor an unfreeze-request, so that it reopens the stage.`;
  return { code: 'frozen-artifact', message };
}
