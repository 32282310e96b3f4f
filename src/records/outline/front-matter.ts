// Front matter, cut into its top-level keys so that each is read, blamed and rewritten alone.
import type { LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { lineEnd, lineEnding, lineStart } from '../../markdown/lines.ts';
import { excerpt, quote, refuse } from '../diagnostic.ts';
import type { Page } from '../page.ts';
import { linesOf } from './body.ts';
import { printEntry, readPlainEntry, readYaml, reprintEntry, type Values, type YamlValue } from './yaml.ts';

export interface Entry extends LineRange {
  readonly key: string;
  /** Null if its YAML is broken. */
  readonly value: YamlValue | null;
}

const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s#'"[{-](?:(?! #).)*?|-\S.*?)) ?:(?:[ \t]|$)/;
const FILLER = /^[ \t]*(?:#|$)/;
/** yaml's time grows faster than its input. */
const MAX_LENGTH = 64 * 1024;

function keyAt(page: Page, line: number): string | undefined {
  const match = KEY.exec(page.text(line).slice(0, 1100));
  return match ? (match[1] ?? match[2] ?? match[3]) : undefined;
}

/** The block at the top of the file, with its fences. With `appended`, also the `---` blocks further down. */
export function findYamlBlocks(page: Page, appended: boolean): LineRange[] {
  const [top] = page.blocks;
  const blocks: LineRange[] = top?.type === 'frontMatter' ? [top] : [];
  let first = -1;
  for (let line = (blocks[0]?.last ?? -1) + 1; appended && line < page.lines.starts.length; line++) {
    if (page.text(line).trimEnd() !== '---' || ['code', 'html'].includes(page.kindOf(line) ?? '')) continue;
    if (first !== -1) blocks.push({ first, last: line });
    first = first === -1 && /^[\w-]+$/.test(keyAt(page, line + 1) ?? '') ? line : -1;
  }
  return blocks;
}

export function keysIn(page: Page, { first, last }: LineRange): string[] {
  return Array.from({ length: last - first - 1 }, (_, index) => keyAt(page, first + 1 + index) ?? []).flat();
}

/** Reads a block and reports its faults. A broken key does not keep the others from being read. */
export function readEntries(page: Page, block: LineRange): Entry[] {
  const inside = { first: block.first + 1, last: block.last - 1 };
  if (page.slice(block).length > MAX_LENGTH) {
    const message = 'The front matter is over 64 KiB, so it is not read. Move its long values into the text below it.';
    page.report(block.first, { code: 'invalid-front-matter', message });
    return [{ ...inside, key: '', value: null }];
  }
  const ranges = cutAtKeys(page, inside);
  const results = ranges.map((range) => readPlainEntry(page.slice(range)) ?? readYaml(sourceOf(page, range)));
  const isSound = results.every((result) => 'size' in result && result.size === 1);
  // An alias, or a bracket that spans keys, makes sense only in the whole.
  const whole = isSound ? undefined : readYaml(sourceOf(page, inside));
  if (whole && 'size' in whole) return locate(page, whole, ranges, inside);
  const seen = new Set<string>();
  return ranges.flatMap((range, index): Entry[] => {
    const result = results[index] as ReturnType<typeof readYaml>;
    if ('size' in result) {
      return [...result].map(([key, value]) => {
        if (seen.has(key)) report(page, range.first, key, `The key ${quote(key)} stands twice. Keep one of them.`);
        const entry = { ...range, key, value: seen.has(key) ? null : value };
        seen.add(key);
        return entry;
      });
    }
    const key = keyAt(page, range.first) ?? '';
    const fault = whole && /alias/i.test(result.problem) && /alias/i.test(whole.problem) ? whole : result;
    const line = range.first + sourceOf(page, range).slice(0, result.offset).split('\n').length - 1;
    const message = `This YAML cannot be read: ${excerpt(fault.problem, 120)}. Correct it, or put the value in quotes.`;
    report(page, Math.min(line, range.last), key, message);
    return [{ ...range, key, value: null }];
  });
}

function report(page: Page, line: number, key: string, message: string): void {
  page.report(line, { code: 'invalid-front-matter', message, record: key });
}

function sourceOf(page: Page, range: LineRange): string {
  return linesOf(page, range).join('\n');
}

/** Comments and blank lines between keys belong to none. */
function cutAtKeys(page: Page, { first, last }: LineRange): LineRange[] {
  const ranges: { first: number; last: number }[] = [];
  for (let line = first; line <= last; line++) {
    const text = page.text(line);
    const open = ranges.at(-1);
    // An indented `#` may be a line of a block scalar.
    if (FILLER.test(text) && !(open && /^[ \t]+#/.test(text))) continue;
    if (open === undefined || keyAt(page, line) !== undefined) ranges.push({ first: line, last: line });
    else open.last = line;
  }
  return ranges;
}

function locate(page: Page, values: Values, ranges: readonly LineRange[], inside: LineRange): Entry[] {
  const byKey = new Map(ranges.map((range) => [keyAt(page, range.first), range]));
  return [...values].map(([key, value]) => ({ ...(byKey.get(key) ?? inside), key, value }));
}

/** Sets keys, and removes those whose value is undefined. New keys go to the end of the last block. */
export function writeEntries(
  page: Page,
  blocks: readonly LineRange[],
  entries: readonly Entry[],
  values: ReadonlyMap<string, unknown>,
): Edit[] {
  const { lines } = page;
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const edits: Edit[] = [];
  let added: string[] = [];
  for (const [key, value] of values) {
    const entry = byKey.get(key);
    if (byKey.get('')?.value === null || entry?.value === null) {
      const message = `The key ${quote(key)} cannot be set while this front matter cannot be read. Correct the YAML by hand first.`;
      refuse({
        ...page.findings.find(({ code }) => code === 'invalid-front-matter'),
        code: 'invalid-front-matter',
        message,
      });
    }
    if (value === undefined) {
      if (entry) edits.push(removeLines(lines, entry));
    } else if (entry) {
      const text = reprintEntry(sourceOf(page, entry), key, value).replaceAll('\n', lineEnding(lines, entry.first));
      edits.push({ start: lineStart(lines, entry.first), end: lineEnd(lines, entry.last), text });
    } else added = added.concat(printEntry(key, value).split('\n'));
  }
  if (added.length === 0) return edits;
  const block = blocks.at(-1);
  if (block) return [...edits, insertLines(lines, block.last, added)];
  return [insertLines(lines, 0, ['---', ...added, '---', ...(page.isBlankLine(0) ? [] : [''])])];
}
