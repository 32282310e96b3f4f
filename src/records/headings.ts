import type { Located } from './diagnostic.ts';
import { Page } from './page.ts';
import { firstLine } from './shape.ts';

/** The records, given in file order, that stand under a heading which passes the test, at any depth. */
export function underHeading<Item extends Located>(
  source: string,
  records: readonly Item[],
  test: (title: string) => boolean,
): Item[] {
  const page = new Page(source);
  const headings = page.blocks.filter((block) => block.type === 'heading');
  let [next, openDepth] = [0, 0];
  return records.filter((record) => {
    for (let heading = headings[next]; heading && heading.first <= firstLine(record); heading = headings[++next]) {
      if (heading.depth <= openDepth) openDepth = 0;
      if (openDepth === 0 && test(page.headingText(heading))) openDepth = heading.depth;
    }
    return openDepth > 0;
  });
}
