#!/usr/bin/env node
// Starts the bundled command. Compiling it takes longer than running it, and Node 20 keeps no compiled code, so V8's
// code is saved beside the bundle, where only those who could change the bundle can change it.
import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

interface Chunk {
  exports: Record<PropertyKey, unknown>;
  script: Script;
  /** The start of the names of its saved code, and of the marks of the uses that this code covers. */
  stem: string;
}

const chunks = new Map<string, Chunk>();

function savedCode(stem: string): Buffer | undefined {
  try {
    return readFileSync(`${stem}.cache`);
  } catch {
    return undefined;
  }
}

function load(path: string): Chunk['exports'] {
  const loaded = chunks.get(path);
  if (loaded) return loaded.exports;
  // V8 checks its own version and flags, but of the source only the length.
  const stem = `${path}.${statSync(path).mtimeMs}-${process.version}-${process.arch}`;
  const source = `(function (exports, require, __filename) {${readFileSync(path, 'latin1')}\n})`;
  const script = new Script(source, { filename: path, cachedData: savedCode(stem) });
  const exports = {};
  chunks.set(path, { exports, script, stem });
  const requireFrom = (id: string): unknown => {
    if (!id.startsWith('.')) return require(id);
    const other = join(dirname(path), id);
    return id.endsWith('.lazy.cjs') ? new Proxy({}, { get: (_, name) => load(other)[name] }) : load(other);
  };
  script.runInThisContext()(exports, requireFrom, path);
  return exports;
}

/** V8 saves the functions that have run so far, so the code is saved again after the first use of each kind. */
function save({ script, stem }: Chunk, use: string): void {
  const [mark, draft] = [`${stem}.${use}.cache`, `${stem}.${process.pid}.cache`];
  if (script.cachedDataRejected === false && existsSync(mark)) return;
  try {
    accessSync(dirname(stem), constants.W_OK);
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, `${stem}.cache`);
    writeFileSync(mark, '');
  } catch {
    // An install that is read-only or full starts more slowly, and works the same.
    if (existsSync(draft)) rmSync(draft);
  }
}

const { main } = load(join(__dirname, 'command', 'main.cjs')) as typeof import('./main.ts');
main(process.argv.slice(2)).then((use) => {
  if (!process.exitCode) for (const chunk of chunks.values()) save(chunk, use);
});
