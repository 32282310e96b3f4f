// Values of a whole file that each have a place of their own: its front matter, a named section, a sentence.
import type { Edit } from '../../markdown/edits.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { sameValue } from '../changes.ts';
import type { Codec } from '../codec.ts';
import { refuse } from '../diagnostic.ts';
import type { Page } from '../page.ts';
import { CONFLICT_DAMAGE } from '../shape.ts';
import { insertBlock, isTight, printSection, type Room, readBody, rewriteBody } from './body.ts';
import { findYamlBlocks, readEntries, writeEntries } from './front-matter.ts';
import { hasConflict, type Part, partsOf, subtreeEnd, type Titled } from './parts.ts';

export interface Place {
  /** Undefined if the file does not have it. */
  readonly text: string | undefined;
  readonly span?: { readonly start: number; readonly end: number };
  /** `textOf` gives the other fields of the file, as they are to be. */
  rewrite(text: string, textOf: (slot: string) => string): Edit[];
}

/** Any JSON value. It lets a field of the front matter be a map, or a list of maps. */
export const jsonCodec: Codec = {
  read(text) {
    try {
      return JSON.parse(text);
    } catch {
      return text || null;
    }
  },
  write: (value) => JSON.stringify(value),
};

/** All of the front matter, as the JSON of one object. */
export function wholeFrontMatter(page: Page): Place {
  const blocks = findYamlBlocks(page, false);
  const [block] = blocks;
  const entries = block ? readEntries(page, block) : [];
  const pairs = entries.flatMap(({ key, value }) => (value ? `${JSON.stringify(key)}:${value.json}` : []));
  const text = `{${pairs.join()}}`;
  return {
    text,
    span: block && { start: lineStart(page.lines, block.first), end: lineEnd(page.lines, block.last) },
    rewrite(wanted) {
      const [old, fresh] = [text, wanted || '{}'].map((json) => new Map(Object.entries(JSON.parse(json))));
      const values = new Map<string, unknown>();
      for (const key of old?.keys() ?? []) if (!fresh?.has(key)) values.set(key, undefined);
      for (const [key, value] of fresh ?? [])
        if (!old?.has(key) || !sameValue(old.get(key), value)) values.set(key, value);
      return writeEntries(page, blocks, entries, values);
    },
  };
}

export interface Surroundings {
  /** The parts of the file, if it is to have a footer. */
  readonly parts?: readonly Part[];
  /** The sections at which this one ends, even if they are deeper. */
  readonly others?: ReadonlySet<Part>;
  /** Whether a deeper heading in a new text becomes a subsection. Otherwise it is escaped. */
  readonly admits?: (heading: Titled) => boolean;
}

/** The text under a heading, with its subsections. A file that lacks it gets `title` at its end. */
export function namedSection(
  page: Page,
  title: string,
  found: readonly Part[],
  { parts: given, others, admits }: Surroundings = {},
): Place {
  const parts = given ?? partsOf(page);
  const roomIn = (depth: number, last: Part | undefined): Room => ({
    admits: admits && ((heading) => heading.depth > depth && admits(heading)),
    endsFile: given !== undefined && last === parts.at(-1),
  });
  const [part, other] = found;
  if (part === undefined) {
    const end = (parts.at(-1) as Part).last + 1;
    return {
      text: undefined,
      rewrite: (text) => [insertBlock(page, end, printSection(2, title, text, isTight(page), roomIn(2, parts.at(-1))))],
    };
  }
  const index = parts.indexOf(part);
  const inside = parts.slice(index + 1, subtreeEnd(parts, index));
  const taken = inside.findIndex((section) => others?.has(section));
  const last = parts[index + (taken === -1 ? inside.length : taken)] as Part;
  const first = part.body?.first ?? (parts[index + 1] as Part | undefined)?.first ?? 0;
  const body = last === part ? part.body : { first, last: last.body?.last ?? last.heading?.last ?? first };
  return {
    text: readBody(page, body),
    span: body ? { start: lineStart(page.lines, body.first), end: lineEnd(page.lines, body.last) } : undefined,
    rewrite(text) {
      if (other) {
        const message = `The ${title} section stands on lines ${part.first + 1} and ${other.first + 1}. Join them, or give one another title.`;
        refuse({ code: 'ambiguous-section', message });
      }
      if (hasConflict(page, body ?? part))
        refuse({
          code: 'conflict-markers',
          message: `The ${title} section cannot be edited safely. ${CONFLICT_DAMAGE}`,
        });
      return [rewriteBody(page, part, body, text, roomIn(part.depth, last))];
    },
  };
}
