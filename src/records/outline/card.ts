// The places of a role card: its first sentence, its folder and its named sections.

import { encodeLine } from '../../markdown/escape.ts';
import { lineStart } from '../../markdown/lines.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { literal } from '../../markdown/print.ts';
import { refuse } from '../diagnostic.ts';
import { printField, readFieldLines, rewriteField } from '../field-lines.ts';
import type { Field, Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';
import { insertBlock } from './body.ts';
import { type Part, partsOf, topPart } from './parts.ts';
import { namedSection, type Place } from './places.ts';

const SENTENCE =
  /\b(You are the[ \t]+)([^\n\r,:;"“”]{1,90}?)([ \t-]agent\b)(?:([*_`]{0,2}[,.;:]?\s{1,8}(?:[—–-] |and )?start(?:ing)? (?:from|at|in):?\s{1,8})(`[^`\n\r]+`|\[[^\]\n\r]+\]\([^)\s]+\)|[^\s"”]+))?/di;
const BARE_START = /^[\s>*_`"“'#-]*$/;
const AFTER_LABEL = /[:：][\s>*_]*["“'`][*_]*$|[:：][*_]*\s*>[\s*_]*$/;
const FIRST_LINES = 30;

/** The sentence opens the card's prose, or stands near the top in quotes after a label. */
function findSentence(page: Page): { match: RegExpExecArray; offset: number } | null {
  let isFirst = true;
  let introduction = '';
  const top = partsOf(page)[0]?.first ?? 0;
  for (const block of page.blocks) {
    if (block.first > top + FIRST_LINES) break;
    if (!['paragraph', 'blockquote', 'list', 'heading'].includes(block.type)) continue;
    const text = page.slice(block).slice(0, 2000);
    const match = SENTENCE.exec(text);
    if (
      match &&
      ['heading', undefined].includes(page.kindOf(block.first + text.slice(0, match.index).split('\n').length - 1))
    ) {
      const lead = text.slice(0, match.index);
      const opens = isFirst && (BARE_START.test(lead) || /^[^.\n]{1,80}[:：][\s*_]*$/.test(lead));
      if (opens || AFTER_LABEL.test(`${introduction}\n${lead}`.slice(-200)))
        return { match, offset: lineStart(page.lines, block.first) };
    }
    if (block.type !== 'heading') isFirst = false;
    introduction = text;
  }
  return null;
}

const printName = (name: string): string => encodeLine(literal(name));

function printPath(path: string, like = ''): string {
  const isBare = /^[\w./@-]*[\w/]$/.test(path) && plainText(path) === path && !like.startsWith('`');
  return isBare ? path : `\`${encodeLine(path)}\``;
}

export function printSentence(name: string, path: string): string {
  return `You are the ${printName(name)} agent${path === '' ? '' : `, start from ${printPath(path)}`}.`;
}

function sentencePlaces(page: Page): { name: Place; startPath: Place } {
  const found = findSentence(page);
  if (found === null) {
    const part = topPart(page);
    const before = part.heading ? part.heading.last + 1 : part.first;
    const message = 'A start path stands in the sentence that names the agent. Give a name as well.';
    return {
      name: {
        text: undefined,
        rewrite: (name, textOf) => [insertBlock(page, before, [printSentence(name, textOf('startPath'))])],
      },
      startPath: {
        text: undefined,
        rewrite: (_, textOf) => (textOf('name') ? [] : refuse({ code: 'unnamed-card', message })),
      },
    };
  }
  const { match, offset } = found;
  const at = (group: number, side: 0 | 1): number => offset + (match.indices?.[group]?.[side] ?? 0);
  const [, , written = '', , , token] = match;
  // Markup around the name stays, also where it closes only after the word "agent".
  const [, opening = '', bare = ''] = /^([*_`]*)(.*?)(?:(?<!\\)[*_`]+)?$/s.exec(written) ?? [];
  const name = { start: at(2, 0) + opening.length, end: at(2, 0) + opening.length + bare.length };
  const path = token?.replace(/(?<=[^.])[.,;!'*_]+$|(?<=^\.)[.]$/, '').replace(/^([^`]+?)[.]?`$/, '$1');
  const span = path === undefined ? undefined : { start: at(5, 0), end: at(5, 0) + path.length };
  return {
    name: { text: plainText(bare), span: name, rewrite: (text) => [{ ...name, text: printName(text) }] },
    startPath: {
      text: path && plainText(path).replace(/^[*_]{2}(?=\w+\/)/, ''),
      span,
      rewrite(text) {
        if (span && text !== '') return [{ ...span, text: printPath(text, path) }];
        return [{ start: at(3, 1), end: span?.end ?? at(3, 1), text: text && `, start from ${printPath(text)}` }];
      },
    },
  };
}

/** A `Folder:` field, and otherwise the folder of the start path. */
function folderPlace(page: Page, { label, labels }: Field, startPath = ''): Place {
  const whole = { first: partsOf(page)[0]?.first ?? 0, last: Math.min(page.lines.starts.length - 1, 200) };
  const [line] = readFieldLines(page, whole, (name) => labels.includes(foldBareLabel(name)));
  if (line) {
    const text = /^`([^`]+)`/.exec(line.value)?.[1] ?? line.value;
    const rewrite: Place['rewrite'] = (folder) => [rewriteField(page, line, folder && printPath(folder, line.value))];
    return { text, span: line, rewrite };
  }
  const part = topPart(page);
  const before = (part.body?.last ?? part.heading?.last ?? part.last) + 1;
  return {
    text: startPath.slice(0, Math.max(startPath.lastIndexOf('/'), 0)) || undefined,
    rewrite: (folder) => [insertBlock(page, before, [printField(label, printPath(folder), ['', ': ', ''])])],
  };
}

/** The outermost headings with the best of these labels. `1. Plan` and `Plan (this week)` are `Plan`. */
function headed(page: Page, { labels }: Field): Part[] {
  const parts = partsOf(page).filter((part) => part.heading && (part !== topPart(page) || partsOf(page).length === 2));
  const folded = parts.map(({ title }) =>
    foldBareLabel(title.split(/ [—–-] |[:：]/, 1)[0] as string).replace(/^(?:\d+ )+/, ''),
  );
  const label = labels.find((candidate) => folded.includes(candidate));
  const found = parts.filter((_, index) => folded[index] === label);
  const depth = found.reduce((least, part) => Math.min(least, part.depth), 6);
  return found.filter((part) => part.depth === depth);
}

export function cardPlaces(page: Page, { fields }: Model, sections: readonly string[]): Record<string, Place> {
  const places: Record<string, Place> = sentencePlaces(page);
  for (const field of fields) {
    if (field.name === 'folder') places.folder = folderPlace(page, field, places.startPath?.text);
    if (sections.includes(field.name)) places[field.name] = namedSection(page, field.label, headed(page, field));
  }
  return places;
}
