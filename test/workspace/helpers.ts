import { openWorkspace } from 'blackboard-md/workspace';
import { expect } from 'vitest';

export { fixture } from './fixture.ts';

export const LAYOUTS = ['status', 'ops', 'team', 'folders'];
export const time = { now: '2026-03-12T12:00:00Z', timeZone: 'UTC' };
export const as = (actor, now = time.now) => ({ ...time, actor, now });

export const codes = (result) => (result.diagnostics ?? result).map(({ code }) => code);
export const places = (result) => (result.diagnostics ?? result).map(({ path, code }) => `${path} ${code}`);
export const errors = (files) =>
  places(
    openWorkspace(files)
      .lint(time)
      .filter(({ severity }) => severity === 'error'),
  );
export const part = (report, id) => report.parts.find((one) => one.id === id);
export const ids = (report, id) => part(report, id).items.map((item) => item.id);

/** The files after an edit across files, each write of which must also pass when typed by hand, in the order given. */
export function play(files, context, edit) {
  const result = edit(openWorkspace(files), context);
  expect(result.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const next = { ...files };
  for (const { path, before, after } of result.writes) {
    expect(next[path] ?? null).toBe(before);
    expect(openWorkspace(next).checkEdit(path, after, context).ok).toBe(true);
    next[path] = after;
  }
  expect(next).toEqual({ ...files, ...result.files });
  return next;
}

/** A tree over a map, which records what is asked of it. */
export function watchedTree(files) {
  const [read, listed] = [[], []];
  const tree = {
    read(path) {
      read.push(path);
      if (files[path] instanceof Error) throw files[path];
      return files[path] ?? null;
    },
    list(folder) {
      listed.push(folder);
      const prefix = folder === '' ? '' : `${folder}/`;
      const inside = Object.keys(files).filter((path) => path.startsWith(prefix));
      return new Set(inside.map((path) => path.slice(prefix.length).replace(/\/.*/, '/')));
    },
  };
  return { tree, read, listed };
}
