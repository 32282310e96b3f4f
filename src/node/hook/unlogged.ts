// The rows that a session has moved or freed by hand. Only the hook knows who did that to a row that is not the agent's own.
import { mentionsIn, readEvent, speaksOfRemoval } from '../../formats/status/events.ts';
import type { StatusDocument, StatusLogEntry } from '../../formats/status/schema.ts';
import { memoize } from '../../markdown/memo.ts';
import { added } from '../../workspace/added.ts';
import type { Workspace, WorkspaceDiagnostic } from '../../workspace/index.ts';
import { newEntries } from '../../workspace/layouts/steps.ts';
import type { Texts } from '../update.ts';
import type { Session } from './session.ts';

export function noteUnlogged(session: Session, diagnostics: readonly WorkspaceDiagnostic[]): void {
  const found = diagnostics.filter(({ code }) => code === 'missing-log-entry');
  const key = ({ path, record, field }: WorkspaceDiagnostic): string => `${path} ${record} ${field}`;
  if (found.length > 0) session.set('unlogged', [...added(found, session.get('unlogged') ?? [], key), ...found]);
}

/** The claim of a task does not say why it no longer waits. */
function mayExplainDependency(entry: StatusLogEntry): boolean {
  return ['note', 'update'].includes(readEvent(entry).action) || speaksOfRemoval(entry);
}

/** The noted changes that no entry since the baseline names. */
export function stillUnlogged(session: Session, workspace: Workspace, baseline: Texts): WorkspaceDiagnostic[] {
  const newEntriesIn = memoize((path) => {
    const logIn = (text?: string | null) => (text && workspace.file<StatusDocument>(path, text)?.doc.log) || [];
    return newEntries(logIn(baseline[path]), logIn(workspace.text(path)));
  });
  return (session.get('unlogged') ?? []).flatMap((fault) => {
    const { path, record = '', field } = fault;
    const entries = newEntriesIn(path);
    const isLogged = mentionsIn(field === 'dependsOn' ? entries.filter(mayExplainDependency) : entries);
    return isLogged(record) ? [] : { ...fault, severity: 'error' };
  });
}
