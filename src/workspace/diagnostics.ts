import { type Diagnostic, fileStart, hasError } from '../records/diagnostic.ts';
import type { Settings } from '../records/settings.ts';
import type { PathFinding } from './layout.ts';

/** A diagnostic with the path of the faulty file. */
export interface WorkspaceDiagnostic extends Diagnostic {
  path: string;
}

export interface WorkspaceVerdict {
  ok: boolean;
  diagnostics: WorkspaceDiagnostic[];
}

/** Findings as diagnostics, at their configured levels. */
export function diagnose(findings: Iterable<PathFinding>, levels: Settings['levels'] = {}): WorkspaceDiagnostic[] {
  return [...findings].flatMap(({ path, code, message, at, record, field, related, severity: own = 'error' }) => {
    const severity = levels[code] ?? own;
    if (severity === 'off') return [];
    const diagnostic: WorkspaceDiagnostic = { path, code, severity, message, position: at?.position ?? fileStart() };
    if (record !== undefined) diagnostic.record = record;
    if (field !== undefined) diagnostic.field = field;
    if (related) diagnostic.related = related.map((place) => ({ message: place.message, position: place.at.position }));
    return diagnostic;
  });
}

export function inFile<Item extends object>(path: string, items: Iterable<Item>): (Item & { path: string })[] {
  return Array.from(items, (item) => ({ path, ...item }));
}

export function verdictOf(diagnostics: WorkspaceDiagnostic[]): WorkspaceVerdict {
  return { ok: !hasError(diagnostics), diagnostics };
}

export function unreadable(path: string, error: Error): PathFinding {
  const message = `${path} cannot be read (${error.message.replace(/\.$/, '')}). Restore it as UTF-8 text.`;
  return { path, code: 'unreadable-file', message };
}
