import { plainText, type Task } from 'blackboard-md';
import { useMemo, useState } from 'preact/hooks';
import type { MoveAction } from '../../shared/protocol.ts';
import { ActionDialog } from './action-dialog.tsx';
import { STATUS_NAMES, type TaskFile } from './model.ts';
import { useSession } from './session.ts';

type Move = MoveAction['move'];

const MOVE_NAMES: Record<Move, string> = {
  claim: 'Claim',
  complete: 'Finish',
  block: 'Block',
  review: 'Send to review',
  unblock: 'Unblock',
  release: 'Release',
  reopen: 'Reopen',
  cancel: 'Cancel task',
};

/** Offered even when the rules close them, so that the person can learn why. */
const ALWAYS_OFFERED: Move[] = ['claim', 'complete', 'block'];
const MOST_SHOWN = 6;

function Fact({ name, lines }: { name: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <div>
      <dt>{name}</dt>
      {lines.slice(0, MOST_SHOWN).map((line, index) => (
        <dd key={index}>{plainText(line)}</dd>
      ))}
      {lines.length > MOST_SHOWN && <dd class="quiet">and {lines.length - MOST_SHOWN} more</dd>}
    </div>
  );
}

function Facts({ file: { format, doc }, task }: { file: TaskFile; task: Task }) {
  const blockers = format.blockers(doc, task.id).map(({ id, task: other }) => {
    return other ? `${id} ${other.title} (${STATUS_NAMES[other.status].toLowerCase()})` : `${id} (no such task)`;
  });
  const history = format.history(doc, task.id).map(({ entry: { date, time, text } }) => {
    return [date, time, text].filter(Boolean).join(' ');
  });
  return (
    <dl class="facts">
      <Fact name="Status" lines={[STATUS_NAMES[task.status]]} />
      <Fact name="Owner" lines={[task.owner ?? 'Nobody']} />
      {Object.entries(task.fields).map(([name, value]) => (
        <Fact key={name} name={name} lines={value ? [value] : []} />
      ))}
      <Fact name="Waits for" lines={blockers} />
      <Fact name="Unblocks" lines={format.unblocks(doc, task.id).map(({ id, title }) => `${id} ${title}`)} />
      <Fact name="History" lines={history.toReversed()} />
    </dl>
  );
}

export function TaskDialog({ file, task, onClose }: { file: TaskFile; task: Task; onClose(): void }) {
  const { actor } = useSession();
  const { path, format, doc } = file;
  const { id, status, owner } = task;
  const [choice, setChoice] = useState<Pick<MoveAction, 'move' | 'expect'> | null>(null);
  const [reason, setReason] = useState('');
  const open = useMemo(() => format.actions(doc, id, { actor }), [format, doc, id, actor]);
  const facts = useMemo(() => <Facts file={file} task={task} />, [file, task]);
  const action = useMemo(
    (): MoveAction | null => choice && { type: 'move', path, id, reason, ...choice },
    [choice, path, id, reason],
  );
  const offered = new Set([...ALWAYS_OFFERED, ...open.map((move) => move.action), ...(choice ? [choice.move] : [])]);
  const needsReason = open.some((move) => move.action === choice?.move && move.needsReason);
  return (
    <ActionDialog
      label={`${id} · ${path}:${task.position.start.line}`}
      title={plainText(task.title) || id}
      action={action}
      hint="Choose a move to see what it would write."
      onClose={onClose}
    >
      {facts}
      <fieldset class="moves" aria-label="Move">
        {[...offered].map((move) => (
          <label key={move} data-closed={!open.some((other) => other.action === move)}>
            <input
              type="radio"
              name="move"
              checked={choice?.move === move}
              onClick={() => setChoice({ move, expect: { status, owner } })}
            />
            {MOVE_NAMES[move]}
          </label>
        ))}
      </fieldset>
      <label class="field">
        {needsReason ? 'Reason' : 'Note for the log (optional)'}
        <input value={reason} autocomplete="off" onInput={(event) => setReason(event.currentTarget.value)} />
      </label>
    </ActionDialog>
  );
}
