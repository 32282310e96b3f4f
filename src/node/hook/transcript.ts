import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import type { HookEvent } from '../../hooks/event.ts';
import { transcriptPrompt } from '../../hooks/opening.ts';
import { stringOf } from '../../hooks/tools.ts';

const LONGEST_OPENING = 256 * 1024;
const LONGEST_LAG = 1000;

function transcriptOf({ payload, subagent }: HookEvent): string {
  return `${stringOf(payload.transcript_path)?.replace(/\.jsonl$/, '')}/subagents/agent-${subagent}.jsonl`;
}

/** The transcript can lag behind a subagent's first call, which would then be judged under the parent's name. */
export async function awaitTranscript(event: HookEvent): Promise<void> {
  const parent = stringOf(event.payload.transcript_path);
  if (event.host !== 'claude' || event.subagent === null || !parent || !existsSync(parent)) return;
  const deadline = Date.now() + LONGEST_LAG;
  while (!statSync(transcriptOf(event), { throwIfNoEntry: false })?.size && Date.now() < deadline) {
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

/** Claude Code sends no event with a subagent's prompt, which is the first line of a transcript beside the parent's. */
export function subagentPrompt(event: HookEvent): string {
  const path = transcriptOf(event);
  if (event.subagent === null || !existsSync(path)) return '';
  const [descriptor, start] = [openSync(path, 'r'), Buffer.alloc(LONGEST_OPENING)];
  try {
    const [line = ''] = start.toString('utf8', 0, readSync(descriptor, start)).split('\n', 1);
    return transcriptPrompt(line);
  } finally {
    closeSync(descriptor);
  }
}
