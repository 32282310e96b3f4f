// Real files: every .md file under the folders given, or else the fixtures.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LogFile, StatusFile } from 'blackboard-md';
import { board } from './documents.ts';
import { atLeast, median, ms, printTable, race, retained, rivals } from './harness.ts';

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['fixtures'];
const textsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => readFileSync(join(folder, path), 'utf8'));
const texts = folders.flatMap(textsIn);
const contenders = { StatusFile: (text) => StatusFile.parse(text), LogFile: (text) => LogFile.parse(text), ...rivals };

/** One pass over all files in a new process, which has read a small board, or with `primed` other documents too. */
function firstSight(name, primed) {
  const options = { env: { ...process.env, FIRST_SIGHT: name, PRIMED: primed ? 'yes' : '' }, encoding: 'utf8' };
  const once = () => Number(execFileSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], options));
  return median([once(), once(), once()]);
}

if (process.env.FIRST_SIGHT) {
  const run = contenders[process.env.FIRST_SIGHT];
  const known = new Set(texts);
  const others = process.env.PRIMED
    ? [...textsIn('docs'), ...textsIn('fixtures')].filter((text) => !known.has(text))
    : [];
  for (const text of [board(3, 1), ...others, ...others, ...others]) run(text);
  const start = performance.now();
  for (const text of texts) run(text);
  console.log(performance.now() - start);
} else {
  const { remark, roundTrip: _, ...quick } = contenders;
  const warm = race(quick, texts, 1000);
  const [remarkFirst, remarkCold] = [firstSight('remark', true), firstSight('remark', false)];
  const remarkMemory = retained(() => texts.map(remark), 1);
  const rows = ['StatusFile', 'LogFile'].map((name) => {
    const first = firstSight(name, true);
    return {
      'Read as': name,
      'Warm ms': ms(warm[name] * texts.length),
      'vs marked': atLeast(warm.marked / warm[name], 2),
      'vs markdown-it': atLeast(warm.markdownIt / warm[name], 2),
      'First sight ms': ms(first),
      'vs remark': atLeast(remarkFirst / first, 15),
      'In a new process, vs remark': atLeast(remarkCold / firstSight(name, false), 15),
      "Memory, share of remark's": `${Math.round((100 * retained(() => texts.map(contenders[name]), 10)) / remarkMemory)}%`,
    };
  });
  printTable(`${texts.length} files, ${Math.round(texts.join('').length / 1024)} KB`, rows);
}
