import type { Outline } from './blocks.ts';
import { foldRuns } from './fold.ts';
import { countFrontMatterLines } from './front-matter.ts';
import { findTooDeep, isTooLarge } from './limits.ts';
import { type Lines, splitLines } from './lines.ts';
import { reduceLines } from './reduce.ts';
import { unfoldBlocks } from './unfold.ts';

/**
 * The top-level blocks of a text, as remark with GFM finds them. No block ends in a blank line.
 *
 * remark is the only judge, but it sees very little: each line is reduced to its shape, runs of like lines are folded,
 * and the result is cut into small pieces whose verdicts are remembered.
 */
export function readOutline(source: string): Outline {
  // The lines of a text that is too large are not indexed: it stands as one line.
  if (isTooLarge(source)) return refuse({ source, starts: [0], ends: [source.length] }, 'too-large', 0);
  const lines = splitLines(source);
  const bodyLine = countFrontMatterLines(lines);
  const skeleton = foldRuns(reduceLines(lines, bodyLine));
  const deepRun = findTooDeep(skeleton.shapes);
  if (deepRun !== -1) return refuse(lines, 'too-deep', skeleton.firstLines[deepRun] ?? 0);

  const { blocks, tooDeep } = unfoldBlocks(lines, skeleton);
  if (tooDeep !== -1) return refuse(lines, 'too-deep', tooDeep);
  if (bodyLine > 0) blocks.unshift({ type: 'frontMatter', first: 0, last: bodyLine - 1 });
  return { lines, blocks, exceeded: null };
}

function refuse(lines: Lines, code: 'too-large' | 'too-deep', line: number): Outline {
  return { lines, blocks: [], exceeded: { code, line } };
}
