import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Action, type Outcome, outcomeOf, perform } from '../../shared/protocol.ts';
import { submit } from '../connection.ts';
import { OutcomeView } from '../outcome.tsx';
import { useSession } from './session.ts';

interface Props {
  label: string;
  title: string;
  /** Null until the person has said enough. */
  action: Action | null;
  hint: string;
  onClose(wasSaved: boolean): void;
  children: ComponentChildren;
}

/** A form that shows what its action would write, or why it would be refused, before anything is sent. */
export function ActionDialog({ label, title, action, hint, onClose, children }: Props) {
  const { workspace, actor, onWritten } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // While an action is on its way, its own write must not show up as a conflict in the preview.
  const [sending, setSending] = useState<Outcome | null>(null);
  const [failure, setFailure] = useState<{ action: Action; outcome: Outcome } | null>(null);
  const preview = useMemo(() => action && outcomeOf(perform(workspace, action, actor)), [workspace, action, actor]);
  const shown = sending ?? (failure?.action === action ? failure.outcome : preview);

  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (!action || !preview?.ok || sending) return;
    setSending(preview);
    const outcome = await submit(action);
    if (outcome.ok) {
      onWritten(outcome);
      dialog.current?.close('saved');
    } else {
      setFailure({ action, outcome });
      setSending(null);
    }
  }

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={() => onClose(dialog.current?.returnValue === 'saved')}>
      <form onSubmit={save}>
        <header>
          <p class="id">{label}</p>
          <h2 id={titleId}>{title}</h2>
        </header>
        {children}
        <div aria-live="polite">{shown ? <OutcomeView outcome={shown} /> : <p class="placeholder">{hint}</p>}</div>
        <footer>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close <kbd>Esc</kbd>
          </button>
          <button type="submit" class="primary" aria-disabled={!preview?.ok || sending !== null}>
            Save as {actor} <kbd>↵</kbd>
          </button>
        </footer>
      </form>
    </dialog>
  );
}
