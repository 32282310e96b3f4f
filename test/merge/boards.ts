export const at = (actor, time) => ({ actor, now: `2026-03-02T${time}:00Z`, timeZone: 'UTC' });

export const lines = (...texts) => `${texts.join('\n')}\n`;

export const HEADER = ['| ID | Task | Status | Owner | Depends on |', '|---|---|---|---|---|'];
export const ROWS = ['| T1 | Plan | done | Ann | |', '| T2 | Build | pending | | T1 |', '| T3 | Test | pending | | |'];
export const LOG = ['', '## Log', '', '_Newest at top._', ''];
export const FIRST = '- 2026-03-02 08:00 − Ann finished T1.';

export const board = (rows = ROWS, entries = []) =>
  lines('# Status', '', ...HEADER, ...rows, ...LOG, ...entries, FIRST);

export const marked = (ours, theirs) => ['<<<<<<< ours', ...ours, '=======', ...theirs, '>>>>>>> theirs'];

/** The text of an operation that must succeed. */
export function done(result) {
  if (!result.ok) throw new Error(result.diagnostics[0].message);
  return result.text;
}

/** A replacement that must find its place. */
export function edit(text, ...pairs) {
  let edited = text;
  for (let index = 0; index < pairs.length; index += 2) {
    if (!edited.includes(pairs[index])) throw new Error(`${pairs[index]} is not in the text`);
    edited = edited.replace(pairs[index], () => pairs[index + 1]);
  }
  return edited;
}
