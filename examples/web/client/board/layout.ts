// Places a dependency graph on a grid, from left to right in the order of work.
interface GraphNode {
  id: string;
  dependsOn: string[];
}

export interface Cell {
  column: number;
  row: number;
}

/** Each node one column after the last that it waits for. A cycle, and all that waits for it, shares a last column. */
function inColumns(nodes: GraphNode[]): GraphNode[][] {
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = nodes.flatMap((node) => node.dependsOn.filter((id) => ids.has(id)).map((id) => ({ id, node })));
  const edgesFrom = Map.groupBy(edges, ({ id }) => id);
  const waiting = new Map([...Map.groupBy(edges, ({ node }) => node)].map(([node, own]) => [node, own.length]));
  const columns: GraphNode[][] = [];
  let column = nodes.filter((node) => !waiting.has(node));
  while (column.length > 0) {
    columns.push(column);
    const released = column.flatMap(({ id }) => edgesFrom.get(id) ?? []);
    column = [];
    for (const { node } of released) {
      waiting.set(node, (waiting.get(node) ?? 0) - 1);
      if (waiting.get(node) === 0) column.push(node);
    }
  }
  const cyclic = nodes.filter((node) => waiting.get(node));
  return cyclic.length > 0 ? [...columns, cyclic] : columns;
}

/** The critical path runs straight along the top. Other nodes stay near those that they wait for. */
export function layOut(nodes: GraphNode[], critical: Set<string>): Map<string, Cell> {
  const columns = inColumns(nodes);
  const height = columns.reduce((most, { length }) => Math.max(most, length), 0);
  const cells = new Map<string, Cell>();
  const wantedRow = ({ id, dependsOn }: GraphNode): number => {
    if (critical.has(id)) return -1;
    const rows = dependsOn.flatMap((other) => cells.get(other)?.row ?? []);
    return rows.reduce((sum, row) => sum + row, 0) / Math.max(rows.length, 1);
  };
  for (const [column, members] of columns.entries()) {
    const wishes = members
      .map((node) => ({ id: node.id, wanted: wantedRow(node) }))
      .sort((a, b) => a.wanted - b.wanted);
    let row = -1;
    for (const [index, { id, wanted }] of wishes.entries()) {
      const lastThatFits = height - (wishes.length - index);
      row = Math.max(row + 1, Math.min(Math.round(wanted), lastThatFits));
      cells.set(id, { column, row });
    }
  }
  return cells;
}
