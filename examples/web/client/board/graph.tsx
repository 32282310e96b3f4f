import { memo } from 'preact/compat';
import { useMemo, useState } from 'preact/hooks';
import { draw, NODE, STEP } from './drawing.ts';
import { Grid, keyAt, type Opened } from './grid.tsx';
import type { Cell } from './layout.ts';
import { type Card, STATUS_NAMES, type TaskFile } from './model.ts';

const Node = memo(({ id, title, status, owner, isCritical, row, isDimmed }: Card & Cell & { isDimmed: boolean }) => (
  <button
    type="button"
    class="node"
    tabIndex={-1}
    title={title}
    aria-label={`${id} ${title}, ${STATUS_NAMES[status]}${isCritical ? ', on the critical path' : ''}`}
    data-key={id}
    data-tone={status}
    data-critical={isCritical}
    data-dimmed={isDimmed}
    style={{ top: `${row * STEP.y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` }}
  >
    <span class="meta">
      <i class="dot" />
      <span class="id">{id}</span>
      <span>{owner}</span>
    </span>
    <b>{title}</b>
  </button>
));

interface Props {
  file: TaskFile;
  /** The cards that the filter keeps. */
  matches: Card[];
  onOpen(opened: Opened): void;
}

export function Graph({ file, matches, onOpen }: Props) {
  const [withFinished, setWithFinished] = useState(false);
  const [pointed, setPointed] = useState('');
  const drawing = useMemo(() => draw(file, withFinished), [file, withFinished]);
  const { columns, width, height } = drawing;
  const point = ({ target }: Event): void => setPointed(keyAt(target) ?? '');
  const matching = new Set(matches.map(({ id }) => id));
  const { length } = file.criticalPath;
  return (
    <div class="graph" onPointerOver={point} onFocusIn={point} onPointerLeave={point}>
      <header>
        <h3>Dependencies</h3>
        <p class="legend">{length > 0 && `Critical path: ${length} tasks`}</p>
        <label>
          <input type="checkbox" checked={withFinished} onChange={() => setWithFinished(!withFinished)} /> Show finished
        </label>
        <label>
          <input type="checkbox" name="enlarge" /> Enlarge
        </label>
      </header>
      <Grid class="canvas" label="Dependency graph" onOpen={onOpen}>
        {columns.length === 0 && <p class="quiet">Nothing is left to do.</p>}
        <div style={{ width: `${width}px`, height: `${height}px` }} hidden={columns.length === 0}>
          <svg width={width} height={height} aria-hidden="true">
            <path d={drawing.edges} />
            <path d={drawing.criticalEdges} class="critical" />
            <path d={drawing.edgesAt(pointed)} class="pointed" />
          </svg>
          {columns.map((nodes, column) => (
            <div key={column} data-column={column} style={{ left: `${column * STEP.x}px` }}>
              {nodes.map((node) => (
                <Node key={node.id} {...node} isDimmed={!matching.has(node.id)} />
              ))}
            </div>
          ))}
        </div>
      </Grid>
    </div>
  );
}
