// Stands in for Claude Code in the demo and the tests.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const BOARD = `| ID | Task         | Status      | Owner   | Depends on |
|----|--------------|-------------|---------|------------|
| T1 | Add checkout | in_progress | Builder |            |
| T2 | Test refunds | pending     |         | T1         |
`;

/** Asks the hook whether an agent may write a file. Returns the reason for a denial, or null. */
export function askHook(root, agent, path, content) {
  const payload = {
    hook_event_name: 'PreToolUse',
    session_id: agent,
    cwd: root,
    tool_name: 'Write',
    tool_input: { file_path: join(root, path), content },
  };
  const reply = execFileSync(process.execPath, [join(import.meta.dirname, 'hook.js')], {
    input: JSON.stringify(payload),
    env: { ...process.env, BLACKBOARD_AGENT: agent },
    encoding: 'utf8',
  });
  const decision = JSON.parse(reply || '{}').hookSpecificOutput;
  return decision?.permissionDecision === 'deny' ? decision.permissionDecisionReason : null;
}
