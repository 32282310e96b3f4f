import { openWorkspace } from 'blackboard-md/workspace';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Outcome, Snapshot } from '../../shared/protocol.ts';
import { OutcomeView } from '../outcome.tsx';
import { Session } from './session.ts';
import { Sidebar } from './sidebar.tsx';
import { Tasks } from './tasks.tsx';

/** A claim goes stale with no change to any file. */
function useMinute(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function Board({ snapshot, hidden }: { snapshot: Snapshot; hidden: boolean }) {
  const { files, actor, withheld } = snapshot;
  const now = useMinute();
  const [written, setWritten] = useState<Outcome | null>(null);
  const session = useMemo(() => ({ workspace: openWorkspace(files), actor, onWritten: setWritten }), [files, actor]);
  // The same elements are not rendered again, so a receipt costs nothing on a large board.
  const content = useMemo(
    () => (
      <Session value={session}>
        <Tasks now={now} />
        <Sidebar now={now} withheld={withheld} />
      </Session>
    ),
    [session, now, withheld],
  );
  return (
    <main class="board" hidden={hidden}>
      {content}
      <div role="status">
        {written && (
          <section class="receipt" aria-label="Last change">
            <header>
              <h2>Written to disk</h2>
              <button type="button" onClick={() => setWritten(null)}>
                Dismiss
              </button>
            </header>
            <OutcomeView outcome={written} />
          </section>
        )}
      </div>
    </main>
  );
}
