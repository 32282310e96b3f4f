// The common merge works by line, and cannot place the commas between JSON entries. This one joins whole entries.
import { hasError } from '../../records/diagnostic.ts';
import type { BaseFormat } from '../../records/format.ts';
import { mapThree, prevailing, type Three } from '../../records/merge/versions.ts';
import type { LocksDocument } from './locks.ts';

function entriesOf({ source, locks }: LocksDocument): Map<string, string> {
  return new Map(locks.map(({ path, position: { start, end } }) => [path, source.slice(start.offset, end.offset)]));
}

/** Each entry as the side that changed it wrote it, or null if both did. */
function joinEntries(docs: Three<LocksDocument>): string | null {
  const entries = mapThree(docs, entriesOf);
  const kept: string[] = [];
  for (const path of new Set([...entries.ours.keys(), ...entries.theirs.keys()])) {
    const texts = mapThree(entries, (own) => own.get(path));
    const side = prevailing(texts);
    if (side === null) return null;
    if (texts[side] !== undefined) kept.push(texts[side]);
  }
  const { source, locks } = docs.ours.locks.length > 0 ? docs.ours : docs.theirs;
  const [head, tail] = [
    source.slice(0, locks[0]?.position.start.offset),
    source.slice(locks.at(-1)?.position.end.offset),
  ];
  if (kept.length === 0) return source.replace(/\{.*\}/s, '{}');
  return head + kept.join(`,${head.slice(head.indexOf('{') + 1)}`) + tail;
}

export function mergingByEntry<Format extends BaseFormat<LocksDocument>>(format: Format): Format {
  const { merge: byLine, configure, parse, lint } = format;
  const merge: Format['merge'] = (base, ours, theirs, options) => {
    const result = byLine(base, ours, theirs, options);
    if (result.ok) return result;
    const docs = mapThree({ base: base || '{}', ours, theirs }, (input) => parse(input));
    const text = Object.values(docs).some(({ diagnostics }) => hasError(diagnostics)) ? null : joinEntries(docs);
    if (text === null) return result;
    const fault = lint(text).find(({ severity }) => severity === 'error');
    if (fault === undefined) return { ok: true, text, conflicts: [] };
    return {
      ...result,
      conflicts: result.conflicts.map((one) => ({ ...one, code: fault.code, message: fault.message })),
    };
  };
  return Object.assign(format, {
    merge,
    configure: (settings: Parameters<Format['configure']>[0]) => mergingByEntry(configure(settings)),
  });
}
