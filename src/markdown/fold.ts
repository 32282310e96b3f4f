/** A text's shapes, with each run of like lines standing once. */
export interface Skeleton {
  readonly shapes: readonly string[];
  /** The real line at which each run starts, and one more entry for the end of the text. */
  readonly firstLines: readonly number[];
}

/** Blank lines, and prose behind quote and list markers with no room for indented code after them. */
const REPEATABLE = /^(?: *(?:(?:>|[-+*] |\d+[.)] ) {0,3})*x)?$/;
/** Indented code and a number behind another marker are read by what the line interrupts. */
const FIRST_MAY_DIFFER = /^ {4}|[^ \d] *\d/;

/** Folds the runs in which every line does what the first does: go on with a block, or start one more item. */
export function foldRuns(lineShapes: readonly string[]): Skeleton {
  const shapes: string[] = [];
  const firstLines: number[] = [];
  for (let line = 0; line < lineShapes.length; ) {
    const shape = lineShapes[line] ?? '';
    const first = line++;
    shapes.push(shape);
    firstLines.push(first);
    if (lineShapes[line] !== shape || !isRepeatable(shape)) continue;
    if (shape.length > 3 && lineShapes[first - 1] !== shape && FIRST_MAY_DIFFER.test(shape)) continue;
    while (lineShapes[line] === shape) line++;
  }
  firstLines.push(lineShapes.length);
  return { shapes, firstLines };
}

function isRepeatable(shape: string): boolean {
  return shape === 'x' || shape === '- x' || REPEATABLE.test(shape);
}
