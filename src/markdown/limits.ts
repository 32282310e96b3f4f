export const MAX_BYTES = 8 * 1024 * 1024;

/** How many quotes, list items and footnotes may stand inside each other. */
export const MAX_DEPTH = 64;

export function isTooLarge(source: string): boolean {
  // A UTF-16 unit takes one to three bytes.
  if (source.length * 3 <= MAX_BYTES) return false;
  return source.length > MAX_BYTES || new TextEncoder().encode(source).length > MAX_BYTES;
}

const MARKER = / *(?:>|\[\^x\]:|(?:[-+*]|\d{1,9}[.)])(?= |$))/y;
const FENCE = /^ *(`{3,}|~{3,})/;

/**
 * The first reduced line whose markers nest too deep, or -1. This counts by columns, so that remark need not see such a
 * text. It passes over what may be fenced code; whatever it misses is found in remark's tree.
 */
export function findTooDeep(shapes: readonly string[]): number {
  // Each level takes a column at least.
  if (!shapes.some((shape) => shape.length > MAX_DEPTH)) return -1;
  const columns: number[] = [];
  let fence: string | undefined;
  return shapes.findIndex((shape) => {
    const marks = FENCE.exec(shape)?.[1];
    if (fence === undefined) fence = marks;
    else if (marks?.startsWith(fence)) fence = undefined;
    if (fence !== undefined) return false;
    trackMarkers(shape, columns);
    return columns.length > MAX_DEPTH;
  });
}

/** Updates the columns at which the content of each open container starts. */
function trackMarkers(shape: string, columns: number[]): void {
  MARKER.lastIndex = 0;
  for (let match = MARKER.exec(shape); match; match = MARKER.exec(shape)) {
    const marker = match[0].trimStart();
    const column = MARKER.lastIndex - marker.length;
    while ((columns.at(-1) ?? 0) > column) columns.pop();
    // Four more spaces make the rest of the line code.
    if (column - (columns.at(-1) ?? 0) >= 4) return;
    columns.push(marker === '>' ? column + 1 : MARKER.lastIndex + 1);
  }
}
