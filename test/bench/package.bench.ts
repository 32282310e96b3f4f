import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { bundle } from '../package/bundle.ts';
import { atMost, median, ms, printTable } from './harness.ts';

const REMARK = ['unified', 'remark-parse', 'remark-gfm'];

function importTime(names) {
  const program = `const start = performance.now();
    await Promise.all(${JSON.stringify(names)}.map((name) => import(name)));
    console.log(performance.now() - start);`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '--eval', program], { encoding: 'utf8' }));
}

const entries = ['blackboard-md', 'blackboard-md/workspace', 'blackboard-md/orchestrator', 'blackboard-md/node'];
const rounds = Array.from({ length: 9 }, () => [REMARK, ...entries.map((entry) => [entry])].map(importTime));
const [remark, ...times] = rounds[0].map((_, index) => median(rounds.map((round) => round[index])));
printTable(
  `Import time, beside remark with GFM (${ms(remark)} ms)`,
  entries.map((entry, index) => ({
    Entry: entry,
    ms: ms(times[index]),
    "Share of remark's": atMost(times[index] / remark, 1),
  })),
);

const programs = {
  'remark with GFM alone':
    "export { unified } from 'unified'; export { default as a } from 'remark-parse'; export { default as b } from 'remark-gfm'",
  LogFile: "export { LogFile } from 'blackboard-md'",
  StatusFile: "export { StatusFile } from 'blackboard-md'",
  'All formats': "export * from 'blackboard-md'",
  Workspace: "export * from 'blackboard-md/workspace'",
};
printTable(
  'Browser bundles, with dependencies',
  Object.entries(programs).map(([name, program]) => {
    const { code } = bundle(program);
    return {
      Import: name,
      'Minified KB': Math.round(code.length / 1024),
      'Gzipped KB': Math.round(gzipSync(code).length / 1024),
    };
  }),
);
