// One configured format at work, without its types. define-format.ts puts them on.
import type { AnyChange } from './changes.ts';
import { compareDraft } from './compare.ts';
import { type Situation, situationOf } from './context.ts';
import { BlackboardError, type Diagnostic, hasError, refuse } from './diagnostic.ts';
import { type BaseDocument, type Grammar, ParsedFile } from './file.ts';
import type { Refused } from './format.ts';
import { type AnyRulebook, judgeEdit, lintFile } from './judge.ts';
import type { MergeResult } from './merge/conflict.ts';
import { mergeTexts } from './merge/merge.ts';
import { mapThree, type Three } from './merge/versions.ts';
import { checkExpectations, FileEditor } from './operation.ts';
import { writeChanges } from './write.ts';

export type AnyInput = string | BaseDocument;

export class Engine {
  readonly grammar: Grammar;
  readonly book: AnyRulebook;

  constructor(grammar: Grammar, book: AnyRulebook) {
    this.grammar = grammar;
    this.book = book;
  }

  read(input: AnyInput): ParsedFile {
    if (typeof input === 'string') return new ParsedFile(this.grammar, input);
    const file = new ParsedFile(this.grammar, this.checked(input).source);
    return writeChanges(file, compareDraft(file, input)).after;
  }

  /** A document of this format. Anything else is a mistake in the calling program. */
  checked(input: BaseDocument): BaseDocument {
    if (input?.kind === this.grammar.kind && typeof input.source === 'string') return input;
    throw new TypeError(
      `Expected a string or a document of the kind "${this.grammar.kind}". Read a file as UTF-8 text first.`,
    );
  }

  lint(input: AnyInput, options: unknown): Diagnostic[] {
    return lintFile(this.book, this.read(input), situationOf(options, this.grammar.settings));
  }

  checkEdit(
    before: AnyInput | null,
    after: AnyInput | null,
    options: unknown,
  ): { ok: boolean; diagnostics: Diagnostic[]; changes: AnyChange[] } {
    try {
      const [earlier, later] = [this.read(before ?? ''), this.read(after ?? '')];
      const { changes, diagnosticsIn } = judgeEdit(
        this.book,
        earlier,
        later,
        situationOf(options, this.grammar.settings),
      );
      const diagnostics = diagnosticsIn(later);
      return { ok: !hasError(diagnostics), diagnostics, changes };
    } catch (error) {
      return { ...this.#refusal(error, undefined), changes: [] };
    }
  }

  merge(inputs: Three<AnyInput>, options: unknown): MergeResult {
    const texts = mapThree(inputs, (input) => (typeof input === 'string' ? input : this.read(input).page.source));
    return mergeTexts(this.grammar, this.book, texts, options);
  }

  update(input: AnyInput, change: (draft: BaseDocument) => void, context: unknown): object {
    return this.operate(input, context, (editor) => {
      // Reading again is several times faster than a structured clone.
      const draft = new ParsedFile(this.grammar, editor.layout.page.source).document();
      const returned: unknown = change(draft);
      if (
        returned instanceof Promise ||
        (returned !== draft && (returned as BaseDocument | undefined)?.kind === draft.kind)
      ) {
        const message =
          'The callback of update returned a promise or another document. Change the draft itself, at once.';
        refuse({ code: 'invalid-argument', message });
      }
      for (const found of compareDraft(editor.layout, draft)) editor.changes.push(found);
    });
  }

  /** Lets `decide` list its changes, writes them, and judges the result exactly as `checkEdit` would. */
  operate(input: AnyInput, context: unknown, decide: (editor: FileEditor) => unknown): object {
    let file: ParsedFile | undefined;
    try {
      file = this.read(input);
      if (typeof input !== 'string' && file.page.source !== input.source) {
        const message = 'This document has been edited, and no rule has judged that. Make those changes with update.';
        refuse({ code: 'invalid-argument', message });
      }
      const editor = new FileEditor(file, situationOf(context, this.grammar.settings));
      refuseUnwritable(file);
      const extra = decide(editor);
      if (!editor.hasTarget) checkChanged(file, editor.changes, editor.context);
      const { edits, after } = writeChanges(file, editor.changes);
      const { changes, diagnosticsIn } = judgeEdit(this.book, file, after, editor.context);
      const diagnostics = diagnosticsIn(after);
      if (hasError(diagnostics))
        return { ok: false, diagnostics: diagnosticsIn(file).filter(({ severity }) => severity === 'error') };
      return {
        ok: true,
        text: after.page.source,
        edits,
        changes,
        diagnostics: [...diagnostics, ...after.diagnose(editor.warnings)],
        ...(extra as object | undefined),
      };
    } catch (error) {
      return this.#refusal(error, file);
    }
  }

  /** A refusal stands whatever level its code is given, because there is no text to return. */
  #refusal(error: unknown, file = new ParsedFile(this.grammar, '')): Refused {
    if (!(error instanceof BlackboardError)) throw error;
    return { ok: false, diagnostics: [file.locate(error.finding, 'error')] };
  }
}

function refuseUnwritable({ page, grammar }: ParsedFile): void {
  const mayEditGenerated = (grammar.settings.levels['generated-file'] ?? 'error') !== 'error';
  const fault = page.findings.find(
    ({ code }) => code === page.exceeded?.code || (code === 'generated-file' && !mayEditGenerated),
  );
  if (fault) refuse(fault);
}

/** With no record looked up by key, `expect` is held against each one that changes. */
function checkChanged(file: ParsedFile, changes: readonly AnyChange[], context: Situation): void {
  const targets = changes.filter((change) => change.type !== 'add');
  for (const { collection, before } of targets) checkExpectations(file.collection(collection), before, context);
  if (targets.length === 0 && changes.length > 0 && Object.keys(context.expect).length > 0) {
    const message =
      'This operation only adds records, so there is none that expect could be held against. Leave it out.';
    refuse({ code: 'invalid-argument', message });
  }
}
