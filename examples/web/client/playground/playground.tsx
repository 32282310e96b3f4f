// The library on its own, in the browser. Nothing here talks to the server.
import type { Diagnostic } from 'blackboard-md';
import { useMemo, useRef, useState } from 'preact/hooks';
import { EXAMPLES } from './formats.ts';
import { Tree } from './tree.tsx';
import { TryEdit } from './try-edit.tsx';

const MOST_DIAGNOSTICS = 100;

function Diagnostics({ diagnostics, onShow }: { diagnostics: Diagnostic[]; onShow(diagnostic: Diagnostic): void }) {
  return (
    <section class="panel diagnostics" aria-label="Diagnostics">
      <h2>
        Diagnostics <span class="count">{diagnostics.length}</span>
      </h2>
      {diagnostics.length === 0 && <p class="quiet">No faults.</p>}
      {diagnostics.slice(0, MOST_DIAGNOSTICS).map((diagnostic, index) => {
        const { severity, code, message, position } = diagnostic;
        return (
          <button key={index} type="button" class="note" data-tone={severity} onClick={() => onShow(diagnostic)}>
            <b>Line {position.start.line}</b>{' '}
            <code>
              {severity} {code}
            </code>
            <span>{message}</span>
          </button>
        );
      })}
      {diagnostics.length > MOST_DIAGNOSTICS && <p class="quiet">Only the first {MOST_DIAGNOSTICS} are shown.</p>}
    </section>
  );
}

export function Playground({ hidden }: { hidden: boolean }) {
  const [example, setExample] = useState(EXAMPLES[0]);
  const [text, setText] = useState(example.text);
  const editor = useRef<HTMLTextAreaElement>(null);
  const doc = useMemo(() => example.format.parse(text), [example, text]);
  const diagnostics = useMemo(() => example.format.lint(doc), [example, doc]);

  function pick(next = example): void {
    // A text of the person's own stays, to be read as the other format.
    if (text === example.text || text === '') setText(next.text);
    setExample(next);
  }

  function select({ position: { start, end } }: Diagnostic): void {
    editor.current?.setSelectionRange(start.offset ?? 0, end.offset ?? 0);
    editor.current?.focus();
  }

  return (
    <main class="playground" hidden={hidden}>
      <section class="panel source" aria-label="Source">
        <header>
          <h2>Markdown</h2>
          <p class="quiet">Paste a file. It never leaves this page.</p>
          <button type="button" onClick={() => setText(example.text)}>
            Load example
          </button>
          <select aria-label="Format" onChange={(event) => pick(EXAMPLES[event.currentTarget.selectedIndex])}>
            {EXAMPLES.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </header>
        <textarea
          ref={editor}
          aria-label="Markdown"
          spellcheck={false}
          wrap="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </section>
      <section class="panel edit" aria-label="Try an edit">
        <h2>Try an edit</h2>
        <TryEdit key={example.name} example={example} doc={doc} onApply={setText} />
      </section>
      <section class="panel parsed" aria-label="Typed tree">
        <h2>
          Typed tree <code>{example.name}.parse(text)</code>
        </h2>
        <Tree key={example.name} value={doc} openDepth={2} />
      </section>
      <Diagnostics diagnostics={diagnostics} onShow={select} />
    </main>
  );
}
