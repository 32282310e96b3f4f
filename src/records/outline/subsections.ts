// A section's text with its subsections: joined from the records, and split into them again.
import { encodeLine, headingLine } from '../../markdown/escape.ts';
import { lineStart } from '../../markdown/lines.ts';
import { Page } from '../page.ts';
import { endOfText, partsOf, subtreeEnd, type Titled } from './parts.ts';

export interface Section extends Titled {
  readonly text: string;
}

export function headingOf({ title, depth }: Titled): string {
  return headingLine(depth, title.includes('\n') ? encodeLine(title) : title).trimEnd();
}

export function subsectionsOf<Item extends Titled>(sections: readonly Item[], section: Item): Item[] {
  const index = sections.indexOf(section);
  return sections.slice(index + 1, subtreeEnd(sections, index));
}

export function joinSections(text: string, subsections: readonly Section[]): string {
  return [text, ...subsections.flatMap((section) => [headingOf(section), section.text])]
    .filter((block) => block !== '')
    .join('\n\n');
}

/** Cuts a body at the `#` headings that are admitted. The others stay in the texts, and a rule above a cut goes. */
export function splitSections(body: string, admits: (heading: Titled) => boolean): [text: string, ...Section[]] {
  // The first line keeps a rule at the top from opening front matter.
  const page = new Page(`\n${body}`);
  const parts = partsOf(page);
  const between = (first: number, end: number): string =>
    page.source.slice(lineStart(page.lines, first), lineStart(page.lines, end)).trim();
  const sections: Section[] = [];
  let end = page.lines.starts.length;
  for (let index = parts.length - 1; index > 0; index--) {
    const [part, above] = [parts[index], parts[index - 1]];
    if (!part || !above || part.heading?.last !== part.first || part.title === '' || !admits(part)) continue;
    sections.push({ title: part.title, depth: part.depth, text: between(part.first + 1, end) });
    end = above.heading || above.body ? endOfText(above) : 0;
  }
  return [between(0, end), ...sections.reverse()];
}
