import { type Fields, fieldsOf, readToolCall, stringOf, type ToolCall } from './tools.ts';

export type Host = 'claude' | 'codex' | 'gemini';
export type Moment = 'start' | 'prompt' | 'before-tool' | 'after-tool' | 'stop' | 'other';

/** A host's payload, in the same terms for every host. */
export interface HookEvent extends ToolCall {
  host: Host;
  moment: Moment;
  /** The host's own name for the event, such as `PreToolUse`. */
  name: string;
  cwd: string;
  session: string;
  subagent: string | null;
  /** The name of the host's agent definition, if one is running. */
  agentType: string | null;
  /** The same before and after one tool call, and different for calls that overlap. */
  call: string;
  prompt: string;
  /** Whether the tool call ended in an error. A failed command may still have written. */
  failed: boolean;
  /** The text that an edit tool found in its file, where the host tells it afterwards. */
  original: string | undefined;
  /** Whether the agent is only still running because a hook kept it from stopping. */
  isRepeat: boolean;
  /** The payload as it came. */
  payload: Fields;
}

const MOMENTS = new Map<string, Moment>([
  ['SessionStart', 'start'],
  ['SubagentStart', 'start'],
  ['UserPromptSubmit', 'prompt'],
  ['BeforeAgent', 'prompt'],
  ['PreToolUse', 'before-tool'],
  ['BeforeTool', 'before-tool'],
  ['PostToolUse', 'after-tool'],
  ['PostToolUseFailure', 'after-tool'],
  ['AfterTool', 'after-tool'],
  ['Stop', 'stop'],
  ['SubagentStop', 'stop'],
  ['AfterAgent', 'stop'],
]);

function hostOf(name: string, payload: Fields): Host {
  if (/^(?:Before|After)/.test(name) || 'timestamp' in payload) return 'gemini';
  return 'turn_id' in payload || payload.tool_name === 'apply_patch' ? 'codex' : 'claude';
}

/**
 * Reads a hook's standard input, or the parsed payload. The host is told from the payload unless given.
 * @throws SyntaxError if it is not JSON, and TypeError if it names no event.
 */
export function readEvent(input: unknown, host?: Host): HookEvent {
  const payload = fieldsOf(typeof input === 'string' ? JSON.parse(input.replace(/^\ufeff/, '')) : input);
  const name = stringOf(payload.hook_event_name);
  if (name === undefined) throw new TypeError('The payload has no hook_event_name. Pass what the host sent.');
  const response = fieldsOf(payload.tool_response);
  const { file_path, command } = fieldsOf(payload.tool_input);
  return {
    host: host ?? hostOf(name, payload),
    moment: MOMENTS.get(name) ?? 'other',
    name,
    cwd: stringOf(payload.cwd) || '.',
    session: stringOf(payload.session_id) ?? '',
    subagent: stringOf(payload.agent_id) || null,
    agentType: stringOf(payload.agent_type) || null,
    // Gemini CLI gives calls no id, and may make a path absolute between the two events.
    call:
      stringOf(payload.tool_use_id) ?? `${payload.tool_name} ${stringOf(file_path)?.split(/[\\/]/).at(-1) ?? command}`,
    prompt: stringOf(payload.prompt) ?? '',
    failed: name === 'PostToolUseFailure' || Boolean(response.error) || response.staged === true,
    original: stringOf(response.originalFile),
    isRepeat: payload.stop_hook_active === true,
    payload,
    ...readToolCall(payload.tool_name, payload.tool_input),
  };
}
