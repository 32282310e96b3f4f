import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import type { HookEvent } from '../../hooks/event.ts';
import { transcriptPrompt } from '../../hooks/opening.ts';
import { stringOf } from '../../hooks/tools.ts';

const LONGEST_OPENING = 256 * 1024;

/** Claude Code sends no event with a subagent's prompt, which is the first line of a transcript beside the parent's. */
export function subagentPrompt(event: HookEvent): string {
  const parent = stringOf(event.payload.transcript_path)?.replace(/\.jsonl$/, '');
  const path = `${parent}/subagents/agent-${event.subagent}.jsonl`;
  if (event.subagent === null || !existsSync(path)) return '';
  const [descriptor, start] = [openSync(path, 'r'), Buffer.alloc(LONGEST_OPENING)];
  try {
    const [line = ''] = start.toString('utf8', 0, readSync(descriptor, start)).split('\n', 1);
    return transcriptPrompt(line);
  } finally {
    closeSync(descriptor);
  }
}
