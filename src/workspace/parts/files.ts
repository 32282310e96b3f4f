// Parts that show a file as it is, and what the other parts are built with.
import type { Located } from '../../records/diagnostic.ts';
import { isPerAgent } from '../catalog.ts';
import { inFile, unreadable, type WorkspaceDiagnostic } from '../diagnostics.ts';
import type { WorkspaceFile } from '../layout.ts';
import { bullet, fenced, type PartDraft, type PartInput, type PartSource } from '../report.ts';

/** The latest entries that a briefing shows of a log. */
export const RECENT = 12;

export function filePart(id: string, title: string, path: string, text: string): PartDraft {
  return { id, title, kind: 'line', path, ...fenced(text, 'md'), empty: 'The file is empty.' };
}

/** The whole text of the file with this key: the reader's own, where each agent has one. */
export function wholeFile(key: string, title = key.charAt(0).toUpperCase() + key.slice(1)): PartSource {
  return ({ workspace, reader, context }) => {
    if (reader && context.actor === null && isPerAgent(workspace.layout?.files[key])) return [];
    const files = workspace.files(key, reader?.name).map(({ path }) => path);
    const paths = files.length > 0 ? files : [workspace.pathOf(key, reader?.name) ?? []].flat();
    return paths.map((path) => {
      const text = workspace.text(path);
      if (text !== null) return filePart(key, title, path, text);
      const empty = workspace.exists(path) ? 'The file cannot be read.' : 'The file does not exist.';
      return { id: key, title, kind: 'line', path, items: [], lines: [], empty };
    });
  };
}

/** Parts from each file with this key. A file that is required and absent is named, so that it does not read as empty. */
export function fromFiles<Doc>(
  key: string,
  draft: (file: WorkspaceFile<Doc>, input: PartInput) => PartDraft | PartDraft[],
): PartSource {
  return (input) => {
    const files = input.workspace.files<Doc>(key);
    const kind = input.workspace.layout?.files[key];
    if (files.length === 0 && kind?.required && !isPerAgent(kind)) return wholeFile(key)(input);
    return files.flatMap((file) => draft(file, input));
  };
}

/** A part that only readers with one of these roles get. */
export function forRoles(roles: readonly string[], source: PartSource): PartSource {
  return (input) => (roles.includes(input.reader?.role ?? '') ? source(input) : []);
}

/** Items with one list item each. */
export function listOf<Item>(items: Item[], describe: (item: Item) => string): { items: Item[]; lines: string[] } {
  return { items, lines: items.map((item) => bullet(describe(item))) };
}

/** The texts that are there, joined. */
export function joined(texts: readonly (string | null | undefined | false)[], separator = ' '): string {
  return texts.filter(Boolean).join(separator);
}

/** Entries from the newest to the oldest, whichever way their file runs. */
export function newestFirst<Entry extends Located & { date: string | null; time: string | null }>(
  entries: readonly Entry[],
  runsBack = false,
): Entry[] {
  const stamp = ({ date, time }: Entry): string => `${date ?? ''} ${time ?? ''}`;
  const dated = entries.filter(({ date }) => date !== null);
  const [first, last] = [dated[0], dated.at(-1)].map((entry) => (entry ? stamp(entry) : '')) as [string, string];
  return (first === last ? runsBack : first > last) ? [...entries] : entries.toReversed();
}

export function diagnosticLine({ path, position, code, message }: WorkspaceDiagnostic): string {
  return `${path}:${position.start.line} ${code}: ${message}`;
}

const HIDES_RECORDS = /^(?:no-|too-(?:large|deep)$|malformed-row$|conflict-markers$|invalid-value$)/;

/** For each file behind these parts, the first fault that may hide some of its records. */
export function damagePart({ workspace, reader }: PartInput, drafts: readonly PartDraft[]): PartDraft {
  const paths = reader === null ? workspace.paths : new Set(drafts.flatMap(({ path }) => path ?? []));
  const items = [...paths].flatMap((path) => {
    const error = workspace.errorAt(path);
    if (error) return workspace.diagnose([unreadable(path, error)]);
    const faults = workspace.file(path)?.doc?.diagnostics ?? [];
    return inFile(path, faults.filter(({ code }) => HIDES_RECORDS.test(code)).slice(0, 1));
  });
  const title = 'Files that could not be read in full';
  return { id: 'damage', title, kind: 'diagnostic', path: null, ...listOf(items, diagnosticLine) };
}
