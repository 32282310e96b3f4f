// Compares readOutline and splitRow with plain remark on every file in a folder: npm run compare -- <folder>
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { describeOutline, describeRemark, filesUnder, specExamples } from './compare.ts';

function agrees(name: string, source: string): boolean {
  const ours = describeOutline(source);
  const theirs = describeRemark(source);
  if (isDeepStrictEqual(ours, theirs)) return true;
  const index = (ours.length > theirs.length ? ours : theirs).findIndex(
    (_, at) => !isDeepStrictEqual(ours[at], theirs[at]),
  );
  console.log(`${name}\n  outline: ${JSON.stringify(ours[index])}\n  remark:  ${JSON.stringify(theirs[index])}`);
  return false;
}

const folder = process.argv[2];
if (folder === undefined) {
  console.error('Usage: npm run compare -- <folder>');
  process.exit(2);
}

const files = filesUnder(folder);
let examples = 0;
let disagreements = 0;
for (const file of files) {
  const source = readFileSync(file, 'utf8');
  if (!agrees(file, source)) disagreements++;
  for (const [index, example] of specExamples(source).entries()) {
    examples++;
    if (!agrees(`${file}, example ${index + 1}`, example)) disagreements++;
  }
}
console.log(`${files.length} files, ${examples} examples, ${disagreements} disagreements`);
process.exitCode = disagreements === 0 ? 0 : 1;
