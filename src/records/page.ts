import type { Block, Heading, LineRange, Outline } from '../markdown/blocks.ts';
import { applyEdits } from '../markdown/edits.ts';
import { type Lines, lineAt, lineEnd, lineStart, linesPosition, lineText } from '../markdown/lines.ts';
import { readOutline } from '../markdown/outline.ts';
import type { Finding } from './diagnostic.ts';

/** One conflict that git left behind, by the lines of its markers. */
export interface Conflict extends LineRange {
  /** The `|||||||` line, or `middle` if there is no ancestor section. */
  readonly base: number;
  readonly middle: number;
}

const NOT_PROSE = new Set(['code', 'html', 'table', 'heading', 'frontMatter', 'thematicBreak', 'definition']);

const GENERATED = new RegExp(
  [
    "\\b(?:do not|don't|never|must not) (?:be )?(?:hand[- ]|manually )?(?:edit|modify)(?:ed)?(?= this (?:file|doc|board|table)(?!\\w* (?:without|while|unless|until|before|when|if)\\b)| (?:it )?(?:by hand|manually|directly)| ?(?:[.!*_)—–]|-->|- |$))",
    '(?:^[\\s>*_<!#(-]*|\\b(?:this|the) (?:file|document|board|table) (?:is|was) )(?:auto(?:matically)?[- ]?generated|generated automatically)',
    '\\bthis (?:file|document|board|table) is generated|@generated\\b|^generated: true|<!-- ?generated\\b',
    'n[aã]o edit[ea]r?\\b|no editar|no edites|non modificare|ne pas (?:modifier|éditer)|nicht (?:manuell |von hand )?bearbeiten',
    '(?:generado|gerado|generato|généré) autom[aá]ti|automatisch generiert|не редактир|сгенерирован\\S* автоматически',
    '(?:本|此)文[件档檔].{0,20}自[动動]生成|[勿要止]手[动動工](?:编辑|編輯|修改)|自動生成され|編集しないで',
  ].join('|'),
  'i',
);
/** Spares most files the compiling of the long pattern. */
const MAY_BE_NOTICE =
  /[Ee]dit|EDIT|[Mm]odif|MODIF|[Gg]e(?:ner|rad)|GE(?:NER|RAD)|bearbeiten|[à-ö\u0400-\u04ff\u4e00-\u9fff]/;
const TOP_LINES = 15;

/** A text with its blocks, and what every shape needs to know about it. */
export class Page {
  readonly source: string;
  readonly lines: Lines;
  readonly blocks: readonly Block[];
  readonly exceeded: Outline['exceeded'];
  readonly conflicts: readonly Conflict[];
  /** The faults found while reading, which each shape adds to. */
  readonly findings: Finding[] = [];
  /** Blocks that hold records already, so that no two collections read one table. */
  readonly taken = new Set<Block>();
  #kinds: (string | undefined)[] | undefined;
  #conflicted: Uint8Array | undefined;

  constructor(source: string) {
    const { lines, blocks, exceeded } = readOutline(source);
    this.source = source;
    this.lines = lines;
    this.blocks = blocks;
    this.exceeded = exceeded;
    this.conflicts = exceeded === null && source.includes('<<<<<<<') ? this.#findConflicts() : [];
    if (this.conflicts.length === 0) return;
    // As Markdown, a marker would end a table or make a heading. As a line of prose it disturbs nothing around it.
    const markers = this.conflicts.flatMap(({ first, base, middle, last }) => [
      ...new Set([first, base, middle, last]),
    ]);
    const masks = markers.map((line) => ({
      start: lineStart(lines, line),
      end: lineEnd(lines, line),
      text: 'x'.repeat(this.text(line).length),
    }));
    this.blocks = readOutline(applyEdits(source, masks)).blocks;
    this.#kinds = undefined;
  }

  text(line: number): string {
    return lineText(this.lines, line);
  }

  slice({ first, last }: LineRange): string {
    return this.source.slice(lineStart(this.lines, first), lineEnd(this.lines, last));
  }

  headingText({ textStart, textEnd }: Heading): string {
    return this.source.slice(textStart, textEnd);
  }

  /** `code`, `html`, `table` and so on at any depth, or undefined for prose and blank lines. */
  kindOf(line: number): string | undefined {
    if (this.#kinds === undefined) {
      this.#kinds = new Array(this.lines.starts.length);
      for (const block of this.blocks) {
        for (const { type, first, last } of 'inner' in block ? block.inner : [block]) {
          if (NOT_PROSE.has(type)) this.#kinds.fill(type, first, last + 1);
        }
      }
    }
    return this.#kinds[line];
  }

  isBlankLine(line: number): boolean {
    return this.text(line).trim() === '';
  }

  isConflicted(line: number): boolean {
    if (this.conflicts.length === 0) return false;
    if (this.#conflicted === undefined) {
      this.#conflicted = new Uint8Array(this.lines.starts.length);
      for (const { first, last } of this.conflicts) this.#conflicted.fill(1, first, last + 1);
    }
    return this.#conflicted[line] === 1;
  }

  isConflictMarker(line: number): boolean {
    return this.isConflicted(line) && MARKER.test(this.text(line));
  }

  /** The line near the top that says the file is generated or must not be edited. */
  generatedNotice(): number | null {
    for (const block of this.blocks) {
      if (block.type === 'table' || block.first >= TOP_LINES) break;
      // Lists hold entries and rules such as "never edit another agent's row".
      if (block.type === 'code' || block.type === 'list') continue;
      for (let line = block.first; line <= Math.min(block.last, TOP_LINES); line++) {
        const text = this.text(line).slice(0, 400);
        if (MAY_BE_NOTICE.test(text) && !/^[[*#\s]*\d/.test(text) && GENERATED.test(text)) return line;
      }
    }
    return null;
  }

  /** Reports a fault of a line that holds no record. */
  report(line: number, finding: Finding): void {
    this.findings.push({ ...finding, at: { position: linesPosition(this.lines, line, line) } });
  }

  #findConflicts(): Conflict[] {
    const conflicts: Conflict[] = [];
    let open: { first: number; base?: number; middle?: number } | undefined;
    const close = (last: number): void => {
      const middle = open?.middle ?? last;
      if (open) conflicts.push({ first: open.first, base: open.base ?? middle, middle, last });
      open = undefined;
    };
    for (const match of this.source.matchAll(new RegExp(`(?<=^\\uFEFF?)${MARKER.source.slice(1)}`, 'gm'))) {
      const line = lineAt(this.lines, match.index);
      const mark = match[0][0];
      if (mark === '<' && this.kindOf(line) !== 'code') {
        close(open?.middle ?? open?.first ?? line);
        open = { first: line };
      } else if (open && mark === '|') open.base ??= line;
      else if (open && mark === '=') open.middle ??= line;
      else if (mark === '>') close(line);
    }
    close(open?.middle ?? open?.first ?? 0);
    return conflicts;
  }
}

const MARKER = /^(?:(?:<{7,}|>{7,}|\|{7,})(?: |$)|={7,}$)/;

/** The text as each side of its conflicts has it. */
export function conflictSides({ lines, source, conflicts }: Page): [ours: string, theirs: string] {
  const between = (first: number, end: number): string => source.slice(lineStart(lines, first), lineStart(lines, end));
  let [ours, theirs, next] = ['', '', 0];
  for (const { first, base, middle, last } of conflicts) {
    ours += between(next, first) + between(first + 1, base);
    theirs += between(next, first) + between(middle + 1, last);
    next = last + 1;
  }
  const rest = source.slice(lineStart(lines, next));
  return [ours + rest, theirs + rest];
}
