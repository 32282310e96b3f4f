// Payloads with the fields that each host was seen to send.
let calls = 0;

const NAMES = {
  claude: {
    start: 'SessionStart',
    prompt: 'UserPromptSubmit',
    before: 'PreToolUse',
    after: 'PostToolUse',
    stop: 'Stop',
  },
  gemini: {
    start: 'SessionStart',
    prompt: 'BeforeAgent',
    before: 'BeforeTool',
    after: 'AfterTool',
    stop: 'AfterAgent',
  },
};

const marked = (mark, text) => text.split('\n').map((line) => mark + line);
export const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');

export const TOOLS = {
  claude: {
    edit: (file_path, old_string, new_string) => ['Edit', { file_path, old_string, new_string, replace_all: false }],
    write: (file_path, content) => ['Write', { file_path, content }],
    shell: (command) => ['Bash', { command }],
    read: (file_path) => ['Read', { file_path }],
  },
  codex: {
    edit: (path, old, text) => [
      'apply_patch',
      { command: patchOf(`*** Update File: ${path}`, '@@', ...marked('-', old), ...marked('+', text)) },
    ],
    write: (path, text) => [
      'apply_patch',
      { command: patchOf(`*** Add File: ${path}`, ...marked('+', text.trimEnd())) },
    ],
    shell: (command) => ['Bash', { command }],
  },
  gemini: {
    edit: (file_path, old_string, new_string) => [
      'replace',
      { file_path, old_string, new_string, instruction: 'Edit.' },
    ],
    write: (file_path, content) => ['write_file', { file_path, content }],
    shell: (command) => ['run_shell_command', { command }],
    read: (file_path) => ['read_file', { file_path }],
  },
};

/** The payloads of one window of a host. */
export function payloadsOf(host, cwd = '/project', session = 'session-1', more = {}) {
  const names = NAMES[host] ?? NAMES.claude;
  const own = {
    claude: { permission_mode: 'default' },
    codex: { permission_mode: 'default', model: 'a-model', turn_id: 'turn-1' },
    gemini: { timestamp: '2026-03-02T09:00:00.000Z' },
  }[host];
  const payload = (moment, fields) => ({
    session_id: session,
    transcript_path: `${cwd}/.transcripts/${session}.jsonl`,
    cwd,
    hook_event_name: names[moment],
    ...own,
    ...fields,
    ...more,
  });
  const answer =
    host === 'gemini' ? { prompt: 'Go on.', prompt_response: 'Done.' } : { last_assistant_message: 'Done.' };
  return {
    start: (source = 'startup') => payload('start', { source }),
    prompt: (prompt) => payload('prompt', { prompt }),
    stop: (isRepeat = false) => payload('stop', { stop_hook_active: isRepeat, ...answer }),
    call([tool_name, tool_input]) {
      const fields = { tool_name, tool_input, ...(host !== 'gemini' && { tool_use_id: `call-${calls++}` }) };
      return { before: payload('before', fields), after: payload('after', { ...fields, tool_response: {} }) };
    },
  };
}
