// Takes a text that must not stay, such as a secret, out of the records. It prints places, and never their text.
import { join } from 'node:path';
import { forgetLastWrites } from '../node/redaction.ts';
import type { Context } from '../records/context.ts';
import { type Located, listed, refuse } from '../records/diagnostic.ts';
import type { Formats, ShippedDocument } from '../workspace/formats.ts';
import type { Workspace } from '../workspace/index.ts';
import { type Command, UsageError } from './command.ts';
import { onBranch, openProject, showDiagnostics, shownPath } from './project.ts';
import { contextOf, WRITE_FLAGS } from './write.ts';

interface Place {
  path: string;
  line: number;
}

/** Each record that its format can redact, with what that operation knows it by. */
function redactable(doc: ShippedDocument): [Located, string | number | null][] {
  if (doc.kind === 'findings') return doc.findings.map((one) => [one, one.id ?? one.text]);
  if (doc.kind === 'decisions') return doc.decisions.map((one) => [one, one.id ?? one.question ?? one.answer]);
  if (doc.kind === 'status') return doc.log.map((entry, index) => [entry, index]);
  return doc.kind === 'log' || doc.kind === 'insights' ? doc.entries.map((entry, index) => [entry, index]) : [];
}

/** How often a text holds the piece, as it is written or as it reads without the file's escapes. */
function occurrencesIn(text: string, piece: string): number {
  return Math.max(...[text, text.replace(/\\([^\w\s])/g, '$1')].map((form) => form.split(piece).length - 1));
}

function countOf(source: string, record: Located, piece: string): number {
  const written = source.slice(record.position.start.offset, record.position.end.offset);
  const values = Object.values(record).filter((value) => typeof value === 'string');
  return Math.max(occurrencesIn(written, piece), occurrencesIn(values.join('\0'), piece));
}

/** A file with each record redacted that this rids of the piece, and where those records stood. */
function redactIn(workspace: Workspace, path: string, piece: string, context: Context): [string, Place[]] {
  const { text: source, doc } = workspace.file(path) ?? {};
  const format = workspace.formatOf<Formats['log']>(path);
  if (source === undefined || !doc || !format) return ['', []];
  const places: Place[] = [];
  let text = source;
  for (const [index, [record, key]] of redactable(doc).entries()) {
    const count = countOf(source, record, piece);
    if (count === 0) continue;
    const result = format.redact(text, key as never, context);
    if (!result.ok) continue;
    // The piece may stand in a field that stays, such as the question of an answer.
    const [now] = redactable(format.parse(result.text))[index] ?? [];
    if (now && countOf(result.text, now, piece) >= count) continue;
    text = result.text;
    places.push({ path, line: record.position.start.line });
  }
  return [text, places];
}

function linesWith(workspace: Workspace, path: string, piece: string): Place[] {
  const lines = workspace.text(path)?.split(/\r\n?|\n/) ?? [];
  return lines.flatMap((line, index) => (occurrencesIn(line, piece) > 0 ? { path, line: index + 1 } : []));
}

export const redact: Command = {
  words: '<piece...>',
  summary: 'Replace the entry, finding or answer that holds this text with a mark, as a person',
  flags: ['all', 'file', ...WRITE_FLAGS],
  async run({ words: [piece = ''], flags }) {
    if (piece.trim() === '') throw new UsageError('The text to look for is empty. Give a piece of the record.');
    const context = contextOf(flags);
    const project = await openProject(flags);
    if (!project.workspace.situation(context).isPerson)
      refuse({ code: 'human-only', message: 'Only a person may redact. Ask one to run this command.' });
    const shown = (places: readonly Place[]): string =>
      listed(
        places.map(({ path, line }) => `${shownPath(project, path)}:${line}`),
        20,
      );

    let [redacted, left]: [Place[], Place[]] = [[], []];
    const change = (workspace: Workspace): ReturnType<Workspace['change']> =>
      workspace.change(context, (edit) => {
        redacted = (project.file ? [project.file] : workspace.paths).flatMap((path) => {
          const [text, places] = redactIn(workspace, path, piece, context);
          if (places.length > 0) edit.write(path, text);
          return places;
        });
        left = workspace.paths.flatMap((path) => linesWith(edit.workspace, path, piece));
        if (redacted.length === 0) {
          const step =
            left.length > 0 ? `Put [redacted] in its place at ${shown(left)}` : 'Give a piece of it as it is written';
          refuse({ code: 'unknown-entry', message: `No entry, finding or answer holds that text. ${step}.` });
        }
        if (redacted.length > 1 && !flags.all) {
          const message = `That text is in ${redacted.length} records: ${shown(redacted)}. Give a longer piece, or add --all.`;
          refuse({ code: 'wrong-use', message });
        }
      });
    const result = flags['dry-run'] ? change(project.workspace) : await project.store.updateWorkspace(change);
    if (!result.ok) return { data: result, remarks: showDiagnostics(project, result.diagnostics) };
    if (!flags['dry-run']) forgetLastWrites(project.workspace.paths.map((path) => join(project.root, path)));
    // Warnings are left out, since they may quote the record.
    return {
      data: { ok: true, redacted, left, diagnostics: [] },
      text: `${flags['dry-run'] ? 'Would redact' : 'Redacted'} ${shown(redacted)}${onBranch(project)}.`,
      remarks: left.length > 0 ? `The text also stands at ${shown(left)}. Put [redacted] in its place there.` : '',
    };
  },
};
