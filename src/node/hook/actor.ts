// Who an event comes from. An ordinary window sends no name.
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { admitted, knownAgent } from '../../hooks/naming.ts';
import { openingName, transcriptPrompt } from '../../hooks/opening.ts';
import { stringOf } from '../../hooks/tools.ts';
import type { Workspace } from '../../workspace/index.ts';
import type { Site } from './site.ts';

export interface Identity {
  actor: string | null;
  /** True if the actor is unknown or is the parent's, so that a first claim may still name it. */
  isNameless: boolean;
  /** True if this event bound the name, so that the agent has had no briefing yet. */
  isNew: boolean;
}

const LONGEST_OPENING = 256 * 1024;

/** Claude Code sends no event with a subagent's prompt, which is the first line of a transcript beside the parent's. */
function subagentOpening({ event }: Site): string | null {
  const parent = stringOf(event.payload.transcript_path)?.replace(/\.jsonl$/, '');
  const path = `${parent}/subagents/agent-${event.subagent}.jsonl`;
  if (event.subagent === null || !existsSync(path)) return null;
  const [descriptor, start] = [openSync(path, 'r'), Buffer.alloc(LONGEST_OPENING)];
  try {
    const [line = ''] = start.toString('utf8', 0, readSync(descriptor, start)).split('\n', 1);
    return openingName(transcriptPrompt(line));
  } finally {
    closeSync(descriptor);
  }
}

export function identify(site: Site, workspace: Workspace): Identity {
  const { subagent, agentType } = site.event;
  const own = site.options.actor ?? site.boundName(subagent);
  if (own !== null) return { actor: own, isNameless: false, isNew: false };
  const found = admitted(workspace, subagentOpening(site)) ?? (agentType && knownAgent(workspace, agentType));
  if (!found) return { actor: subagent === null ? null : site.boundName(null), isNameless: true, isNew: false };
  // At its start a subagent has no transcript yet, whose opening would come before the name of its definition.
  if (subagent === null || site.event.moment !== 'start') site.session.set('name', found);
  return { actor: found, isNameless: false, isNew: true };
}
