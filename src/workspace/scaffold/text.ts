// What the scaffolds share. Every answer is encoded for its place, so it stays text.
import { encodeLine } from '../../markdown/escape.ts';
import { bullet, tableFrame, tableRow } from '../report.ts';
import { MISSING } from '../root-file.ts';
import type { Answers, Area } from './answers.ts';

type Block = string | readonly string[] | false;

/** Blocks with a blank line between them. */
export function page(...blocks: Block[]): string {
  const texts = blocks.flatMap((block) => (block === false ? [] : [block].flat().join('\n')));
  return `${texts.join('\n\n')}\n`;
}

export function field(name: string, value: string | null): string {
  return `- ${name}: ${encodeLine(value ?? MISSING)}`;
}

export function numbered(steps: readonly string[]): string[] {
  return steps.map((step, index) => `${index + 1}. ${step}`);
}

export function opening(name: string, path: string): string {
  return `You are the ${name} agent, start from ${path}`;
}

export function header({ goal, coordinator, person }: Answers): string[] {
  return [field('Goal', goal), field('Coordinator', coordinator), field('Accountable person', person)];
}

export function table(headers: readonly string[], rows: readonly (readonly (string | null)[])[]): string[] {
  return [tableFrame(headers)[0], ...rows.map((cells) => tableRow(cells.map((cell) => cell ?? MISSING)))];
}

function answered(items: readonly string[]): string[] {
  return items.length === 0 ? [MISSING] : items.map(bullet);
}

/** The two sections on what an agent does not decide alone. */
export function limits({ needsPerson, neverInvent }: Answers, howToAsk: string): Block[] {
  return [
    '## Actions that need a person',
    `${howToAsk}, and go on with other work until there is an answer.`,
    answered(needsPerson),
    '## Facts never to invent',
    'If no file states one of these, say that it is unknown and ask.',
    answered(neverInvent),
  ];
}

export function scope({ folder, owns, never }: Area): Block[] {
  return ['## Folder', `${folder}/`, '## Rules', [field('Owns', owns), field('Must never', never)]];
}

export function weeklyChecklist(steps: readonly string[]): Block[] {
  const last = [
    'Run `blackboard check`, and have each fault corrected by its owner.',
    'Tell the person what waits for them.',
  ];
  return ['## Weekly checklist', 'For the coordinator, once a week:', numbered([...steps, ...last])];
}
