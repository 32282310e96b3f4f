import { fieldsOf, stringOf } from './tools.ts';

const OPENING = /^[\s>#"'“*_`]{0,20}you(?: are|['’]re) the ((?:[^\n,.:;!?]|\.(?=\w)){1,80}?) agent\b/i;

/** What hosts put before the person's own words, such as `<hook_context>…</hook_context>`. */
const HOST_NOTES = /^(?:\s*<([\w-]+)>.*?<\/\1>)*/s;

/** The name in a prompt that begins "You are the <name> agent". A quotation further on names nobody. */
export function openingName(prompt: string): string | null {
  return OPENING.exec(prompt.replace(HOST_NOTES, ''))?.[1]?.replace(/^[*`"“]+|[*`"”]+$/g, '') || null;
}

/** Whether the clause ends at "agent". In "You are the coding agent for this repo" the word before it is no name. */
export function isIntroduction(prompt: string): boolean {
  const text = prompt.replace(HOST_NOTES, '');
  const opening = OPENING.exec(text)?.[0];
  return opening !== undefined && /^(?![ \t]+(?!start |and )[a-z])/i.test(text.slice(opening.length));
}

/** The prompt in the first line of a Claude Code subagent's transcript, or an empty string. */
export function transcriptPrompt(firstLine: string): string {
  try {
    const { content } = fieldsOf(fieldsOf(JSON.parse(firstLine)).message);
    return stringOf(content) ?? stringOf(fieldsOf([content].flat()[0]).text) ?? '';
  } catch {
    // The host may still be writing the line.
    return '';
  }
}
