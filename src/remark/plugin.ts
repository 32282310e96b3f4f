import type { Root } from 'mdast';
import type { Processor, Transformer } from 'unified';
import { type KeptRoot, keepSource } from '../markdown/print.ts';
import type { Diagnostic } from '../records/diagnostic.ts';
import { printable } from '../records/report.ts';
import { lintFile } from './lint.ts';
import { locate } from './locate.ts';
import { checkOptions, type Options } from './options.ts';

type File = Parameters<Transformer>[1];

function report(file: File, { code, severity, message, position, related }: Diagnostic): void {
  const reported = file.message(printable(message), { place: position, ruleId: code, source: 'blackboard-md' });
  reported.fatal = severity === 'error';
  const notes = related?.map(({ message, position: { start } }) => `${start.line}:${start.column}: ${message}`);
  if (notes?.length) reported.note = printable(notes.join('\n'));
}

/**
 * Reports the diagnostics of coordination files as vfile messages, and keeps remark from reprinting those files.
 * @throws BlackboardError if the options are not valid.
 */
export function remarkBlackboard(this: Processor, given?: Readonly<Options> | null): Transformer<Root> {
  const options = given ?? {};
  checkOptions(options);
  const data = this.data() as { toMarkdownExtensions?: (typeof keepSource)[] };
  if (!options.reprint) data.toMarkdownExtensions = [...(data.toMarkdownExtensions ?? []), keepSource];

  return (tree: KeptRoot, file) => {
    // `String(file)` would drop the BOM of a file that was read as bytes.
    const { value = '' } = file;
    const text = typeof value === 'string' ? value : new TextDecoder('utf-8', { ignoreBOM: true }).decode(value);
    // A tree that comes without its text, as with `--tree-in`, has none to judge and must not be printed as empty.
    if (text === '' && tree.children.length > 0) return;
    const diagnostics = lintFile(text, file.path ? locate(file.path, file.cwd, options.root) : null, options);
    if (diagnostics === null) return;
    for (const diagnostic of diagnostics) report(file, diagnostic);
    if (!options.reprint) tree.data = { ...tree.data, blackboardSource: text };
  };
}
