import type { Root } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { type Data, unified } from 'unified';

const INLINE_CONSTRUCTS = [
  'attention',
  'autolink',
  'characterEscape',
  'characterReference',
  'codeText',
  'hardBreakEscape',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
];

const BLOCK_CONSTRUCTS = [
  'blockQuote',
  'codeFenced',
  'codeIndented',
  'definition',
  'gfmFootnoteDefinition',
  'headingAtx',
  'htmlFlow',
  'list',
  'setextUnderline',
  'table',
  'thematicBreak',
];

/** Plain remark with GFM. */
export const parseAll = createParser(() => {});

/** Finds the blocks and leaves their text alone, since inline parsing is not linear. */
export const parseBlocks = createParser((data) => {
  const blockSyntax = (data.micromarkExtensions ?? []).map(({ document, flow }) => ({ document, flow }));
  data.micromarkExtensions = [...blockSyntax, { disable: { null: INLINE_CONSTRUCTS } }];
  // GFM's one transform looks for bare links.
  data.fromMarkdownExtensions = data.fromMarkdownExtensions?.flat().map(({ enter, exit }) => ({ enter, exit }));
});

/** Reads everything as paragraphs, so that a leading `#` or `-` is text. */
export const parseInline = createParser((data) => {
  data.micromarkExtensions?.push({ disable: { null: BLOCK_CONSTRUCTS } });
});

/** The processor is built on first use, which keeps it out of a hook's start-up. */
function createParser(adjust: (data: Data) => void): (markdown: string) => Root {
  let processor: { parse(markdown: string): Root } | undefined;
  return (markdown) => {
    processor ??= unified()
      .use(remarkParse)
      .use(remarkGfm)
      .use(function () {
        adjust(this.data());
      });
    return processor.parse(markdown);
  };
}
