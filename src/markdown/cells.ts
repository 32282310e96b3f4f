import { BACKSLASH, PIPE, skipSpaces, skipSpacesBack } from './characters.ts';

/**
 * The cells of the table line source[start, end), as [start0, end0, start1, end1, ...].
 * A cell has its padding and not its pipes. A row always has a cell: that of a lone `|` is empty and follows the pipe.
 */
export function splitRow(source: string, start: number, end: number): number[] {
  const cells: number[] = [];
  let cellStart = skipSpaces(source, start, end);
  if (cellStart < end && source.charCodeAt(cellStart) === PIPE) cellStart++;

  // indexOf takes no end, so it is called only while a pipe is known to lie ahead on this line.
  let lastPipe = end - 1;
  while (lastPipe >= cellStart && source.charCodeAt(lastPipe) !== PIPE) lastPipe--;

  for (let from = cellStart; from <= lastPipe; ) {
    const pipe = source.indexOf('|', from);
    from = pipe + 1;
    if (source.charCodeAt(pipe - 1) === BACKSLASH && isEscaped(source, cellStart, pipe)) continue;
    cells.push(cellStart, pipe);
    cellStart = from;
  }
  if (cells.length === 0 || skipSpacesBack(source, cellStart, end) > cellStart) cells.push(cellStart, end);
  return cells;
}

function isEscaped(source: string, start: number, offset: number): boolean {
  let at = offset;
  while (at > start && source.charCodeAt(at - 1) === BACKSLASH) at--;
  return (offset - at) % 2 === 1;
}
