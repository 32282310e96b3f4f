import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

/** A run's folder as a map. */
export function fixture(name) {
  const root = join('fixtures/runs', name);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  );
}

export const RUN = '.claude/orchestrator/run-1';

/** The same files as they lie in a project. */
export function inProject(files) {
  const moved = Object.entries(files).map(([path, text]) => [`${RUN}/${path}`, text]);
  return { '.claude/orchestrator/CURRENT_RUN': 'run-1\n', ...Object.fromEntries(moved) };
}

export const errors = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code);

export const bare = (value) =>
  JSON.parse(JSON.stringify(value, (key, own) => (key === 'position' || key === 'source' ? undefined : own)));
