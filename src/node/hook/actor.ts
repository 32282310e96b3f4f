// Who an event comes from. An ordinary window sends no name.
import { knownAgent, namedBy } from '../../hooks/naming.ts';
import type { Workspace } from '../../workspace/index.ts';
import type { Site } from './site.ts';
import { subagentPrompt } from './transcript.ts';

export interface Identity {
  actor: string | null;
  /** True if the actor is unknown or is the parent's, so that a first claim may still name it. */
  isNameless: boolean;
  /** True if this event bound the name, so that the agent has had no briefing yet. */
  isNew: boolean;
}

export function identify(site: Site, workspace: Workspace): Identity {
  const { subagent, agentType } = site.event;
  const bound = (whose: string | null): string | null => {
    const name = site.boundName(whose);
    return name !== null && site.hasLayout && workspace.isPerson(name) ? null : name;
  };
  const own = site.options.actor ?? bound(subagent);
  if (own !== null) return { actor: own, isNameless: false, isNew: false };
  const found = namedBy(workspace, subagentPrompt(site.event)) ?? (agentType && knownAgent(workspace, agentType));
  if (!found) return { actor: subagent === null ? null : bound(null), isNameless: true, isNew: false };
  // At its start a subagent has no transcript yet, whose opening would come before the name of its definition.
  if (subagent !== null && site.event.moment === 'start') site.session.set('awaits-name', true);
  else site.session.set('name', found);
  return { actor: found, isNameless: false, isNew: true };
}
