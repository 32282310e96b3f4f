// After a tool call: what the real files show that no check could see beforehand.

import { isError, judgeWrites, type Write } from '../../hooks/judge.ts';
import { admitted, introducedName } from '../../hooks/naming.ts';
import { sameText } from '../../hooks/predict.ts';
import { type Decision, strongest } from '../../hooks/reply.ts';
import { actingName, mentionedPaths, writtenPaths } from '../../hooks/shell-files.ts';
import { traceChange } from '../../hooks/trace.ts';
import type { WorkspaceDiagnostic } from '../../workspace/diagnostics.ts';
import type { Workspace } from '../../workspace/index.ts';
import { baseName } from '../../workspace/paths.ts';
import { type LastWrite, lastWriteStamp, readLastWrite, recordWrite } from '../last-write.ts';
import { hasLock, withLocks } from '../lock.ts';
import { heedRedactions, isRedaction } from '../redaction.ts';
import type { Texts } from '../update.ts';
import { identify } from './actor.ts';
import { diskPath, editOf, readable, writtenBy } from './copies.ts';
import { noteWork } from './debt.ts';
import { owedSince } from './duties.ts';
import { workspaceOf } from './open.ts';
import { REWRITES, report, reportWarnings, restorableIn, type Traced } from './report.ts';
import { type OpenCall, openCalls } from './session.ts';
import type { Site } from './site.ts';
import { noteUnlogged } from './unlogged.ts';

const LOSSES = ['row-removed', ...REWRITES];
const LONGEST_WAIT = 5000;

/** A file with its last judged write. `updateFile` changes one after the other, so its lock is taken if they differ. */
function observe(site: Site, call: OpenCall, path: string): Promise<[string | null, LastWrite | null]> {
  const file = diskPath(site, path);
  // A file that is no longer text has lost all that it held.
  const look = (): [string | null, LastWrite | null] => [
    readable(site, path) ?? null,
    lastWriteStamp(file) === call.stamps[path] ? null : readLastWrite(file),
  ];
  const [now, judged] = look();
  const isExplained = now === judged?.after || sameText(now, call.expected[path]);
  return isExplained || !hasLock(file)
    ? Promise.resolve([now, judged])
    : withLocks([file], Date.now() + LONGEST_WAIT, look);
}

async function traceAll(site: Site, call: OpenCall, changed: readonly string[]): Promise<Traced[]> {
  const others = openCalls(site.root);
  const mentioned = site.locateAll(site.event.commands.flatMap(mentionedPaths));
  const traced: Traced[] = [];
  for (const path of changed) {
    const [now, judged] = await observe(site, call, path);
    const trace = traceChange({
      copy: call.copies[path] ?? null,
      now,
      original: site.event.original,
      judged,
      apply: editOf(site, path),
      isTarget: call.targets.includes(path),
      isMentioned: mentioned.includes(path),
      rivals: others.filter(({ targets }) => targets.includes(path)).map(({ expected }) => expected[path]),
    });
    if (trace !== null && !(now === null && hasMoved(site, path, trace.before)))
      traced.push({ ...trace, path, after: now });
  }
  return traced;
}

function hasMoved(site: Site, path: string, text: string | null): boolean {
  const targets = site.event.commands.flatMap((command) => (command.program === 'mv' ? writtenPaths(command) : []));
  const places = site.locateAll(targets.flatMap((target) => [target, `${target}/${baseName(path)}`]));
  return places.some((place) => readable(site, place) === text);
}

/** A change that this agent is not even suspected of is judged as a person's, so only what nobody may do is reported. */
function doubtfulErrors(earlier: Workspace, write: Traced, suspect: string | null): WorkspaceDiagnostic[] {
  const actor = write.kind === 'suspected' ? suspect : (earlier.people[0] ?? null);
  const errors = judgeWrites(earlier, [write], { actor }).filter(isError);
  return write.kind === 'mixed' || write.kind === 'overwritten'
    ? errors.filter(({ code }) => LOSSES.includes(code))
    : errors;
}

/** The name that a nameless session has given in this call, or null. */
function newName(site: Site, earlier: Workspace, own: readonly Write[]): string | null {
  const said = site.event.commands.map(actingName).find((acting) => acting?.introduces);
  return admitted(earlier, said?.name ?? null) ?? introducedName(earlier, own);
}

function textsBefore(writes: readonly Write[]): Texts {
  return Object.fromEntries(writes.map(({ path, before }) => [path, before]));
}

/** An edit of the workspace's own files is part of writing back, unless it leaves something open. */
async function updateDebt(
  site: Site,
  documents: readonly Write[],
  open: readonly WorkspaceDiagnostic[],
): Promise<void> {
  const session = site.accountable();
  const hasWorked = writtenBy(site).some((path) => !documents.some((write) => write.path === path));
  if (hasWorked || open.length > 0 || (documents.length > 0 && !session.has('baseline')))
    await noteWork(site, textsBefore(documents.filter((write) => !isRedaction(write))));
  noteUnlogged(session, open);
  const baseline = session.get('baseline');
  const isPaid = baseline !== null && (await owedSince(site, baseline)).length === 0;
  if (isPaid) session.set('written-back', true);
  session.forget(isPaid ? 'unlogged' : 'written-back');
}

export async function afterTool(site: Site, call: OpenCall, changed: readonly string[]): Promise<Decision | null> {
  const traced = await traceAll(site, call, changed);
  const own = traced.filter(({ kind }) => kind === 'own');
  // The call may have removed the very files by which the layout is known.
  const earlier = workspaceOf(site, textsBefore(traced));
  const known = identify(site, earlier);
  const name = known.isNameless ? newName(site, earlier, own) : null;
  const actor = name ?? known.actor;
  const diagnostics = judgeWrites(earlier, own, { actor, rules: site.options.rules, restorable: restorableIn(site) });
  const errors = diagnostics.filter((one) => isError(one) && !(call.isAsked && one.code === 'human-only'));
  if (name !== null && name !== known.actor && errors.length === 0) site.session.set('name', name);

  const documents = own.filter(({ path }) => earlier.formatOf(path) !== null);
  for (const write of documents) recordWrite(diskPath(site, write.path), write);
  for (const { path, after } of traced) heedRedactions(diskPath(site, path), after);
  await updateDebt(site, documents, diagnostics);

  // A script that rotates a log has written its archive too.
  const besides = ({ path }: Write): Workspace =>
    traced.reduce(
      (view, other) => (other.path === path || other.after === null ? view : view.with(other.path, other.after)),
      earlier,
    );
  const errorsOf = (write: Traced): WorkspaceDiagnostic[] =>
    write.kind === 'own'
      ? errors.filter(({ path }) => path === write.path)
      : doubtfulErrors(besides(write), write, actor);
  const reports = traced.map(async (write) => {
    const found = errorsOf(write);
    const mayBeGit = write.kind === 'unsure' && found.length > 0;
    const ofGit = mayBeGit ? (await import('./git-changes.ts')).reportGitChange(site.root, write) : undefined;
    return ofGit === undefined ? report(site, write, found) : ofGit;
  });
  return strongest([...(await Promise.all(reports)), reportWarnings(diagnostics)]);
}
