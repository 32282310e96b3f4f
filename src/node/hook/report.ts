// What an agent hears of the files after its call, and the copy from which a broken one can be restored.
import { isError, type JudgeOptions, listFaults, type Write } from '../../hooks/judge.ts';
import { sameText } from '../../hooks/predict.ts';
import type { Decision } from '../../hooks/reply.ts';
import type { Trace } from '../../hooks/trace.ts';
import { printable } from '../../records/report.ts';
import type { WorkspaceDiagnostic } from '../../workspace/diagnostics.ts';
import { isRedaction } from '../redaction.ts';
import { keepCopy, keyOf } from './session.ts';
import type { Site } from './site.ts';

export type Traced = Write & Pick<Trace, 'kind'>;

export const REWRITES = ['log-rewritten', 'decision-rewritten'];

/** Lets a session go back to the copy of a file that it was told is broken, as long as nobody has built on the damage. */
export function restorableIn({ session }: Site): JudgeOptions['restorable'] {
  return (path, text) => {
    const broken = session.get(`broken-${keyOf(path)}`);
    return broken !== null && sameText(broken.left, text) ? broken.copy : undefined;
  };
}

function headline({ kind, path }: Traced): string {
  if (kind === 'own')
    return `Your last call changed ${path} in a way that the workspace's rules refuse. Repair it now.`;
  if (kind === 'overwritten') {
    return `Another write to ${path} has replaced your edit. Read the file again, and repeat your edit if it still applies.`;
  }
  return `${path} changed while your last call ran, and now breaks a rule. If that was not your doing, leave it and tell a person.`;
}

function withoutQuote(error: WorkspaceDiagnostic): WorkspaceDiagnostic {
  const message =
    'An earlier entry was changed or removed. Do not restore it unasked: a person who is taking out a secret should put [redacted] in its place.';
  return REWRITES.includes(error.code) ? { ...error, message } : error;
}

/** A person may have been taking out a secret, which must then be neither quoted nor kept. */
export function report(site: Site, write: Traced, errors: readonly WorkspaceDiagnostic[]): Decision | null {
  const { kind, path, before, after } = write;
  if (errors.length === 0 && kind !== 'overwritten') return null;
  const isRedacted = kind !== 'own' && isRedaction(write);
  const isUnknownWriter = kind === 'unsure' || kind === 'mixed';
  const isReworded = errors.every(({ code, field }) => REWRITES.includes(code) && field !== undefined);
  const parts = [headline(write), listFaults(isRedacted || isUnknownWriter ? errors.map(withoutQuote) : errors)];
  if (before !== null && !isRedacted && !(isUnknownWriter && isReworded)) {
    site.session.set(`broken-${keyOf(path)}`, { copy: before, left: after });
    parts.push(`The text from before that change is kept in ${keepCopy(site.root, path, before)}`);
  }
  return { action: kind === 'own' ? 'deny' : 'inform', message: printable(parts.filter(Boolean).join('\n\n')) };
}

/** The command prints an edit's warnings, and whoever edits by hand needs them as much. */
export function reportWarnings(diagnostics: readonly WorkspaceDiagnostic[]): Decision | null {
  const warnings = diagnostics.filter((one) => !isError(one));
  if (warnings.length === 0) return null;
  return { action: 'inform', message: printable(`Your last call stands, with warnings.\n\n${listFaults(warnings)}`) };
}
