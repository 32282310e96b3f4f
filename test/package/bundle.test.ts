import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { bundle } from './bundle.ts';

test.each(['', '/workspace', '/orchestrator', '/hooks', '/remark'])(
  'blackboard-md%s loads with nothing from Node',
  (entry) => {
    // The `worker` builds of dependencies need no DOM, which this context also lacks.
    const { code, warnings } = bundle(`export * from 'blackboard-md${entry}'`, {
      format: 'iife',
      globalName: 'entry',
      conditions: ['module', 'worker'],
    });
    expect(warnings).toEqual([]);
    expect(typeof runInNewContext(`${code}; entry`, { URL, TextEncoder, TextDecoder })).toBe('object');
  },
);

test('importing one format leaves the others out', () => {
  const { modules } = bundle("export { LogFile } from 'blackboard-md'");
  const formats = modules.flatMap((path) => /^dist\/modules\/formats\/(.*)\.js$/.exec(path)?.[1] ?? []);
  expect(formats.sort()).toEqual(['log', 'log-entries']);
});
