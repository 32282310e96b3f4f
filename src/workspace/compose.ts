// Fits the parts of a report to a budget.
import { encodeLine } from '../markdown/escape.ts';
import { bullet, type Omission, type Part, type PartDraft, type Report } from './report.ts';

function printPart({ title, path, lines, frame = ['', ''], empty = '' }: PartDraft, count: number): string {
  const body =
    lines.length === 0 ? empty : [frame[0], lines.slice(0, count).join('\n'), frame[1]].filter(Boolean).join('\n');
  return `## ${encodeLine(title + (path === null ? '' : ` (${path})`))}\n\n${body}\n`;
}

const LEFT_OUT = '\n## Left out\n\n';
const MORE = 'brief again with a larger budget';
const MOST_OMISSIONS = 8;

function printOmissions(omitted: readonly Omission[], most: number): string {
  const lines = omitted.slice(0, most).map(({ title, kind, path, count }) => {
    const what = `${count} ${kind === 'line' ? 'line' : 'item'}${count === 1 ? '' : 's'}`;
    return bullet(`${title}: ${what}${path === null ? `; ${MORE}` : ` in ${path}`}`);
  });
  const rest = omitted.length - lines.length;
  if (rest > 0) lines.push(`- ${rest} ${rest === 1 ? 'part' : 'parts'}: ${MORE}`);
  return omitted.length === 0 ? '' : `${LEFT_OUT}${lines.join('\n')}\n`;
}

/** How many items of a part fit in so many characters. */
function fitting(draft: PartDraft, room: number): number {
  let left = room - printPart(draft, 0).length - 1;
  if (left < 0) return -1;
  // With nothing above it, the first line needs no line ending before it.
  if (draft.frame === undefined) left++;
  const over = draft.lines.findIndex((line) => {
    left -= line.length + 1;
    return left < 0;
  });
  return over === -1 ? draft.lines.length : over;
}

function fill(heading: string, drafts: readonly PartDraft[], room: number): Report {
  const report: Report = { parts: [], omitted: [], text: heading };
  for (const draft of drafts) {
    const { id, title, kind, path, items } = draft;
    const count = fitting(draft, room - report.text.length);
    if (count < items.length && items.length > 0)
      report.omitted.push({ id, title, kind, path, count: items.length - Math.max(count, 0) });
    if (count < Math.min(items.length, 1)) continue;
    const text = printPart(draft, count);
    report.parts.push({ id, title, kind, path, items: items.slice(0, count), text } as Part);
    report.text += `\n${text}`;
  }
  return report;
}

/** The parts in order, as far as they fit in `budget` characters beside the note on what does not. */
export function compose(title: string, all: readonly PartDraft[], budget = Number.POSITIVE_INFINITY): Report {
  const heading = `# ${encodeLine(title)}\n`;
  const drafts = all.filter(({ items, empty }) => items.length > 0 || empty !== undefined);
  // Making room for the note can leave out more, which makes the note longer.
  for (let most = MOST_OMISSIONS, reserved = 0; ; ) {
    const report = fill(heading, drafts, budget - reserved);
    const note = printOmissions(report.omitted, most);
    if (note.length > reserved) reserved = note.length;
    else if (report.text.length + note.length > budget && most > 0) [most, reserved] = [most - 1, 0];
    else return { ...report, text: (report.text + note).slice(0, budget) };
  }
}
