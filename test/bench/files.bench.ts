// Real files: every .md file under the folders given, or else the fixtures.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LogFile, StatusFile } from 'blackboard-md';
import { board } from './documents.ts';
import { atLeast, median, ms, printTable, race, retained, rivals } from './harness.ts';

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['fixtures'];
const texts = folders.flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => readFileSync(join(folder, path), 'utf8')),
);
const contenders = { StatusFile: (text) => StatusFile.parse(text), LogFile: (text) => LogFile.parse(text), ...rivals };

/** One pass over all files in a new process, which has read only one small board before. */
function firstSight(name) {
  const options = { env: { ...process.env, FIRST_SIGHT: name }, encoding: 'utf8' };
  return Number(execFileSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], options));
}

if (process.env.FIRST_SIGHT) {
  const run = contenders[process.env.FIRST_SIGHT];
  run(board(3, 1));
  const start = performance.now();
  for (const text of texts) run(text);
  console.log(performance.now() - start);
} else {
  const { remark, roundTrip: _, ...quick } = contenders;
  const warm = race(quick, texts, 1000);
  const cold = (name) => median([firstSight(name), firstSight(name), firstSight(name)]);
  const [remarkCold, remarkMemory] = [cold('remark'), retained(() => texts.map(remark), 1)];
  const rows = ['StatusFile', 'LogFile'].map((name) => {
    const first = cold(name);
    return {
      'Read as': name,
      'Warm ms': ms(warm[name] * texts.length),
      'vs marked': atLeast(warm.marked / warm[name], 2),
      'vs markdown-it': atLeast(warm.markdownIt / warm[name], 2),
      'First sight ms': ms(first),
      'vs remark': atLeast(remarkCold / first, 15),
      "Memory, share of remark's": `${Math.round((100 * retained(() => texts.map(contenders[name]), 10)) / remarkMemory)}%`,
    };
  });
  printTable(`${texts.length} files, ${Math.round(texts.join('').length / 1024)} KB`, rows);
}
