import type { Host } from '../hooks/event.ts';
import { answerHost } from '../node/hook/run.ts';

/**
 * Runs the command, and returns a word for the kind of use. The hook, as `init` installs it, is answered without
 * loading any other subcommand.
 */
export async function main(args: readonly string[]): Promise<string> {
  const installed = /^hook(?: --host (claude|codex|gemini))?$/.exec(args.join(' '));
  if (installed) return `hook-${await answerHost({ host: installed[1] as Host | undefined })}`;
  await (await import('./dispatch.ts')).dispatch(args);
  return /^[a-z]+$/.exec(args[0] ?? '')?.[0] ?? 'other';
}
