// Works out how much of a file's change a finished tool call made. Others write at the same time.
import { type Prediction, sameText } from './predict.ts';

export interface Evidence {
  /** The file just before the call, and now. */
  copy: string | null;
  now: string | null;
  /** What the host says that its edit tool found. */
  original: string | undefined;
  /** The latest write since the copy that someone else answers for. */
  judged: { before: string | null; after: string | null } | null;
  /** The call's edit of this file. */
  apply: ((before: string | null) => Prediction) | undefined;
  /** Whether the call names the file as one that it may write. */
  isTarget: boolean;
  /** Whether the call gives the file's path to a program, which may only have read it. */
  isMentioned: boolean;
  /** What each other unfinished call on this file is expected to leave. */
  rivals: readonly Prediction[];
}

export interface Trace {
  /**
   * - `own`: the call made the change from `before` to now.
   * - `suspected`: it may have.
   * - `unsure`: someone made it, perhaps a person.
   * - `mixed`: it is the sum of several changes, so only a loss is certainly a fault.
   * - `overwritten`: the call left `before`, and someone has written over that.
   */
  kind: 'own' | 'suspected' | 'unsure' | 'mixed' | 'overwritten';
  before: string | null;
}

/** Lines without spacing and punctuation, which hosts and formatters change. */
function wordsByLine(text: string | null): Set<string> {
  return new Set(text?.split('\n').map((line) => line.replace(/[\s!-/:-@[-`{-~‘’“”\ufeff]+/g, '')));
}

function isLost(start: string | null, written: string | null, now: string | null): boolean {
  const [old, kept] = [wordsByLine(start), wordsByLine(now)];
  return [...wordsByLine(written)].some((line) => line !== '' && !old.has(line) && !kept.has(line));
}

/** Null where the call has nothing to answer for. */
export function traceChange(evidence: Evidence): Trace | null {
  const { copy, now, original, judged, apply, isTarget, isMentioned, rivals } = evidence;
  // An edit that left no trace has most likely failed.
  if (judged === null && sameText(original ?? copy, now)) return null;
  const starts = [original, judged?.after, copy].filter((text) => text !== undefined);
  const start = apply && starts.find((text) => !sameText(text, now) && sameText(apply(text), now));
  if (start !== undefined) return { kind: 'own', before: start };

  const expected = apply?.(original ?? copy);
  if (expected !== undefined && isLost(original ?? copy, expected, now))
    return { kind: 'overwritten', before: expected };
  if (rivals.some((text) => sameText(text, now))) return null;
  if (judged !== null && sameText(judged.after, now)) {
    const isHidden = isTarget && expected === undefined && !sameText(judged.before, copy);
    return isHidden ? { kind: 'mixed', before: copy } : null;
  }
  if (expected !== undefined) return sameText(expected, now) ? null : { kind: 'unsure', before: expected };
  const before = judged === null ? copy : judged.after;
  if (isTarget && rivals.length === 0) return { kind: 'own', before };
  return { kind: isTarget || isMentioned ? 'suspected' : 'unsure', before };
}
