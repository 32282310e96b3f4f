import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A temporary folder with these files, for the demos and tests. It goes when the process ends. */
export function sandbox(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'blackboard-example-')));
  process.on('exit', () => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}
