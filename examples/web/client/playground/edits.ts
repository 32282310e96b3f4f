// The edits that the playground offers for a document.
import { type Diagnostic, StatusFile } from 'blackboard-md';
import type { AnyDocument, Example } from './formats.ts';

type Fields = Record<string, unknown>;
type Attempt = { ok: true; text: string; diagnostics: Diagnostic[] } | { ok: false; diagnostics: Diagnostic[] };

export interface Target {
  collection: string;
  index: number;
  record: Fields;
}

export interface Edit {
  name: string;
  /** What the text that goes with it is called, and what it starts as. */
  input: { label: string; initial: string };
  run(input: string, actor: string): Attempt;
}

export function targetsIn(doc: AnyDocument): Target[] {
  return Object.entries(doc).flatMap(([collection, records]) =>
    Array.isArray(records) && collection !== 'diagnostics'
      ? records.flatMap((record, index) => (record.position ? { collection, index, record } : []))
      : [],
  );
}

function moves(text: string, id: string): Edit[] {
  return (['claim', 'complete', 'block', 'release'] as const).map((move) => ({
    name: `${move}()`,
    input: { label: 'Reason', initial: '' },
    run: (reason, actor) => StatusFile[move](text, id, { actor, reason: reason || undefined }),
  }));
}

/** `update` works on every format: change the tree, and the rules judge the change. */
function fieldEdits(format: Example['format'], text: string, { collection, index, record }: Target): Edit[] {
  const fields = Object.entries(record).filter(([, value]) => typeof value === 'string' || value === null);
  return fields.map(([field, value]) => ({
    name: `set ${field}`,
    input: { label: 'Value', initial: String(value ?? '') },
    run(input, actor) {
      const change = (draft: Fields): void => {
        const own = (draft[collection] as Fields[])[index] as Fields;
        own[field] = input || null;
      };
      return format.update(text, change, { actor });
    },
  }));
}

export function editsFor(format: Example['format'], text: string, target: Target): Edit[] {
  const own = target.collection === 'tasks' ? moves(text, String(target.record.id)) : [];
  return [...own, ...fieldEdits(format, text, target)];
}
