// npm run bench -- [suite ...] [folder]
// Each suite runs in a process of its own, against the built package. A folder of real files is for `files`.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const here = new URL('.', import.meta.url);
const suites = readdirSync(here).flatMap((name) => /^(.*)\.bench\.ts$/.exec(name)?.[1] ?? []);
const words = process.argv.slice(2);
const chosen = words.filter((word) => suites.includes(word));
const folders = words.filter((word) => !suites.includes(word));

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const suite of chosen.length > 0 ? chosen : suites) {
  const path = fileURLToPath(new URL(`${suite}.bench.ts`, here));
  execFileSync(process.execPath, ['--expose-gc', '--import', 'tsx', path, ...folders], { stdio: 'inherit' });
}
