import type { Workspace } from 'blackboard-md/workspace';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Outcome } from '../../shared/protocol.ts';

interface SessionValue {
  workspace: Workspace;
  actor: string;
  onWritten(outcome: Outcome): void;
}

export const Session = createContext<SessionValue | null>(null);

export function useSession(): SessionValue {
  const session = useContext(Session);
  if (session === null) throw new Error('useSession needs a <Session> above it.');
  return session;
}
