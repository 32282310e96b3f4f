// The answers inside a run, which need its formats.
import type { HookEvent } from '../hooks/event.ts';
import { openingName } from '../hooks/opening.ts';
import { CONTEXT_LIMITS, type Decision } from '../hooks/reply.ts';
import { judgeRunCall } from '../hooks/run-judge.ts';
import { ROLES, SUPERVISOR } from '../orchestrator/ids.ts';
import { openRun } from '../orchestrator/run.ts';
import { sameName } from '../records/names.ts';
import { spellingsOf } from './hook/site.ts';
import { subagentPrompt } from './hook/transcript.ts';
import { pathWithin } from './root.ts';
import { diskTree } from './tree.ts';

/** A supervisor names its agent in the prompt, as `agent_id: implementer-A` or in the first sentence. */
function idIn(prompt: string): string | null {
  return /\bagent[_ ]id[\s*`"']{0,4}[:=][\s*`"']{0,4}([\w-]+(?:\.[\w-]+)*)/i.exec(prompt)?.[1] ?? openingName(prompt);
}

export function answer(event: HookEvent, root: string, given: string | undefined): Decision | null {
  const run = openRun(diskTree(root));
  if (event.moment === 'start') {
    // A subagent has its assignment, and a new session has to learn where the run stands.
    if (event.subagent !== null || !run.isActive) return null;
    const name = run.agents.find((id) => sameName(id, given)) ?? SUPERVISOR;
    return { action: 'inform', message: run.brief(name, { budget: CONTEXT_LIMITS[event.host] >> 1 }).text };
  }
  const opening = given ?? idIn(subagentPrompt(event) ?? '');
  const isKind = given === undefined && (opening === null || ROLES.includes(opening));
  const locate = (path: string): string | null =>
    spellingsOf(event, path).flatMap((spelling) => pathWithin(root, spelling) ?? [])[0] ?? null;
  return judgeRunCall(event, run, { actor: opening ?? event.agentType, isKind, locate });
}
