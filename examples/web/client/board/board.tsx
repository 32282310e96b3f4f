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

function Receipt({ outcome, onDismiss }: { outcome: Outcome; onDismiss(): void }) {
  return (
    <section aria-label="Last change">
      <header>
        <h2>Written to disk</h2>
        <button type="button" onClick={onDismiss}>
          Dismiss
        </button>
      </header>
      <OutcomeView outcome={outcome} />
    </section>
  );
}

export function Board({ snapshot, hidden }: { snapshot: Snapshot; hidden: boolean }) {
  const { files, actor, withheld } = snapshot;
  const now = useMinute();
  const [written, setWritten] = useState<Outcome | null>(null);
  const session = useMemo(() => ({ workspace: openWorkspace(files), actor, onWritten: setWritten }), [files, actor]);
  return (
    <main class="board" hidden={hidden}>
      <Session value={session}>
        <Tasks now={now} />
        <div class="receipt" role="status">
          {written && <Receipt outcome={written} onDismiss={() => setWritten(null)} />}
        </div>
        <Sidebar now={now} withheld={withheld} />
      </Session>
    </main>
  );
}
