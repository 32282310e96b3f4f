import * as z from 'zod/mini';
import type { TimeOptions } from '../records/context.ts';
import { argument } from '../records/validate.ts';
import { compose } from './compose.ts';
import type { Agent } from './layout.ts';
import { damagePart, wholeFile } from './parts/files.ts';
import type { PartDraft, PartInput, PartSource, Report } from './report.ts';
import type { Workspace } from './workspace.ts';

export interface BriefOptions extends TimeOptions {
  /** The most characters that `text` may have. */
  budget?: number;
  /** A date. Insights addressed to the agent before it are left out, unless they are among the latest. */
  since?: string;
}

const optionsSchema = z.object({ budget: z.optional(z.int().check(z.positive())), since: z.optional(z.iso.date()) });

/** The parts that these sources give, after a warning about any of their files that could not be read in full. */
export function draftParts(sources: readonly (string | PartSource)[], input: PartInput): PartDraft[] {
  const drafts = sources.flatMap((source) => [...(typeof source === 'string' ? wholeFile(source) : source)(input)]);
  return [damagePart(input, drafts), ...drafts];
}

export function brief(workspace: Workspace, name: string | null, options: BriefOptions): Report {
  const { budget, since } = argument(optionsSchema, options, 'options');
  const layout = workspace.requireLayout();
  const context = workspace.situation({ ...options, actor: name });
  const sources = (context.isPerson ? layout.personBriefing : layout.briefing) ?? [];
  let reader: Agent = { name: context.actor ?? 'a new agent', folder: null, role: null, owns: [] };
  if (context.actor !== null && !context.isPerson) reader = workspace.requireAgent(context.actor);
  return compose(`Briefing for ${reader.name}`, draftParts(sources, { workspace, reader, context, since }), budget);
}
