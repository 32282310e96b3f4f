// The fields of a schema as `Key: value` lines in one stretch of a file.
import type { LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines } from '../../markdown/edits.ts';
import { type FieldLine, printField, readEachField, rewriteField } from '../field-lines.ts';
import { fieldLabelled, type Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { Texts } from '../shape.ts';

/** The first line of each field, by its name. */
export type Labelled = ReadonlyMap<string, FieldLine>;

export function readLabelled(page: Page, model: Model, range: LineRange): Labelled {
  const lines = new Map<string, FieldLine>();
  for (const line of readEachField(page, range, (label) => fieldLabelled(model, label) !== -1)) {
    const name = model.fields[fieldLabelled(model, line.label)]?.name ?? '';
    if (!lines.has(name)) lines.set(name, line);
  }
  return lines;
}

export function printLabelled({ fields }: Model, texts: Texts, frame: FieldLine['frame']): string[] {
  return fields.flatMap(({ name, label }) => {
    const text = texts.get(name);
    return text ? printField(label, text, frame) : [];
  });
}

/** Changes the lines that exist, and adds the others after them. `start` places the first lines of a stretch. */
export function rewriteLabelled(
  page: Page,
  model: Model,
  lines: Labelled,
  texts: Texts,
  start: (missing: Texts) => Edit,
): Edit[] {
  const edits: Edit[] = [];
  const missing = new Map<string, string>();
  for (const [name, text] of texts) {
    const line = lines.get(name);
    if (line) edits.push(rewriteField(page, line, text));
    else if (text !== '') missing.set(name, text);
  }
  if (missing.size === 0) return edits;
  const like = [...lines.values()].at(-1);
  if (like === undefined) return [...edits, start(missing)];
  return [...edits, insertLines(page.lines, like.last + 1, printLabelled(model, missing, like.frame))];
}
