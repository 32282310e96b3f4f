import { useEffect, useState } from 'preact/hooks';
import { type Action, type Outcome, refusal, type Snapshot } from '../shared/protocol.ts';

/** The files as the server last read them. EventSource reconnects by itself, and is then sent the latest. */
export function useSnapshot(): { snapshot: Snapshot | null; isLive: boolean } {
  const [snapshot, setSnapshot] = useState<Snapshot | null>(null);
  const [isLive, setLive] = useState(false);
  useEffect(() => {
    const events = new EventSource('events');
    events.onopen = () => setLive(true);
    events.onerror = () => setLive(false);
    events.onmessage = ({ data }) => setSnapshot(JSON.parse(data));
    return () => events.close();
  }, []);
  return { snapshot, isLive };
}

export async function submit(action: Action): Promise<Outcome> {
  try {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch('actions', { method: 'POST', headers, body: JSON.stringify(action) });
    return await response.json();
  } catch {
    return refusal('no-answer', 'The server did not answer. Start it again, and see whether the change was made.');
  }
}
