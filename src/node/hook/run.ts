// A hook runs on every tool call, so the formats are loaded only once an event is known to concern them.
import { readFileSync } from 'node:fs';
import { type HookEvent, type Host, readEvent } from '../../hooks/event.ts';
import { gitRisk } from '../../hooks/git.ts';
import { openingName } from '../../hooks/opening.ts';
import { type Decision, formatReply, strongest } from '../../hooks/reply.ts';
import { actingName, isBlackboard, removedPaths } from '../../hooks/shell-files.ts';
import { isInSidecar } from '../../hooks/sidecar.ts';
import { hasGovernedName } from '../../workspace/governed.ts';
import { messageOf } from '../errors.ts';
import { print } from '../print.ts';
import { answerInRun, runRootsOf } from '../run-hook.ts';
import { callFact, openCall, readable, writtenBy } from './copies.ts';
import { noteWork } from './debt.ts';
import { withGlobsExpanded } from './globs.ts';
import { withRunFilledIn } from './run-paths.ts';
import { type HookOptions, type Site, sitesOf } from './site.ts';

import { subagentPrompt } from './transcript.ts';

export interface RunHookOptions extends HookOptions {
  /** Told from the payload unless set. */
  host?: Host;
}

const judging = () => import('./judging.ts');

function isGoverned(site: Site): boolean {
  const { commands, reads } = site.event;
  const [written, read] = [writtenBy(site), site.locateAll(reads)];
  if ([...written, ...read].some(isInSidecar) || written.some((path) => site.mayGovern(path))) return true;
  const removed = commands.flatMap(removedPaths).flatMap((path) => site.locate(path) ?? []);
  const holdsFiles = (folder: string): boolean => site.namedFiles(folder).length > 0;
  if (removed.some(holdsFiles) || commands.some((command) => gitRisk(command)?.takesIgnored)) return true;
  if (!site.hasLayout) return false;
  const isRuled = commands.some((command) => gitRisk(command) ?? isBlackboard(command));
  return isRuled || removed.includes('.git') || read.some((path) => site.mayGovern(path));
}

/** A subagent learns its name at its first tool call, whatever that touches. */
function awaitsName({ event, session, options }: Site): boolean {
  if (event.subagent === null || options.actor !== undefined || session.has('name')) return false;
  return session.has('awaits-name') || openingName(subagentPrompt(event)) !== null;
}

async function beforeTool(site: Site): Promise<Decision | null> {
  const { commands, edits } = site.event;
  const hasOwnRules = edits.length > 0 && site.options.rules !== undefined;
  const isJudged =
    hasOwnRules || awaitsName(site) || commands.some((command) => actingName(command)) || isGoverned(site);
  const decision = isJudged ? await (await judging()).beforeTool(site) : null;
  if (decision?.action !== 'deny') await openCall(site, decision?.action === 'ask');
  return decision;
}

async function afterTool(site: Site): Promise<Decision | null> {
  const { event, session } = site;
  const call = session.get(callFact(site));
  session.forget(callFact(site));
  if (event.failed && event.commands.length === 0) return null;
  const changed = Object.entries(call?.copies ?? {}).flatMap(([path, copy]) =>
    // An edit that left no trace may have been overwritten.
    readable(site, path) !== copy || call?.expected[path] !== undefined ? path : [],
  );
  const introduces = !session.has('name') && event.commands.some((command) => actingName(command)?.introduces);
  if (call !== null && (changed.length > 0 || introduces)) return (await judging()).afterTool(site, call, changed);
  const isNamed = site.options.actor !== undefined || site.accountable().has('name');
  if (isNamed && writtenBy(site).length > 0) await noteWork(site);
  return null;
}

async function answer(site: Site): Promise<Decision | null> {
  const { event, session } = site;
  switch (event.moment) {
    case 'before-tool':
      return beforeTool(site);
    case 'after-tool':
      return afterTool(site);
    case 'start':
      return (await judging()).start(site);
    case 'prompt':
      // A call that the person declined gets no second hook.
      session.forgetCalls();
      return openingName(event.prompt) === null ? null : (await judging()).prompt(site);
    case 'stop':
      session.forgetCalls();
      return session.has('baseline') ? (await judging()).stop(site) : null;
    default:
      return null;
  }
}

/** A fault must not let a governed file go unchecked, and must not stop any other work. */
function afterFault(error: unknown, { moment }: HookEvent, isBlocking: () => boolean): Decision {
  const message = `error hook-failed: The workspace's rules could not be checked: ${messageOf(error)}`;
  let blocks = moment === 'before-tool';
  try {
    blocks &&= isBlocking();
  } catch {
    // What cannot be shown to be unrelated is treated as governed.
  }
  return blocks
    ? { action: 'deny', message: `${message}\nTell a person if you cannot remove the cause.` }
    : { action: 'inform', message };
}

/** The decision on one event, from the files on disk. It never throws. */
export async function decideHook(event: HookEvent, options: HookOptions = {}): Promise<Decision | null> {
  const actor = (options.actor ?? process.env.BLACKBOARD_AGENT)?.trim() || undefined;
  const decisions: (Decision | null)[] = [];
  try {
    const call = withGlobsExpanded(withRunFilledIn(event));
    for (const site of sitesOf(call, { ...options, actor })) {
      decisions.push(await answer(site).catch((error) => afterFault(error, event, () => isGoverned(site))));
    }
    for (const root of runRootsOf(call)) {
      decisions.push(await answerInRun(call, root, actor).catch((error) => afterFault(error, event, () => true)));
    }
  } catch (error) {
    decisions.push(afterFault(error, event, () => event.edits.some(({ path }) => hasGovernedName(path))));
  }
  return strongest(decisions);
}

/** `runHook`, which also returns the moment and the action that it took. */
export async function answerHost({ host, ...options }: RunHookOptions): Promise<string> {
  let event: HookEvent;
  try {
    event = readEvent(readFileSync(0, 'utf8'), host);
  } catch (error) {
    // No file is known, so nothing may be blocked. Every host shows this status to the person, and goes on.
    print(2, `The hook could not read its payload: ${messageOf(error)}\n`);
    process.exitCode = 1;
    return 'unread';
  }
  const decision = await decideHook(event, options);
  print(1, formatReply(event, decision));
  return `${event.moment}-${decision?.action ?? 'none'}`;
}

/** A whole hook: reads the host's payload from standard input, and prints the reply. */
export async function runHook(options: RunHookOptions = {}): Promise<void> {
  await answerHost(options);
}
