// Adds the hook to a host's settings file, and changes nothing else in it.
import { applyEdits, modify, type ParseError, parse } from 'jsonc-parser';
import { refuse } from '../records/diagnostic.ts';
import type { Host } from './event.ts';
import { fieldsOf, stringOf } from './tools.ts';

interface HostSettings {
  path: string;
  toolEvents: string[];
  otherEvents: string[];
  writers: string;
  readers: string;
  /** 30 seconds, in the host's own unit. */
  timeout: number;
}

const SESSION_EVENTS = ['SessionStart', 'SubagentStart', 'UserPromptSubmit', 'Stop', 'SubagentStop'];

export const HOSTS: Readonly<Record<Host, HostSettings>> = {
  claude: {
    path: '.claude/settings.json',
    toolEvents: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
    otherEvents: SESSION_EVENTS,
    writers: 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell',
    readers: '|Read|Grep',
    timeout: 30,
  },
  codex: {
    path: '.codex/hooks.json',
    toolEvents: ['PreToolUse', 'PostToolUse'],
    otherEvents: SESSION_EVENTS,
    writers: 'apply_patch|Bash',
    readers: '',
    timeout: 30,
  },
  gemini: {
    path: '.gemini/settings.json',
    toolEvents: ['BeforeTool', 'AfterTool'],
    otherEvents: ['SessionStart', 'BeforeAgent', 'AfterAgent'],
    writers: 'write_file|replace|run_shell_command',
    readers: '|read_file|grep_search',
    timeout: 30_000,
  },
};

export interface InstallOptions {
  host: Host;
  /** The shell line that runs the hook. */
  command: string;
  /** Whether an installed hook gets this command. Otherwise it keeps the one it has. */
  replaces?: boolean;
  /** Whether the hook also runs before reading tools, for private files and the copies of shared ones. */
  reads?: boolean;
}

/** The index of our handler in a group, or -1. */
function ownHandler(group: unknown, command: string): number {
  return [fieldsOf(group).hooks].flat().findIndex((handler) => {
    const { command: program, args = [] } = fieldsOf(handler);
    const line = [stringOf(program), args].flat().join(' ');
    return line === command || /\bblackboard(?:-md|\.cjs)?["']? hook\b/.test(line);
  });
}

function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function hooksIn(text: string, path: string): Readonly<Record<string, unknown[]>> {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  const { hooks = {} } = fieldsOf(settings);
  if (errors.length === 0 && isObject(settings) && isObject(hooks)) return hooks as Record<string, unknown[]>;
  return refuse({
    code: 'invalid-settings',
    message: `${path} is not a JSON object with an object as its "hooks". Correct it, then install again.`,
  });
}

/**
 * The text of a host's settings with the hook on every event that lacks it. An empty text stands for no file.
 * @throws BlackboardError if the settings are damaged.
 */
export function installHooks(
  settings: string,
  { host, command, reads = false, replaces = false }: InstallOptions,
): string {
  const { path, toolEvents, otherEvents, writers, readers, timeout } = HOSTS[host];
  const bom = settings.startsWith('\ufeff') ? '\ufeff' : '';
  let text = settings.trim() === '' ? '{}\n' : settings.slice(bom.length);
  const existing = hooksIn(text, path);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  for (const event of [...toolEvents, ...otherEvents]) {
    const groups = existing[event] ?? [];
    if (!Array.isArray(groups)) {
      refuse({ code: 'invalid-settings', message: `hooks.${event} in ${path} is not a list. Make it one.` });
    }
    const matcher = writers + (reads && event === toolEvents[0] ? readers : '');
    const installed = groups.findIndex((group) => ownHandler(group, command) !== -1);
    if (installed !== -1) {
      const place = ['hooks', event, installed, 'hooks', ownHandler(groups[installed], command)];
      for (const [key, value] of replaces ? Object.entries({ command, args: undefined }) : []) {
        text = applyEdits(text, modify(text, [...place, key], value, {}));
      }
      // A matcher that someone has changed stays.
      if (fieldsOf(groups[installed]).matcher === writers) {
        text = applyEdits(text, modify(text, ['hooks', event, installed, 'matcher'], matcher, {}));
      }
      continue;
    }
    const group = { ...(toolEvents.includes(event) && { matcher }), hooks: [{ type: 'command', command, timeout }] };
    text = applyEdits(text, modify(text, ['hooks', event, -1], group, { formattingOptions }));
  }
  return bom + text;
}
