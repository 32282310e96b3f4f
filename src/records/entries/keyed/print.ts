// The ways to write a keyed entry, the closest to its neighbour first.
import { encodeBlock, encodeLine, headingLine, opensBlock } from '../../../markdown/escape.ts';
import type { Model } from '../../model.ts';
import type { Texts } from '../../shape.ts';
import { leavesBody, type Manner, printFields } from '../print.ts';
import { isSection } from './fields.ts';
import { type Part, readParts } from './parts.ts';

interface Opening {
  readonly line: string;
  /** The fields that the line gives. */
  readonly given: ReadonlySet<number | undefined>;
}

export function* keyedAttempts(model: Model, texts: Texts, manner: Manner): Generator<string[]> {
  const { roles, fields } = model;
  const textOf = (field: number | undefined): string => texts.get(fields[field ?? -1]?.name ?? '') ?? '';
  const isHeading = manner.shape === 'headings';
  const bodyField = isHeading && roles.title !== undefined ? roles.text : undefined;
  const body = textOf(bodyField) === '' ? [] : encodeBlock(textOf(bodyField), (line) => leavesBody(model, line));
  const hasSections = [...manner.fields.values()].some(isSection);
  for (const { line, given } of openings(model, manner, textOf)) {
    const isPlaced = (field: number): boolean => given.has(field) || field === bodyField || field === roles.time;
    const fieldLines = printFields(model, texts, manner, isPlaced);
    if (!isHeading) {
      if (!opensBlock(line)) yield [manner.marker + line, ...fieldLines];
      continue;
    }
    const blocks = (hasSections ? [body, fieldLines] : [fieldLines, body]).filter((block) => block.length > 0);
    const rest = blocks.flatMap((block) => ['', ...block]);
    yield [headingLine(manner.depth, line), ...(manner.hasBlankUnderHeading ? rest : rest.slice(1))];
  }
}

function* openings(model: Model, manner: Manner, textOf: (field: number | undefined) => string): Generator<Opening> {
  const { id, name, date, time, author, to, text, title = text } = model.roles;
  const isLabelled = (field: number | undefined): boolean => manner.fields.has(field ?? -1);
  const parts = readParts(manner.sample, model);
  const key = name ?? id;
  const hasKey = textOf(key) === '' || isLabelled(key) || parts.some(({ field }) => field === key);
  // An agent's heading is its name alone.
  const titles = isLabelled(title) || (name !== undefined && manner.shape === 'headings') ? [] : [title];
  if (manner.sample !== '' && hasKey) {
    for (const fields of [parts.map(({ field }) => field), [key, date, time, author, to], [key, date, time]]) {
      const kept = new Set([
        ...fields.filter((field) => field !== title && parts.some((part) => part.field === field)),
        ...titles,
      ]);
      yield {
        line: swapParts(manner.sample, parts, title ?? -1, (field) =>
          kept.has(field) ? encodeLine(textOf(field)) : '',
        ),
        given: kept,
      };
    }
  }
  const leads = name === undefined && (textOf(id) === '' || manner.shape === 'bullets') ? [key, date] : [key];
  const lead = leads.map(textOf).filter((part) => part !== '');
  const separator = name === undefined ? ' — ' : ': ';
  for (const isShielded of titles.length > 0 ? [false, true] : []) {
    const line = [...lead, encodeLine(textOf(title), isShielded)].filter((part) => part !== '').join(separator);
    yield { line, given: new Set([...leads, title]) };
  }
  // A title that would read as a tag or a date goes on a line of its own.
  yield { line: lead.join(separator), given: new Set(leads) };
}

/** The sample line with new texts in the places of the old. A part with no text goes, with its marks. */
function swapParts(sample: string, parts: readonly Part[], title: number, textOf: (field: number) => string): string {
  let line = sample.trimEnd();
  for (const { field, start, end, outer } of parts.toSorted((a, b) => b.start - a.start || b.end - a.end)) {
    const text = textOf(field);
    const separator = start === end && start > 0 && line[start - 1] !== ' ' ? ' — ' : '';
    line =
      text === ''
        ? line.slice(0, outer[0]) + line.slice(Math.max(outer[1], outer[0]))
        : line.slice(0, start) + separator + text + line.slice(end);
  }
  const isTitleLast = parts.some(({ field, end }) => field === title && end === sample.trimEnd().length);
  return isTitleLast && textOf(title) === '' ? line.replace(/ ?[:—–−|·-]? *$/, '') : line;
}
