import type { FormatName } from './formats.ts';
import { matchesGlob } from './glob.ts';

/** Cards and notes are absent: any text reads as one, so only a workspace can tell them from other files. */
const USUAL_FILES: Record<string, FormatName> = {
  '**/STATUS.md': 'status',
  '**/MIGRATION-MAP.md': 'status',
  '**/ops/STATE.md': 'state',
  '**/INSIGHTS.md': 'insights',
  '**/REQUESTS.md': 'requests',
  '**/DECISIONS.md': 'decisions',
  '**/VALIDATION.md': 'findings',
  '**/PROGRESS.md': 'log',
  '**/log.md': 'log',
};

/** The format that a file's name suggests, where no layout says. */
export function usualFormat(path: string): FormatName | undefined {
  return Object.entries(USUAL_FILES).find(([glob]) => matchesGlob(glob, path))?.[1];
}
