import { type Decision, plainText } from 'blackboard-md';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Action } from '../../shared/protocol.ts';
import { ActionDialog } from './action-dialog.tsx';

export interface Question extends Decision {
  path: string;
}

/** A question without an id is known by its words. */
function idOf({ id, question }: Question): string {
  return id ?? question ?? '';
}

function originOf({ id, from, date }: Question): string {
  return [id, from, date].filter(Boolean).join(' · ');
}

function AnswerDialog({ question, onClose }: { question: Question; onClose(wasSaved: boolean): void }) {
  const [answer, setAnswer] = useState('');
  const action = useMemo(
    (): Action | null => (answer.trim() ? { type: 'answer', path: question.path, id: idOf(question), answer } : null),
    [question, answer],
  );
  return (
    <ActionDialog
      label={originOf(question)}
      title={plainText(question.question ?? '')}
      action={action}
      hint="Type an answer to see what it would write."
      onClose={onClose}
    >
      {question.details && <p class="details">{plainText(question.details)}</p>}
      <label class="field">
        Your answer
        <input value={answer} autocomplete="off" onInput={(event) => setAnswer(event.currentTarget.value)} />
      </label>
    </ActionDialog>
  );
}

export function Questions({ questions }: { questions: Question[] }) {
  const [asked, setAsked] = useState<Question | null>(null);
  const heading = useRef<HTMLHeadingElement>(null);

  useEffect(() => {
    document.title = questions.length > 0 ? `(${questions.length}) Blackboard` : 'Blackboard';
  }, [questions.length]);

  function close(wasSaved: boolean): void {
    setAsked(null);
    // An answered question leaves the list, and would take the focus with it.
    if (wasSaved) heading.current?.focus();
  }

  return (
    <section class="questions" aria-label="Waiting for you">
      <h2 ref={heading} tabIndex={-1}>
        Waiting for you <span class="count">{questions.length}</span>
      </h2>
      {questions.length === 0 && <p class="quiet">No open questions.</p>}
      {questions.map((question) => (
        <button key={idOf(question)} type="button" onClick={() => setAsked(question)}>
          <b>{plainText(question.question ?? '')}</b>
          <span class="meta">
            {originOf(question)} <span class="cue">Answer</span>
          </span>
        </button>
      ))}
      {asked && <AnswerDialog question={asked} onClose={close} />}
    </section>
  );
}
