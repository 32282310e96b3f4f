// The answers that need the formats.
import { judgeToolCall, listFaults } from '../../hooks/judge.ts';
import { admitted, namedBy } from '../../hooks/naming.ts';
import { isIntroduction, openingName } from '../../hooks/opening.ts';
import { CONTEXT_LIMITS, type Decision } from '../../hooks/reply.ts';
import { listed } from '../../records/diagnostic.ts';
import { sameName } from '../../records/names.ts';
import type { Workspace } from '../../workspace/index.ts';
import { identify } from './actor.ts';
import { writtenBy } from './copies.ts';
import { owedSince } from './duties.ts';
import { liveWorkspace, workspaceOf } from './open.ts';
import { restorableIn } from './report.ts';
import { forgetOldSessions } from './session.ts';
import type { Site } from './site.ts';
import { awaitTranscript } from './transcript.ts';

export { afterTool } from './compare.ts';
export { dutyTexts } from './duties.ts';
export { workspaceOf };

async function briefing(site: Site, onDisk: Workspace, actor: string | null): Promise<Decision | null> {
  const workspace = await liveWorkspace(site, onDisk);
  if (workspace.layout === null) return null;
  const isKnown = admitted(workspace, actor ?? 'any name') !== null || workspace.isPerson(actor);
  if (isKnown) {
    return { action: 'inform', message: workspace.brief(actor, { budget: CONTEXT_LIMITS[site.event.host] }).text };
  }
  const agents = listed(
    workspace.agents.map(({ name }) => name),
    30,
  );
  const who = actor === null ? 'This session has no name yet' : `"${actor}" is not one of them`;
  const message = `This folder is a workspace of the agents ${agents}. ${who}. A message that begins "You are the <name> agent" names the session, and brings that agent's briefing.`;
  return { action: 'inform', message };
}

export async function start(site: Site): Promise<Decision | null> {
  const workspace = workspaceOf(site);
  const { actor, isNameless } = identify(site, workspace);
  forgetOldSessions(site.root);
  // The subagent's own prompt may yet name it, and the parent's briefing is not for another agent.
  if (site.event.subagent !== null && isNameless) return null;
  return briefing(site, workspace, actor);
}

export async function prompt(site: Site): Promise<Decision | null> {
  const workspace = workspaceOf(site);
  const said = openingName(site.event.prompt);
  const name = namedBy(workspace, site.event.prompt);
  if (site.options.actor !== undefined || workspace.isPerson(said)) return null;
  if (name === null) return isIntroduction(site.event.prompt) ? briefing(site, workspace, said) : null;
  if (sameName(name, site.session.get('name'))) return null;
  site.session.set('name', name);
  return briefing(site, workspace, name);
}

export async function beforeTool(site: Site): Promise<Decision | null> {
  if (site.options.actor === undefined && !site.session.has('name')) await awaitTranscript(site.event);
  const workspace = workspaceOf(site);
  const { actor, isNameless, isNew } = identify(site, workspace);
  const options = { actor, isNameless, locate: site.locate, rules: site.options.rules, restorable: restorableIn(site) };
  const decision = judgeToolCall(site.event, workspace, options);
  if (workspace.config.store && decision?.action !== 'deny') {
    const { staleCopyFault } = await import('../git/shared-workspace.ts');
    const message = await staleCopyFault(site.root, workspace, writtenBy(site), site.locateAll(site.event.reads));
    if (message !== null) return { action: 'deny', message };
  }
  const isUnbriefed = isNew && !sameName(actor, site.event.agentType) && decision?.action !== 'ask';
  const brief = isUnbriefed ? await briefing(site, workspace, actor) : null;
  return decision && brief ? { ...decision, message: `${decision.message}\n\n${brief.message}` } : (decision ?? brief);
}

/** Asks once: the debt is forgotten whether or not it is then paid. */
export async function stop(site: Site): Promise<Decision | null> {
  const baseline = site.session.get('baseline');
  site.session.forget('baseline');
  site.session.forget('written-back');
  if (baseline === null || site.event.isRepeat) return null;
  const owed = await owedSince(site, baseline);
  if (owed.length === 0) return null;
  return {
    action: 'deny',
    message: `This session has changed files. Write back before you stop.\n\n${listFaults(owed)}`,
  };
}
