import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const LAYERS = {
  markdown: 0,
  records: 1,
  formats: 2,
  workspace: 3,
  orchestrator: 4,
  hooks: 5,
  remark: 5,
  node: 6,
  cli: 7,
};

const imports = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts') && path.includes('/'))
  .flatMap((path) =>
    [...readFileSync(`src/${path}`, 'utf8').matchAll(/(?:^(?:import|export)\b[^;]*? from |\bimport\()'([^']+)'/gm)].map(
      ([, target]) => ({
        path,
        layer: path.split('/')[0],
        target: target.startsWith('.') ? `src/${posix.join(posix.dirname(path), target)}` : target,
      }),
    ),
  );

test('each layer imports only those above it', () => {
  const against = imports.filter(
    ({ layer, target }) =>
      target.startsWith('src/') && target.endsWith('.ts') && !(LAYERS[target.split('/')[1]] <= LAYERS[layer]),
  );
  expect(against).toEqual([]);
});

test('only node/ and cli/ import from Node', () => {
  expect(imports.filter(({ layer, target }) => target.startsWith('node:') && LAYERS[layer] < LAYERS.node)).toEqual([]);
});

test('only markdown/ calls remark', () => {
  expect(
    imports.filter(({ layer, target }) => /^(?:remark-|mdast-util|micromark)/.test(target) && layer !== 'markdown'),
  ).toEqual([]);
});
