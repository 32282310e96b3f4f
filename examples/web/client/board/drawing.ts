// The graph in pixels and SVG paths.
import type { Task } from 'blackboard-md';
import { type Cell, layOut } from './layout.ts';
import { isFinished, type TaskFile } from './model.ts';

export const NODE = { width: 174, height: 44 };
export const STEP = { x: 215, y: 54 };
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

export function draw({ doc, cards, criticalPath }: TaskFile, withFinished: boolean) {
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
    edgesAt(id: string): string {
      const own = (task: Task): string[] => task.dependsOn.filter((other) => other === id || task.id === id);
      return tasks.flatMap((task) => own(task).map((other) => edge(other, task.id))).join('');
    },
    criticalEdges: criticalPath.map((id, index) => edge(criticalPath[index - 1], id)).join(''),
  };
}
