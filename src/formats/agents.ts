// Whom a cell names, and whose authority an edit carries.
import { behalfIn, behalfMark, type Situation } from '../records/context.ts';
import { foldName, sameName, splitNames, withoutRemark, withoutStamp } from '../records/names.ts';
import type { Settings } from '../records/settings.ts';

const EVERYONE = /^(?:all|all agents|everyone|everybody|team|\*|所有人|全体|全員|все|всем|todos|tutti|alle|tous)$/;

export function isEveryone(name: string): boolean {
  return EVERYONE.test(foldName(name));
}

/** Whether a cell names this agent. A date or a remark in brackets, as in `seo (on leave)`, is no part of the name. */
export function namesAgent(cell: string | null, agent: string | null): boolean {
  if (cell === null) return false;
  return sameName(cell, agent) || sameName(withoutStamp(cell), agent) || sameName(withoutRemark(cell), agent);
}

/** Whether a cell names this agent, alone or among others. */
export function listsAgent(cell: string | null, agent: string | null): boolean {
  return cell !== null && (namesAgent(cell, agent) || splitNames(cell).some((name) => namesAgent(name, agent)));
}

/** Whether the edit may touch this agent's record. With no actor, nothing shows that it may not. */
export function mayActFor(owner: string | null, { actor, overrides }: Situation): boolean {
  return overrides || actor === null || namesAgent(owner, actor);
}

/** A text followed by who wrote it on which person's word, where the actor carries one out. */
export function signed(text: string | undefined, context: Situation): string | undefined {
  if (context.onBehalfOf === null) return text;
  return `${text === undefined ? '' : `${text} — `}${context.actor}${behalfMark(context)}`;
}

/** Whether the text ends with this actor's signature. A second edit under the same one adds no new mark to show it. */
export function isSignedBy(text: string | null, { actor }: Situation, settings: Settings): boolean {
  const person = behalfIn(text ?? '', settings);
  return person !== null && text?.endsWith(`${actor} (on behalf of ${person})`) === true;
}
