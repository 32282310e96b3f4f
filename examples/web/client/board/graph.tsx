import { memo } from 'preact/compat';
import { useMemo, useState } from 'preact/hooks';
import { Grid, type Opened } from './grid.tsx';
import { type Cell, layOut } from './layout.ts';
import { type Card, isFinished, STATUS_NAMES, type TaskFile } from './model.ts';

const NODE = { width: 174, height: 44 };
const STEP = { x: 215, y: 54 };
const GAP = STEP.x - NODE.width;

function bend(drop: number): string {
  return `c${GAP / 2} 0 ${GAP / 2} ${drop} ${GAP} ${drop}`;
}

/** An edge that skips columns runs between two rows. Behind a node, it would look like that node's own. */
function curve(from: Cell, to: Cell): string {
  const start = `M${from.column * STEP.x + NODE.width} ${from.row * STEP.y + NODE.height / 2}`;
  const drop = (to.row - from.row) * STEP.y;
  if (to.column === from.column + 1) return start + bend(drop);
  const toLane = drop < 0 ? -STEP.y / 2 : STEP.y / 2;
  return `${start}${bend(toLane)}H${to.column * STEP.x - GAP}${bend(drop - toLane)}`;
}

function draw({ doc, cards, criticalPath }: TaskFile, withFinished: boolean) {
  const isDrawn = cards.map((card) => card.rowId === card.id && (withFinished || !isFinished(card)));
  const tasks = doc.tasks.filter((_, index) => isDrawn[index]);
  const cells = layOut(tasks, new Set(criticalPath));
  const edge = (from: string | undefined, to: string): string => {
    const [start, end] = [cells.get(from ?? ''), cells.get(to)];
    return start && end ? curve(start, end) : '';
  };
  const nodes = cards
    .filter((_, index) => isDrawn[index])
    .map((card) => ({ ...card, ...(cells.get(card.id) as Cell) }))
    .sort((a, b) => a.column - b.column || a.row - b.row);
  const columns = [...Map.groupBy(nodes, ({ column }) => column).values()];
  return {
    columns,
    width: Math.max(columns.length - 1, 0) * STEP.x + NODE.width,
    height: nodes.reduce((most, { row }) => Math.max(most, row), 0) * STEP.y + NODE.height,
    // One path for all edges keeps the document small.
    edges: tasks.flatMap(({ id, dependsOn }) => dependsOn.map((other) => edge(other, id))).join(''),
    criticalEdges: criticalPath.map((id, index) => edge(criticalPath[index - 1], id)).join(''),
  };
}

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
  const { columns, width, height, edges, criticalEdges } = useMemo(
    () => draw(file, withFinished),
    [file, withFinished],
  );
  const matching = new Set(matches.map(({ id }) => id));
  const { length } = file.criticalPath;
  return (
    <div class="graph">
      <header>
        <h3>Dependencies</h3>
        <p class="legend">{length > 0 && `Critical path: ${length} ${length === 1 ? 'task' : 'tasks'}`}</p>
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
            <path d={edges} />
            <path d={criticalEdges} class="critical" />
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
