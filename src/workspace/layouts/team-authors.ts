// Whose changes the files of a team hold, where their records name no author.
import { NotesFile } from '../../formats/notes.ts';
import { sameName } from '../../records/names.ts';
import { sectionsAt } from '../../records/outline/lookup.ts';
import { subsectionsOf } from '../../records/outline/subsections.ts';
import type { Attribution } from '../layout.ts';

/** Where an agent's one section stands, with its subsections. A title such as `# Lead` holds everyone's. */
function extentOf(text: string, agent: string): [start: number, end: number] | null {
  const { sections } = NotesFile.parse(text);
  const [own, ...others] = sectionsAt(sections, [agent]);
  if (own === undefined || own.depth < 2 || others.length > 0) return null;
  const last = subsectionsOf(sections, own).at(-1) ?? own;
  return [own.position.start.offset ?? 0, last.position.end.offset ?? 0];
}

/** The section under an agent's name is that agent's. */
export const ownSection: Attribution = (agent, { before, after }) => {
  const written = extentOf(after, agent);
  if (written === null) return null;
  const section = after.slice(...written);
  const old = extentOf(before, agent);
  if (old) return before.slice(0, old[0]) + section + before.slice(old[1]);
  return before.trim() === '' ? `${section}\n` : `${before.trimEnd()}\n\n${section}\n`;
};

/** Findings are seldom signed. They are the only validator's, unless the edit shows another hand, as triage does. */
export const soleValidator: Attribution = (agent, { path, before, after }, workspace) => {
  const [validator, ...others] = workspace.agents.filter(({ role }) => role === 'validator');
  if (others.length > 0 || !sameName(validator?.name ?? null, agent)) return null;
  const verdict = workspace.formatOf(path)?.checkEdit(before, after, { actor: agent, span: true });
  return verdict?.ok && !verdict.diagnostics.some(({ code }) => code === 'not-coordinator') ? after : null;
};
