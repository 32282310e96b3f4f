import type { HookEvent, Host } from './event.ts';

/**
 * What a hook has to say. There is no `allow`, because that would skip the user's own permission prompt.
 * - `deny` stops a tool call. After one it reports a fault, and at the end of a turn it keeps the agent working.
 * - `ask` leaves a tool call to the person where the host can, and denies it elsewhere.
 * - `inform` adds to the agent's context, and stops nothing.
 */
export interface Decision {
  action: 'deny' | 'ask' | 'inform';
  message: string;
}

/** How many characters reach the model whole. Codex counts about 2,500 tokens, and tables are dense in them. */
export const CONTEXT_LIMITS: Readonly<Record<Host, number>> = { claude: 10_000, codex: 6000, gemini: 10_000 };

const STRENGTH = ['deny', 'ask', 'inform'] as const;

/** The strongest of several decisions, with the messages of all that are as strong. */
export function strongest(decisions: readonly (Decision | null)[]): Decision | null {
  for (const action of STRENGTH) {
    const messages = decisions.flatMap((decision) => (decision?.action === action ? decision.message : []));
    if (messages.length > 0) return { action, message: [...new Set(messages)].join('\n\n') };
  }
  return null;
}

const CUT = '\n… The rest is left out. `blackboard check` lists the faults of a file.';

function fitted(message: string, limit: number): string {
  if (message.length <= limit) return message;
  return message.slice(0, limit - CUT.length).replace(/[\ud800-\udbff]$/, '') + CUT;
}

function replyObject(
  { host, moment, name, payload }: HookEvent,
  action: Decision['action'],
  text: string,
): object | null {
  const context = { hookSpecificOutput: { hookEventName: name, additionalContext: text } };
  const block = { decision: host === 'gemini' ? 'deny' : 'block', reason: text };
  switch (moment) {
    case 'before-tool': {
      // Only Claude Code takes context before a call. Some versions of Codex fail the hook over it.
      if (action === 'inform') return host === 'claude' ? context : null;
      if (host === 'gemini') return block;
      // In the mode that skips prompts, nobody is there to ask.
      const canAsk = host === 'claude' && payload.permission_mode !== 'bypassPermissions';
      const permissionDecision = action === 'ask' && canAsk ? 'ask' : 'deny';
      return { hookSpecificOutput: { hookEventName: name, permissionDecision, permissionDecisionReason: text } };
    }
    case 'after-tool':
      // Elsewhere a block would replace the tool's own output.
      return action !== 'inform' && host === 'claude' && name === 'PostToolUse' ? block : context;
    case 'stop':
      // Context would keep the turn going too.
      return action === 'inform' ? null : block;
    default:
      return moment === 'other' ? null : context;
  }
}

/** What to print for the host, with exit status 0. With no decision it is empty. */
export function formatReply(event: HookEvent, decision: Decision | null): string {
  if (decision === null) return '';
  const text = fitted(decision.message.trim() || 'A hook refused this.', CONTEXT_LIMITS[event.host]);
  const reply = replyObject(event, decision.action, text);
  return reply === null ? '' : `${JSON.stringify(reply)}\n`;
}
