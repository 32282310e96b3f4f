import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Columns } from './columns.tsx';
import { Graph } from './graph.tsx';
import type { Opened } from './grid.tsx';
import { type Card, isFinished, pathsOfKind, readTaskFile, type TaskFile } from './model.ts';
import { useSession } from './session.ts';
import { TaskDialog } from './task-dialog.tsx';

function matching(cards: Card[], query: string): Card[] {
  const words = query.toLowerCase().split(/\s+/);
  return cards.filter(({ id, title, owner }) => {
    const text = `${id} ${title} ${owner ?? ''}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function Filter({ query, onChange }: { query: string; onChange(query: string): void }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).closest('dialog, textarea, input:not([type=checkbox])'))
        return;
      event.preventDefault();
      input.current?.select();
    };
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);
  return (
    <label class="filter">
      <input
        ref={input}
        type="search"
        aria-label="Filter tasks"
        placeholder="Filter tasks"
        value={query}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <kbd>/</kbd>
    </label>
  );
}

function TaskBoard({ file, paths, onPick }: { file: TaskFile; paths: string[]; onPick(path: string): void }) {
  const [query, setQuery] = useState('');
  const [opened, setOpened] = useState<Opened | null>(null);
  const { cards, doc, path } = file;
  const matches = useMemo(() => matching(cards, query), [cards, query]);
  const task = doc.tasks[cards.findIndex(({ rowId }) => rowId === opened?.key)];
  const finished = cards.filter(isFinished).length;
  const hasDependencies = doc.tasks.some(({ dependsOn }) => dependsOn.length > 0);
  if (opened !== null && !task) setOpened(null);

  function close(): void {
    opened?.refocus();
    setOpened(null);
  }

  return (
    <div class="tasks">
      <header>
        {paths.length === 1 ? (
          <h2>{path}</h2>
        ) : (
          <select aria-label="Task file" value={path} onChange={(event) => onPick(event.currentTarget.value)}>
            {paths.map((other) => (
              <option key={other}>{other}</option>
            ))}
          </select>
        )}
        <label class="progress">
          <progress value={finished} max={cards.length} /> {finished} of {cards.length} finished
        </label>
        <Filter query={query} onChange={setQuery} />
      </header>
      {hasDependencies && <Graph file={file} matches={matches} onOpen={setOpened} />}
      <Columns cards={matches} onOpen={setOpened} />
      {task && <TaskDialog file={file} task={task} onClose={close} />}
    </div>
  );
}

export function Tasks({ now }: { now: number }) {
  const { workspace } = useSession();
  const [picked, setPicked] = useState<string>();
  const paths = pathsOfKind(workspace, 'status');
  const path = paths.find((one) => one === picked) ?? paths[0];
  const file = useMemo(() => path && readTaskFile(workspace, path, now), [workspace, path, now]);
  if (file) return <TaskBoard file={file} paths={paths} onPick={setPicked} />;
  return (
    <div class="tasks">
      <p class="placeholder">No tasks yet. Save a STATUS.md with a table of tasks, and it will appear here.</p>
    </div>
  );
}
