import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Board } from './board/board.tsx';
import { useSnapshot } from './connection.ts';
import { Playground } from './playground/playground.tsx';

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return hash;
}

function App() {
  const isPlayground = useHash() === '#playground';
  const { snapshot, isLive } = useSnapshot();
  return (
    <>
      <header class="masthead">
        <img src="icon.svg" alt="" width="26" height="26" />
        <h1>Blackboard</h1>
        <nav aria-label="Views">
          <a href="#board" aria-current={isPlayground ? undefined : 'page'}>
            Board
          </a>
          <a href="#playground" aria-current={isPlayground ? 'page' : undefined}>
            Playground
          </a>
        </nav>
        {snapshot && (
          <p class="whereabouts">
            <b>{snapshot.actor}</b> in {snapshot.name}
          </p>
        )}
        <p class="connection" role="status" data-tone={isLive ? 'done' : 'blocked'}>
          <i class="dot" />
          {isLive ? 'Live' : 'Connecting…'}
        </p>
      </header>
      {/* Both stay mounted, so that a look at one loses nothing typed in the other. */}
      {snapshot && <Board snapshot={snapshot} hidden={isPlayground} />}
      <Playground hidden={!isPlayground} />
    </>
  );
}

render(<App />, document.body);
