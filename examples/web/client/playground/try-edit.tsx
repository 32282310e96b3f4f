import { formatDiff } from 'blackboard-md';
import { useState } from 'preact/hooks';
import { OutcomeView } from '../outcome.tsx';
import { editsFor, targetsIn } from './edits.ts';
import type { AnyDocument, Example } from './formats.ts';
import { summaryOf } from './tree.tsx';

interface Props {
  example: Example;
  doc: AnyDocument;
  onApply(text: string): void;
}

export function TryEdit({ example: { format, path }, doc, onApply }: Props) {
  const [actor, setActor] = useState('Codex');
  const [choice, setChoice] = useState<{ target: number; edit?: string; input?: string }>({ target: 0 });
  const targets = targetsIn(doc);
  const target = targets[choice.target] ?? targets[0];
  const edits = target ? editsFor(format, doc.source, target) : [];
  const edit = edits.find(({ name }) => name === choice.edit) ?? edits[0];
  if (!target || !edit) return <p class="quiet">This text has no records to edit.</p>;

  const input = choice.input ?? edit.input.initial;
  const result = edit.run(input, actor);
  const diff = result.ok ? formatDiff(doc.source, result.text, { path, context: 0 }) : '';

  function apply(event: Event): void {
    event.preventDefault();
    if (result.ok) onApply(result.text);
  }

  return (
    <form class="try" onSubmit={apply}>
      <label class="field">
        Actor
        <input value={actor} onInput={(event) => setActor(event.currentTarget.value)} />
      </label>
      <label class="field">
        Record
        <select
          value={targets.indexOf(target)}
          onChange={(event) => setChoice({ target: event.currentTarget.selectedIndex, edit: choice.edit })}
        >
          {targets.map(({ record }, index) => (
            <option key={index} value={index}>
              {summaryOf(record)}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        Edit
        <select
          value={edit.name}
          onChange={(event) => setChoice({ target: choice.target, edit: event.currentTarget.value })}
        >
          {edits.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <label class="field">
        {edit.input.label}
        <input value={input} onInput={(event) => setChoice({ ...choice, input: event.currentTarget.value })} />
      </label>
      <button type="submit" class="primary" aria-disabled={diff === ''}>
        Apply
      </button>
      <div aria-live="polite">
        <OutcomeView outcome={{ ok: result.ok, diff, notes: result.diagnostics }} />
        {result.ok && diff === '' && <p class="placeholder">Change the value to see the diff.</p>}
      </div>
    </form>
  );
}
