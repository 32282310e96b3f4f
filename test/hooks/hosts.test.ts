import { CONTEXT_LIMITS, formatReply, installHooks, openingName, readEvent } from 'blackboard-md/hooks';
import { describe, expect, test } from 'vitest';
import { payloadsOf, TOOLS } from './payloads.ts';

const HOSTS = ['claude', 'codex', 'gemini'];

function eventsOf(host, more) {
  const window = payloadsOf(host, '/project', 'one', more);
  const all = { start: window.start(), ...window.call(TOOLS[host].shell('ls')), stop: window.stop() };
  return Object.fromEntries(Object.entries(all).map(([name, payload]) => [name, readEvent(payload)]));
}

const reply = (event, action, message = 'No.') => JSON.parse(formatReply(event, { action, message }) || 'null');
const permission = (permissionDecision) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'No.' },
});
const context = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: 'No.' } });

describe('payloads', () => {
  test.each(HOSTS)('of %s are told apart, and a call is known again afterwards', (host) => {
    const { before, after, ...others } = eventsOf(host);
    const moments = [before, after, ...Object.values(others)].map((event) => `${event.host} ${event.moment}`);
    expect(moments).toEqual(['before-tool', 'after-tool', 'start', 'stop'].map((moment) => `${host} ${moment}`));
    expect(after.call).toBe(before.call);
  });

  test('may have a BOM, unknown events and odd fields', () => {
    const event = readEvent('\ufeff{"hook_event_name":"New","tool_name":"Write","tool_input":null,"cwd":3}');
    expect(event).toMatchObject({ moment: 'other', edits: [], cwd: '.' });
    expect(() => readEvent('null')).toThrow('no hook_event_name');
  });
});

describe('replies', () => {
  const [claude, codex, gemini] = HOSTS.map((host) => eventsOf(host));
  const [block, deny] = ['block', 'deny'].map((decision) => ({ decision, reason: 'No.' }));

  test.each([
    [claude.before, 'deny', permission('deny')],
    [claude.before, 'ask', permission('ask')],
    [claude.before, 'inform', context('PreToolUse')],
    [eventsOf('claude', { permission_mode: 'bypassPermissions' }).before, 'ask', permission('deny')],
    [codex.before, 'ask', permission('deny')],
    [codex.before, 'inform', null],
    [gemini.before, 'ask', deny],
    [claude.after, 'deny', block],
    [codex.after, 'deny', context('PostToolUse')],
    [gemini.after, 'deny', context('AfterTool')],
    [gemini.start, 'inform', context('SessionStart')],
    [codex.stop, 'deny', block],
    [gemini.stop, 'deny', deny],
    [claude.stop, 'inform', null],
  ])('have the form that the host reads (%#)', (event, action, expected) => {
    expect(reply(event, action)).toEqual(expected);
  });

  test('are empty with no objection', () => {
    expect(formatReply(claude.before, null)).toBe('');
  });

  test("keep within the host's limit", () => {
    const { additionalContext } = reply(codex.start, 'inform', 'x'.repeat(20_000)).hookSpecificOutput;
    expect(additionalContext).toHaveLength(CONTEXT_LIMITS.codex);
  });
});

test.each([
  ['You are the seo agent, start from seo/CLAUDE.md', 'seo'],
  ['> "you are the **Release Manager** agent."', 'Release Manager'],
  ['You are the impl-A.tester agent', 'impl-A.tester'],
  ['<hook_context>You are the a agent</hook_context>\n\nYou are the blog agent', 'blog'],
  ['Write a card that says: You are the seo agent', null],
  ['You are the best. Ask the seo agent', null],
  ['You are the agent', null],
])('the opening of %j names %j', (prompt, name) => {
  expect(openingName(prompt)).toBe(name);
});

describe('installHooks', () => {
  const options = { host: 'gemini', command: 'blackboard hook' };

  test('keeps settings, comments, tabs, CRLF and other hooks, and adds nothing twice', () => {
    const theirs = '{ "hooks": [{ "type": "command", "command": "lint" }] }';
    const start = '\ufeff{\r\n\t// Ours.\r\n\t"theme":   "dark",\r\n';
    const text = installHooks(`${start}\t"hooks": {\r\n\t\t"AfterTool": [${theirs}]\r\n\t}\r\n}\r\n`, options);
    expect(text.slice(0, start.length)).toBe(start);
    expect(text).not.toMatch(/[^\r]\n|\n /);
    const hooks = [{ type: 'command', command: 'blackboard hook', timeout: 30_000 }];
    const tools = { matcher: 'write_file|replace|run_shell_command', hooks };
    expect(JSON.parse(text.slice(1).replace('// Ours.', '')).hooks).toEqual({
      AfterTool: [JSON.parse(theirs), tools],
      BeforeTool: [tools],
      SessionStart: [{ hooks }],
      BeforeAgent: [{ hooks }],
      AfterAgent: [{ hooks }],
    });
    expect(installHooks(text, { ...options, command: 'node "/elsewhere/blackboard.cjs" hook' })).toBe(text);
  });

  test.each(['{', '[]', '{"hooks":[]}', '{"hooks":{"AfterTool":{}}}'])('refuses %s', (text) => {
    expect(() => installHooks(text, options)).toThrow('.gemini/settings.json is not');
  });
});
