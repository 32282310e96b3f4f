import { rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { sampleFiles } from '../shared/sample.ts';
import { writeScratch } from './scratch.ts';
import { startServer } from './server.ts';

function givenFolder(path: string): string {
  // npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
  const folder = resolve(process.env.INIT_CWD ?? '.', path);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new Error(`${folder} is not a folder. Name the folder of a workspace, or none for a sample.`);
}

function sampleFolder(): string {
  const folder = writeScratch(sampleFiles());
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
  return folder;
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { port: { type: 'string', default: '4600' }, as: { type: 'string' } },
  });
  const root = positionals[0] === undefined ? sampleFolder() : givenFolder(positionals[0]);
  const { url } = await startServer({ root, port: Number(values.port), actor: values.as });
  console.log(`Board:  ${url}\nFolder: ${root}\nEdit a file there, and the board follows.`);
} catch (error) {
  console.error(`${(error as Error).message}\nArguments: [folder] [--port 4600] [--as name]`);
  process.exit(1);
}
