// Codex's `apply_patch` format: files, then chunks that are found by their lines and not by line numbers.
import { type FileEdit, foldEndings, type Prediction } from './predict.ts';

interface Chunk {
  anchor: string;
  /** Each with its mark: a space, `-` or `+`. */
  lines: string[];
  atEnd: boolean;
}

interface Section {
  verb: string;
  path: string;
  movedTo?: string;
  chunks: Chunk[];
}

function readSections(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of foldEndings(patch).trimEnd().split('\n')) {
    const section = sections.at(-1);
    // Inside a chunk, a leading space makes a context line of what looks like a marker.
    const marker = (section?.verb === 'Update' && section.chunks.length > 0 ? line : line.trimStart()).trimEnd();
    const [, verb, path = ''] = /^\*\*\* (Add|Update|Delete) File: (.*)$/.exec(marker) ?? [];
    if (marker === '*** End Patch') break;
    if (verb !== undefined) sections.push({ verb, path: path.trim(), chunks: [] });
    else if (section !== undefined) readLine(section, line, marker);
  }
  return sections;
}

function readLine(section: Section, line: string, marker: string): void {
  const chunk = section.chunks.at(-1);
  if (marker.startsWith('*** Move to: ')) section.movedTo = marker.slice('*** Move to: '.length).trim();
  else if (marker.startsWith('@@')) section.chunks.push({ anchor: marker.slice(3), lines: [], atEnd: false });
  else if (marker === '*** End of File' && chunk) chunk.atEnd = true;
  else if (chunk) chunk.lines.push(line || ' ');
  else if (line !== '') section.chunks.push({ anchor: '', lines: [line], atEnd: false });
}

/** Ever looser ways to compare lines. The first hit of the strictest one wins. */
const FOLDS: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .trim()
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/[\u00a0\u2002-\u200a\u202f\u205f\u3000]/g, ' '),
];

function seek(lines: readonly string[], wanted: readonly string[], from: number, atEnd: boolean): number {
  const last = lines.length - wanted.length;
  for (const fold of FOLDS) {
    const folded = wanted.map(fold);
    for (let start = atEnd ? Math.max(last, from) : from; start <= last; start++) {
      if (folded.every((line, index) => fold(lines[start + index] ?? '') === line)) return start;
    }
  }
  return -1;
}

function side({ lines }: Chunk, mark: string): string[] {
  return lines.filter((line) => line[0] === ' ' || line[0] === mark).map((line) => line.slice(1));
}

function applyChunks(before: string | null, chunks: readonly Chunk[]): Prediction {
  if (before === null) return undefined;
  const bom = before.startsWith('\ufeff') ? '\ufeff' : '';
  const lines = foldEndings(before.slice(bom.length)).split('\n');
  if (lines.at(-1) === '') lines.pop();
  const [pieces, appended] = [[] as string[][], [] as string[][]];
  let [cursor, copied] = [0, 0];
  for (const chunk of chunks) {
    if (chunk.anchor !== '') cursor = seek(lines, [chunk.anchor], cursor, false) + 1;
    if (chunk.anchor !== '' && cursor === 0) return undefined;
    const [removed, added] = [side(chunk, '-'), side(chunk, '+')];
    if (removed.length === 0) {
      appended.push(added);
      continue;
    }
    let start = seek(lines, removed, cursor, chunk.atEnd);
    // An empty last line often stands for the file's final newline.
    if (start === -1 && removed.at(-1) === '') {
      removed.pop();
      if (added.at(-1) === '') added.pop();
      start = seek(lines, removed, cursor, chunk.atEnd);
    }
    if (start === -1) return undefined;
    pieces.push(lines.slice(copied, start), added);
    cursor = copied = start + removed.length;
  }
  const ending = /\r?\n/.exec(before)?.[0] ?? '\n';
  return bom + asText([...pieces, lines.slice(copied), ...appended].flat(), ending);
}

function asText(lines: readonly string[], ending: string): string {
  return lines.map((line) => line + ending).join('');
}

/** The files that a patch writes, in order. A move is a write of the new path and a deletion of the old. */
export function patchEdits(patch: string): FileEdit[] {
  return readSections(patch).flatMap(({ verb, path, movedTo, chunks }): FileEdit[] => {
    const deletion = { path, apply: () => null };
    if (verb === 'Delete') return [deletion];
    if (verb === 'Add') {
      const added = chunks.flatMap((chunk) => chunk.lines.filter((line) => line[0] === '+'));
      return [{ path, apply: () => added.map((line) => `${line.slice(1)}\n`).join('') }];
    }
    const apply = (before: string | null): Prediction => applyChunks(before, chunks);
    return movedTo === undefined || movedTo === path
      ? [{ path, apply }]
      : [{ path: movedTo, from: path, apply }, deletion];
  });
}
